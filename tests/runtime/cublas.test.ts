// The recorded `cublas-gemm-and-level-one` has the real library's answers. These hold other shapes against plain loops.
import { expect, test } from 'vitest';
import { run } from '../support/run';

const program = (body) =>
  run(`#include <cublas_v2.h>
    struct Matrix { int threads, tile; };
    double *filled(int n, int seed) {
      double *p;
      cudaMallocManaged(&p, n * sizeof *p);
      for (int i = 0; i < n; i++) p[i] = (i * seed) % 7 - 3;
      return p;
    }
    int main() {
      cublasHandle_t h;
      cublasCreate(&h);
      double two = 2, three = 3;
      ${body}
      cublasDestroy(h);
      cudaDeviceReset();
    }`);

test('a tiled product with ragged edges, padding, a transpose and two batches', () => {
  const report = program(`const int m = 67, n = 17, k = 18;
    double *a = filled(2 * 70 * k, 3), *b = filled(n * k, 5), *c = filled(2 * m * n, 2), *old = filled(2 * m * n, 2);
    cublasDgemmStridedBatched(h, CUBLAS_OP_N, CUBLAS_OP_T, m, n, k, &two, a, 70, 70 * k, b, n, 0, &three, c, m, m * n, 2);
    cudaDeviceSynchronize();
    int right = 0;
    for (int at = 0; at < 2 * m * n; at++) {
      double sum = 0;
      for (int p = 0; p < k; p++) sum += a[at / (m * n) * 70 * k + p * 70 + at % m] * b[p * n + at / m % n];
      right += c[at] == 2 * sum + 3 * old[at];
    }
    printf("%d", right);`);
  expect(report).toMatchObject({ stdout: String(2 * 67 * 17), hazards: [] });
  expect(report.diagnostics).toMatchObject([{ severity: 'warning', code: 'differs-from-cuda' }]);
});

test('vectors with steps, results on the device, outer products and sums of matrices', () => {
  const report =
    program(`double *x = filled(700, 1), *y = filled(6, 2), *a = filled(6, 0), *b = filled(6, 1), *dot = filled(1, 0);
    int least;
    cublasIdamin(h, 699, x + 1, 1, &least);
    cublasDcopy(h, 3, x, 2, y, -1);
    cublasDger(h, 2, 3, &two, x, 1, y, 1, a, 2);
    cublasDswap(h, 2, y, 1, y + 4, 1);
    cublasDgeam(h, CUBLAS_OP_T, CUBLAS_OP_N, 3, 2, &two, a, 2, &three, b, 3, b, 3);
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    cublasDdot(h, 700, x, 1, x, 1, dot);
    cudaDeviceSynchronize();
    printf("%d %g; %g %g; %g %g; %g %g", least, *dot, y[4], y[2], a[0], a[5], b[0], b[5]);`);
  expect(report).toMatchObject({ stdout: '3 2800; 1 -3; -9 9; -27 24', hazards: [] });
});

test('a routine that we lack is unsupported, and an array that is too short is reported', () => {
  expect(program('cublasStrsm(h);').diagnostics.at(-1)).toMatchObject({ code: 'unsupported' });
  const { hazards } = program('cublasDscal(h, 9, &two, filled(8, 1), 1);');
  expect(hazards).toMatchObject([{ kind: 'out-of-bounds', line: 13 }]);
});
