// Scripts and links that were written against version 0.1.0 keep working. The fixture is that release's own output.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeRoute } from '../../src/share';
import { run } from '../support/run';
import released from './fixtures/released.json';
import { warpwalk } from './support';

const SOURCE = readFileSync(new URL('fixtures/released.cu', import.meta.url), 'utf8');

function fieldsOf(value, path = '') {
  if (value === null || typeof value !== 'object') return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, child]) =>
    fieldsOf(child, Array.isArray(value) ? `${path}[]` : `${path}.${key}`),
  );
}

test.for(Object.entries(released.flags))('%s has all its flags', ([command, flags]) => {
  const { stdout } = warpwalk({}, [command, '--help']);
  expect(flags.filter((flag) => !stdout.includes(`  ${flag} `))).toEqual([]);
});

test('the report has all its fields', () => {
  expect(fieldsOf(run(SOURCE))).toEqual(expect.arrayContaining(released.reportFields));
});

test('a link from the command opens whole', async () => {
  expect(await decodeRoute(new URL(released.link).hash)).toMatchObject({
    project: { files: [{ name: 'c.cu', text: SOURCE }], gpu: 't4', seed: 3, args: '"a b"' },
    at: { view: 'warps', moment: { kind: 'kernel-start' } },
  });
});
