import { describe, expect, test } from 'vitest';
import { createProject, GPUS } from '../../src/share';
import { EXAMPLES } from '../../src/ui/examples';
import { createEngineApi } from '../../src/worker/api';

function finish(engine) {
  while (engine.advance());
  return engine.progress();
}

function start(text, settings = {}) {
  const engine = createEngineApi();
  expect(engine.start({ ...createProject('T', [{ name: 'main.cu', text }], 'toy'), ...settings })).toEqual(
    [],
  );
  return { engine, progress: finish(engine) };
}

const consoleAt = (engine, step, all = false) =>
  engine.frame({ step, view: 'memory', selection: {} }, all).console;
const textOf = ({ chunks }) => chunks.map(({ text }) => text).join('');

describe('the examples', () => {
  const ENDINGS = {
    hello: 'block 1, thread 3: I am 7\n',
    vector_add: '42 + 4200 = 4242\n',
    stride: 'h_out[101] = 302\n',
    divergence: '4: 2 steps\n5: 5 steps\n6: 8 steps\n',
    histogram: 'bin 0: 20\nbin 1: 24\nbin 2: 5\nbin 3: 6\nbin 4: 23\nbin 5: 16\nbin 6: 16\nbin 7: 18\n',
    transpose: 'row 0 starts 0 16 32\n',
    reduce: 'sum = 2299\n',
    matmul: 'C[3][5] = 36; the CPU gets 36\n',
  };

  test.each(EXAMPLES.flatMap((example) => GPUS.map((gpu) => ({ ...example, gpu }))))(
    '$id runs on the $gpu with no warning or hazard',
    async ({ id, text, gpu }) => {
      const { engine, progress } = start(text, { gpu });
      expect(progress).toMatchObject({ outcome: { status: 'ok', exitCode: 0 }, problems: [] });
      expect(await engine.wholeOutput().text()).toContain(ENDINGS[id]);
    },
  );
});

describe('the console', () => {
  const DOUBLER = `#include <cstdio>
    int main() {
      int n;
      printf("? ");
      while (scanf("%d", &n) == 1)
        printf("%d\\n", 2 * n);
      puts("end");
    }`;

  test('shows typed lines where they were asked for', () => {
    const { engine, progress } = start(DOUBLER, { typed: ['4\n'] });
    expect(progress.state).toBe('needs-input');
    engine.type('5\n');
    engine.type('');
    expect(textOf(consoleAt(engine, finish(engine).steps))).toBe('? 4\n8\n5\n10\nend\n');
  });

  test('never asks when input is prepared', () => {
    const { engine, progress } = start(DOUBLER, { stdin: '1 2' });
    expect(textOf(consoleAt(engine, progress.steps))).toBe('? 2\n4\nend\n');
  });

  test('holds only what was printed by the step, unless all is asked for', () => {
    const { engine } = start(DOUBLER, { stdin: '1' });
    const [first] = consoleAt(engine, 0, true).chunks;
    expect(consoleAt(engine, first.step - 1)).toEqual({ chunks: [], cut: false, more: true });
    expect(consoleAt(engine, first.step)).toEqual({ chunks: [first], cut: false, more: true });
  });

  test('keeps the end of a long output, and can give all of it', () => {
    const { engine } = start(
      '#include <cstdio>\nint main() { for (int i = 0; i < 20000; i++) printf("%9d\\n", i); }',
    );
    const shown = consoleAt(engine, 0, true);
    expect(shown.cut).toBe(true);
    expect(textOf(shown)).toMatch(/^ +16000\n[^]* 19999\n$/);
    expect(engine.wholeOutput().size).toBe(200_000);
  });
});
