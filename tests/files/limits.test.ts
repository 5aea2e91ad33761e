import { expect, test } from 'vitest';
import { compileProgram } from '../../src/engine';
import { run } from '../support/run';
import { TOO_MUCH } from './too-much';

test.each(Object.entries(TOO_MUCH))(
  'past the limit on %s, the report says so',
  { timeout: 30_000 },
  (_, [source, status, words]) => {
    const report = run(source);
    expect(report.status).toBe(status);
    expect(report.reason ?? report.diagnostics[0].message).toContain(words);
  },
);

test('past the limit on source files, it says so too', () => {
  const files = Array.from({ length: 301 }, (_, index) => ({ name: `f${index}.cu`, text: '' }));
  expect(compileProgram({ files }).diagnostics).toMatchObject([
    { code: 'limit', message: expect.stringContaining('300 source files') },
  ]);
});

test('a program reaches no file but its own, and starts no process', () => {
  const files = [{ name: 'in.txt', bytes: new Uint8Array(1) }];
  const source = `int main() {
    for (const char *name : {"package.json", "../package.json", "/proc/self/environ", "in.txt"}) printf("%d", !!fopen(name, "r"));
    printf("%d", !!getenv("PATH"));
    system("ls");
  }`;
  expect(run(source, { files })).toMatchObject({ stdout: '00010', diagnostics: [{ code: 'unsupported' }] });
});

test('a long array with a short initialiser is cleared at once', () => {
  const source =
    'int a[50000000] = {7}; int main() { double b[500000] = {0}; return a[0] + a[49999999] + b[499999]; }';
  expect(run(source, { maxInstructions: 30_000 })).toMatchObject({ status: 'ok', exitCode: 7, hazards: [] });
});
