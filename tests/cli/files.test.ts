import { zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { BARE_KERNEL, FOLDER, OUTPUT, SLIDE } from '../files/forms';
import { TOO_MUCH } from '../files/too-much';
import { warpwalk } from './support';

vi.setConfig({ testTimeout: 60_000 });

test('every form of file runs like the clean one, from a folder or a zip', () => {
  const ran = { stdout: OUTPUT, stderr: '', status: 0 };
  expect(warpwalk(FOLDER, ['run', 'lab 1', '--main', 'main.cu'])).toMatchObject(ran);
  expect(
    warpwalk({ 'lab.zip': zipSync(FOLDER) }, ['run', 'lab.zip', '--main', 'src\\main.cu']),
  ).toMatchObject(ran);
});

test('several programs are listed to choose from', () => {
  expect(warpwalk(FOLDER, ['run', '.'])).toMatchObject({
    stderr:
      'warpwalk: . has several programs; choose one with --main FILE:\n  lab 1/src/main.cu\n  lab 1/warm-up.cu\n',
    status: 2,
  });
});

test("one file's headers are found on disk in any letter case, and once", () => {
  const files = {
    'src/a.cu': '#include "..\\My Lib\\One.h"\n#include "../my lib/one.H"\nint main() { return one; }',
    'my lib/ONE.h': '#pragma once\nint one = 1;',
  };
  expect(warpwalk(files, ['run', 'src/a.cu'])).toMatchObject({ stderr: '', status: 1 });
});

test('pasted text and a bare kernel get one message each', () => {
  expect(warpwalk({ 'a.cu': SLIDE }, ['run', 'a.cu']).stderr).toMatch(
    /^a.cu:1:1: error: these lines start with line numbers/,
  );
  expect(warpwalk({ 'a.cu': BARE_KERNEL }, ['run', 'a.cu']).stderr).toContain('launch `add` from there');
});

test.each(['source', 'templates', 'calls'])('past the limit on %s there is still a report', (limit) => {
  const [source, status, words] = TOO_MUCH[limit];
  const result = warpwalk({ 'a.cu': source }, ['run', '--json', 'a.cu']);
  expect(JSON.parse(result.stdout).status).toBe(status);
  expect(result).toMatchObject({ stdout: expect.stringContaining(words), status: 1 });
});

test('a file that is too large to read gets a report too', () => {
  const { stdout } = warpwalk({ 'big.zip': new Uint8Array(2 ** 26 + 1) }, ['run', '--json', 'big.zip']);
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'limit',
    diagnostics: [{ code: 'limit', file: 'big.zip' }],
  });
});

test('a mistyped command is not taken for `serve`', () => {
  expect(warpwalk({}, ['rnu']).stderr).toContain('there is no command "rnu"');
  expect(warpwalk({}, ['a.cu']).stderr).toContain('say "warpwalk run a.cu"');
});

test('a file that is no source, named beside one, is its data', () => {
  const source = 'int main() { return fgetc(fopen("in.txt", "r")); }';
  expect(warpwalk({ 'a.cu': source, 'data/in.txt': 'A' }, ['run', 'a.cu', 'data/in.txt']).status).toBe(65);
});

test.for([
  [['run', 'a.cu', '100'], 'arguments go after --'],
  [['run', 'a.md'], 'warpwalk lesson a.md'],
  [['grade', 'a.cu', 'guards'], 'the lesson comes first'],
])('%j says what was meant', ([args, words]) => {
  expect(warpwalk({ 'a.cu': '' }, args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
