import { expect, test } from 'vitest';
import { createProject } from '../../src/share';
import { constantsOf, parseValues, projectWith } from '../../src/ui/profile/constants';

test('a sweep finds whole-number constants, and changes only the value', () => {
  const text = [
    '#define TILE 16 // side',
    '# define N (1 << 10)',
    '#define SQ(x) 2',
    '#define PI 3.14',
    'constexpr int K = 4u;',
  ].join('\r\n');
  const project = createProject('', [{ name: 'a.cu', text }], 'h100');
  const constants = constantsOf(project.files);
  expect(constants.map(({ name, value, line }) => [name, value, line])).toEqual([
    ['TILE', 16, 1],
    ['N', 1024, 2],
    ['K', 4, 5],
  ]);
  expect(projectWith(project, constants[0], 8).files[0].text).toBe(text.replace('16', '8'));
  expect(projectWith(project, constants[1], 8).files[0].text).toBe(text.replace('1 << 10', '8'));
});

test('values are a short list of whole numbers', () => {
  expect(parseValues('32, 8 16,8')).toEqual([8, 16, 32]);
  for (const text of ['', '1, x', '1.5', '1 '.repeat(13)]) expect(parseValues(text)).toBeUndefined();
});
