import { expect, test } from 'vitest';
import { run } from '../support/run';

const program = (body, include = '#include <omp.h>') =>
  run(`${include}\n#define TEAM 3\nint main() {\n${body}\n}`);

test('each thread of a team runs the region, and shared work is done once', () => {
  const { stdout } = program(`int total = 0;
    #pragma omp parallel num_threads(TEAM - 1) if (total == 0)
    {
      int own = 0;
      #pragma omp for
      for (int i = 0; i < 10; i++) own += i;
      #pragma omp critical
      total += own + 100 * omp_get_thread_num();
    }
    printf("%d %d", total, omp_get_num_threads());`);
  expect(stdout).toBe('145 1');
});

test('a barrier is refused only between several threads', () => {
  const region = (threads) => `#pragma omp parallel num_threads(${threads})\n{\n#pragma omp barrier\n}`;
  expect(program(region(1)).status).toBe('ok');
  expect(program(region(2)).diagnostics).toMatchObject([{ code: 'unsupported', line: 6 }]);
});

test('without omp.h the directives are ignored', () => {
  expect(program('#pragma omp parallel num_threads(TEAM)\nprintf("a");', '').stdout).toBe('a');
});
