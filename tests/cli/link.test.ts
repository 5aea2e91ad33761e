import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeRoute, splitArguments } from '../../src/share';
import { warpwalk } from './support';

test('link gathers headers and input, and names no folder of the disk', async () => {
  const files = {
    'hw/src/a.cu': '\uFEFF#include "n.h"\nint main() { return N; }',
    'hw/inc/n.h': '#define N 0',
    'in.txt': '5\n',
  };
  const options = ['-I', 'hw/inc', '--stdin', 'in.txt', '--gpu', 't4', '--base', 'https://example.edu/gpu/'];
  const address = new URL(
    warpwalk(files, ['link', 'hw/src/a.cu', ...options, '--', 'two "words"', '']).stdout,
  );
  expect(address.origin + address.pathname).toBe('https://example.edu/gpu/');
  const route = await decodeRoute(address.hash);
  expect(route).toMatchObject({
    project: { title: 'a', gpu: 't4', stdin: '5\n', files: [{ name: 'src/a.cu' }, { name: 'inc/n.h' }] },
  });
  expect(route.kind === 'program' && splitArguments(route.project.args)).toEqual(['two "words"', '']);
});

test('link takes a lesson, and refuses one with a mistake or a bad base', async () => {
  const text = readFileSync('public/lessons/one-launch.md', 'utf8');
  const { hash } = new URL(warpwalk({ 'a.md': text }, ['link', 'a.md']).stdout);
  expect(await decodeRoute(hash)).toEqual({ kind: 'authored', text });
  expect(warpwalk({ 'a.md': 'no front matter' }, ['link', 'a.md'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('a.md:1:'),
  });
  expect(warpwalk({ 'a.cu': '' }, ['link', 'a.cu', '--base', 'example.edu'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--base'),
  });
});
