import { expect, test } from 'vitest';
import { run } from '../support/run';

const HELLO =
  '#include <cstdio>\n__global__ void hello() { printf("hi\\n"); }\nint main() {\nhello<<<1, 1>>>();\nWAIT\n}';

test("a kernel's output that the program never waits for is lost, with a warning at the launch", () => {
  expect(run(HELLO.replace('WAIT', ''))).toMatchObject({
    stdout: '',
    diagnostics: [{ severity: 'warning', code: 'device-output-lost', line: 4 }],
  });
  expect(run(HELLO.replace('WAIT', 'cudaDeviceSynchronize();'))).toMatchObject({
    stdout: 'hi\n',
    diagnostics: [],
  });
});

test('one array that was never filled is one report, however many lines read it', () => {
  const { hazards } = run(
    'int main() {\nint a[3];\nint x = a[0] + 1;\nint y = a[1] + 1;\nreturn x + y + a[2];\n}',
  );
  expect(hazards).toMatchObject([{ kind: 'uninitialized-read', line: 3, count: 3 }]);
});

test('a large launch computes every element while the arena grows under it', () => {
  const report = run(`#include <cstdio>
    __global__ void fill(int *out) { int i = blockIdx.x * blockDim.x + threadIdx.x; out[i] = 1; int j = i + 1; out[i] = j; }
    int main() {
      const int n = 1 << 20;
      int *d, *h = new int[n], wrong = 0;
      cudaMalloc(&d, 4 * n);
      fill<<<n / 256, 256>>>(d);
      cudaMemcpy(h, d, 4 * n, cudaMemcpyDeviceToHost);
      for (int i = 0; i < n; i++) wrong += h[i] != i + 1;
      printf("%d", wrong);
      cudaFree(d);
    }`);
  expect(report).toMatchObject({ stdout: '0', hazards: [] });
});

test('the host may read a misaligned word, as a BMP reader does', () => {
  const report = run(
    'int main() { unsigned char header[54] = {}; header[18] = 7; return *(int *)&header[18]; }',
  );
  expect(report).toMatchObject({ exitCode: 7, hazards: [] });
});

test.each([
  'int a = -2147483647 - 1, b = -1;',
  'long a = -9223372036854775807 - 1, b = -1;',
  'int a = 1, b = 0;',
])('the host crashes dividing `%s`', (operands) =>
  expect(run(`int main() { volatile ${operands} return a / b; }`).status).toBe('crashed'),
);
