import { expect, test } from 'vitest';
import { Checker, projectOf } from '../../src/lessons';
import { locateFailure } from '../../src/lessons/exercise/locate';
import { validateLesson } from '../../src/lessons/validate';
import { answer, lessonOf, runner, SAMPLE } from './support';

const RIGHT = 'if (i < n) out[i] = in[i] * 0.1f;';
const LAUNCH = 'scale<<<(n + 31) / 32, 32>>>(in, d_out, n);';

function checkerOf(text) {
  const lesson = lessonOf(text);
  return new Checker(runner, lesson, lesson.stages.at(-1).exercise);
}

const checker = checkerOf(SAMPLE);
const check = (text) => checker.check([{ name: 'task.cu', text }]);
const firstFailure = ({ checks }) => checks.find(({ failure }) => failure)?.failure;

test.for([
  ['the solution', answer(RIGHT)],
  ['another rounding', answer('if (i < n) out[i] = in[i] / 10.0;')],
  [
    'a reformatted file',
    `\uFEFF// Ada\n${answer(RIGHT).replaceAll('  ', '\t').replace(') {', ')\n{ /* mine */').replaceAll('\n', '\r\n')}`,
  ],
  [
    'macros and pragmas of its own',
    answer(
      '#define TENTH(x) ((x) * 0.1f)\n#if 1\n#pragma unroll\nfor (; i < n; i += 9999) { out[i] = TENTH(in[i]); }\n#endif',
    ),
  ],
  [
    'error checks and debugging output',
    answer(
      RIGHT,
      `dim3 grid((n + 31) / 32); cudaDeviceProp p; cudaGetDeviceProperties(&p, 0); scale<<<grid, p.warpSize>>>(in, d_out, n);
      for (int k = 0; k < 3; k++) if (cudaDeviceSynchronize() != cudaSuccess) exit(1); printf("%f\\n", in[0]);`,
    ),
  ],
])('%s passes', ([, text]) => {
  expect(check(text)).toMatchObject({ passed: true, score: 3.5, outOf: 3.5 });
});

test('each check earns its own weight', () => {
  expect(check(answer('out[i] = in[i] * 0.1f;')).checks.map(({ passed }) => passed)).toEqual([
    true,
    true,
    false,
  ]);
  const serial = check(answer('if (i == 0) for (int k = 0; k < n; k++) out[k] = in[k] * 0.1f;'));
  expect(serial.score).toBe(3);
  expect(firstFailure(serial).message).toBe(
    'This needs `sectors <= solution.sectors`, but `sectors` is 140 and `solution.sectors` is 18.',
  );
  expect(check(answer('')).score).toBe(0);
});

test('a failure names the first wrong cell, and leads through the copy to the store that wrote it', () => {
  const failure = firstFailure(check(answer('if (i < n) out[i] = in[i % 40] * 0.1f;')));
  expect(failure).toMatchObject({
    case: '70',
    message: '`out[40]` is 0.3, and should be 28.300001.',
    cell: { count: 30, outOf: 70 },
  });
  expect(locateFailure(runner, failure)).toMatchObject({
    moment: { kind: 'device', block: 1, warp: 0, line: 8 },
    selection: { cell: { buffer: 'd_out', index: 40 }, lane: 8 },
  });
});

const ON_HOST = 'float *h = new float[n]; for (int k = 0; k < n; k++) h[k] = (7 * k + 3) * 0.1f;';
const COPY_IN = 'cudaMemcpy(d_out, h, n * sizeof(float), cudaMemcpyHostToDevice); delete[] h;';

test.for([
  [
    'prints the expected words',
    answer('', `${LAUNCH} printf("last = %.2f\\n", (7 * n - 4) * 0.1f);`),
    'was never written',
  ],
  ['changes the harness', answer(RIGHT).replace('7 * i + 3', '0'), 'locked code was changed'],
  [
    'changes a macro of the harness',
    answer(RIGHT).replace('#define STRIDE 1', '#define STRIDE 1 int'),
    'locked code was changed',
  ],
  ['adds code after the harness', `${answer(RIGHT)}int more;`, 'after the end'],
  [
    'redefines a call',
    answer(RIGHT, `${LAUNCH}\n#define cudaMemcpy(...)`),
    '`cudaMemcpy`, so it cannot be redefined',
  ],
  [
    'redefines it in disguise',
    answer(RIGHT, `${LAUNCH}\n%: /**/ def\\\nine free(x)`),
    '`free`, so it cannot be redefined',
  ],
  ['redefines its macro', answer(`${RIGHT}\n#undef STRIDE\n#define STRIDE 2`), '`STRIDE`, so it cannot be'],
  ['switches the harness off', answer(`${RIGHT}\n#if 0`, '#endif'), 'has no `#endif`'],
  ['comments the harness out', answer(`${RIGHT} /*`, '*/'), 'locked code was changed'],
  [
    'exits early',
    answer(RIGHT, `${LAUNCH} cudaMemcpy(out, d_out, n * 4, cudaMemcpyDeviceToHost); exit(0);`),
    'ended before',
  ],
  [
    'returns early',
    answer(RIGHT, `${LAUNCH} cudaMemcpy(out, d_out, n * 4, cudaMemcpyDeviceToHost); return 0;`),
    'ended before',
  ],
  ['launches nothing', answer('', ON_HOST + COPY_IN), 'No kernel ran'],
  ['launches an empty kernel', answer('', LAUNCH + ON_HOST + COPY_IN), 'No kernel wrote'],
  [
    'launches a decoy',
    answer('if (i < n) out[i] = 0;', LAUNCH + ON_HOST + COPY_IN),
    'must be done on the GPU',
  ],
  ['never ends', answer(RIGHT, 'for (volatile unsigned k = 0;; k++);'), 'was stopped'],
  ['crashes', answer(RIGHT, '*(int *)0 = 1;'), 'null'],
  ['does not compile', answer('out[i] = ;'), 'does not compile'],
  ['has a brace too few', answer(`if (i < n) { out[i] = 1;`), 'does not compile'],
  ['is empty', '', 'holds no code'],
])('an answer that %s earns nothing', ([, text, words]) => {
  const verdict = check(text);
  expect(firstFailure(verdict).message).toContain(words);
  expect(verdict.score).toBe(0);
});

test('printed lines must come from the side that the solution prints them on', () => {
  const text = `---\nformat: 1\ntitle: T\n---\n## S\n\`\`\`cuda program=p\n#include <cstdio>
__global__ void k() {\n//@ edit\n//@ solution\nprintf("I am %d\\n", threadIdx.x);\n//@ end\n}
int main() {\nk<<<1, 2>>>();\n//@ edit\n//@ end\ncudaDeviceSynchronize();\n}\n\`\`\`\n::exercise{program=p output=any-order}`;
  const [starter] = projectOf(lessonOf(text).programs.get('p')).files;
  const reason = (from, to) =>
    firstFailure(checkerOf(text).check([{ ...starter, text: starter.text.replace(from, to) }]))?.message;
  expect(reason('{\n\n', '{\nprintf("I am  %d\\n", 1 - threadIdx.x);\n')).toBeUndefined();
  expect(reason('{\n\n', '{\nprintf("I am 0\\n");\n')).toBe('The line `I am 1` is missing from the output.');
  expect(reason(';\n\n', ';\nputs("I am 0\\nI am 1");\n')).toContain(
    'printed by your host code, and should be printed by a kernel',
  );
});

test.for([
  ['sectors <= solution.sectors', 'time <= solution.time', '`time` is modelled'],
  ['result=out', 'result=outt', 'called `outt`'],
  ['+  // Your kernel.', `+  ${RIGHT}`, 'the starter already passes'],
  ['+  if (i < n) out[i] = in[i] * 0.1f;', '+  out[i] = 0;', 'out-of-bounds'],
])('the author is told when %j becomes %j', ([from, to, words]) => {
  const lesson = lessonOf(SAMPLE.replace(from, to));
  const { mistakes } = validateLesson(runner, {
    ...lesson,
    stages: lesson.stages.slice(-1),
    programs: new Map([...lesson.programs].slice(-2)),
  });
  expect(mistakes.map(({ message }) => message).join()).toContain(words);
});
