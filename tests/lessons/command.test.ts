import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { toCsv } from '../../src/engine/csv';
import { decodeRoute } from '../../src/share';
import { warpwalk } from '../cli/support';
import { answer, SAMPLE } from './support';

const RIGHT = answer('if (i < n) out[i] = in[i] * 0.1f;');
const UNGUARDED = answer('out[i] = in[i] * 0.1f;');

test('grade marks a whole batch, whatever is in it', async () => {
  const submissions = {
    'ada.cu': RIGHT,
    'endless.cu': answer('for (;;) out[0]++;'),
    'huge.cu': `${RIGHT}//${'x'.repeat(300_000)}`,
    'binary.cu': new Uint8Array([127, 69, 76, 70, 0, 0, 255]),
    'bo/notes.cu': 'int main() {}',
    'bo/bo_2041_Task (1).cu': UNGUARDED,
    'cy/report.txt': 'Sorry.',
  };
  const names = ['endless.cu', 'huge.cu', 'binary.cu', 'missing.cu', 'cy', 'bo', 'ada.cu'];
  const args = ['grade', 'l.md', ...names, '--json', '--base', 'https://example.edu/ww/'];
  const { stdout, stderr, status } = warpwalk({ 'l.md': SAMPLE, ...submissions }, args);
  const { grades } = JSON.parse(stdout);
  expect(grades.map((grade) => [grade.submission, grade.status, grade.score])).toEqual([
    ['endless.cu', 'graded', 0],
    ['huge.cu', 'unreadable', 0],
    ['binary.cu', 'graded', 0],
    ['missing.cu', 'unreadable', 0],
    ['cy', 'unreadable', 0],
    ['bo', 'graded', 2.5],
    ['ada.cu', 'graded', 3.5],
  ]);
  expect([status, stderr]).toEqual([0, expect.stringContaining('[7/7] ada.cu: 3.5 of 3.5')]);

  const replay = new URL(grades[5].checks[2].failure.replay);
  expect(replay.origin + replay.pathname).toBe('https://example.edu/ww/');
  expect(await decodeRoute(replay.hash)).toMatchObject({
    project: { args: '1', files: [{ text: UNGUARDED }] },
    at: { view: 'hazard' },
  });
});

test('a submission that outstays its time is set aside, and its process replaced', () => {
  const files = { 'l.md': SAMPLE, 'a.cu': RIGHT, 'b.cu': RIGHT };
  const { stdout, status } = warpwalk(files, [
    'grade',
    'l.md',
    'a.cu',
    'b.cu',
    '--csv',
    '--timeout',
    '0.001',
  ]);
  expect(status).toBe(0);
  expect(stdout.split('\r\n').map((row) => row.split(',', 4).join())).toEqual([
    'submission,status,score,out of',
    'a.cu,needs-review,0,3.5',
    'b.cu,needs-review,0,3.5',
    '',
  ]);
});

test("grade writes Gradescope's results for a built-in lesson", () => {
  const { cwd } = warpwalk({}, [
    'lesson',
    path.resolve('public/lessons/guards.md'),
    '--quiet',
    '--programs',
    'out',
  ]);
  const { stdout } = warpwalk({}, [
    'grade',
    'guards',
    path.join(cwd, 'out/guards/rises_solution'),
    '--gradescope',
  ]);
  const { score, tests } = JSON.parse(stdout);
  expect(score).toBe(tests.reduce((sum, each) => sum + each.max_score, 0));
  expect(tests[0]).toMatchObject({ status: 'passed', output_format: 'text' });
  expect(existsSync(path.join(cwd, 'out/guards/rises/program.json'))).toBe(true);
});

test('a faulty lesson is named by its line, and grades nobody', () => {
  const files = { 'l.md': SAMPLE.replace('kind=write', 'kind=wright'), 'a.cu': RIGHT };
  const line = SAMPLE.slice(0, SAMPLE.indexOf('kind=write')).split('\n').length;
  const stderr = expect.stringContaining(`l.md:${line}: \`kind\` cannot be \`wright\``);
  expect(warpwalk(files, ['lesson', 'l.md'])).toMatchObject({ status: 1, stderr });
  expect(warpwalk(files, ['grade', 'l.md', 'a.cu'])).toMatchObject({ status: 2, stdout: '', stderr });
});

test('CSV cells stay text in a spreadsheet', () => {
  expect(toCsv([['=1+1', ' @a', '-x', '007', '1-2', 'a,"b"\n', 'plain 7', -2.5]])).toBe(
    `'=1+1,' @a,'-x,'007,'1-2,"a,""b""\n",plain 7,-2.5\r\n`,
  );
});
