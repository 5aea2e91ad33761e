import { expect, test, vi } from 'vitest';
import { ProgressLine } from '../../src/cli/progress';
import { start } from '../support/run';

const SOURCE = `const int N = 1 << 30;
__global__ void idle() {}
int main() { void *p; cudaMalloc(&p, N / 1024); idle<<<N, 32>>>(); cudaDeviceSynchronize(); }`;

test('a long run on a terminal shows an estimate and a smaller size, and never erases half a line', () => {
  const session = start(SOURCE, { rewindable: false });
  const write = vi.fn();
  const line = new ProgressLine({ isTTY: true, columns: 200, write });
  const written = () => write.mock.calls.join('');
  while (!written().includes('left')) {
    session.advance();
    line.update(session, 20_000);
  }
  expect(written()).toMatch(
    /note: Change `N` from 1 << 30 .* at main\.cu:1[^]*this launch is 0% done, about .* left/,
  );
  line.clear('Enter n: ');
  write.mockClear();
  line.update(session, 20_000);
  expect(write).not.toHaveBeenCalled();
});
