import { expect, test } from 'vitest';
import { createProject } from '../../src/share';
import { createEngineApi } from '../../src/worker/api';

const LAUNCH = 'fill<<<1, 4>>>(d);';
const BACK = 'cudaMemcpy(h, d, 16, cudaMemcpyDeviceToHost);';
const PRINT = 'printf("%d\\n", h[3]);';

function problemsOf(...statements) {
  const text = `#include <cstdio>
__global__ void fill(int *a) { a[threadIdx.x] = 7; }
int main() {
  int h[4] = {}, *d; cudaMalloc(&d, 16); cudaMemset(d, 0, 16);
  ${statements.join('\n')}
  cudaFree(d);
}`;
  const engine = createEngineApi();
  engine.start(createProject('T', [{ name: 'main.cu', text }], 'toy'));
  while (engine.advance());
  const { outcome, problems } = engine.progress();
  expect(outcome.status).toBe('ok');
  return problems.map(({ code, span, notes }) => [code, span.line, ...notes.map((note) => note.text)]);
}

test.each([
  [[LAUNCH, PRINT], [5]],
  [[LAUNCH, 'if (h[3] != 7) puts("FAILED");'], [5]],
  [[LAUNCH, 'int sum = h[0] + h[1];', 'printf("sum = %d\\n", sum);'], [5]],
  [['h[3] = 1;', LAUNCH, PRINT], [6]],
  [
    [BACK, LAUNCH, PRINT],
    [6, 'this copy comes before the kernel'],
  ],
  [
    [LAUNCH, 'cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);', PRINT],
    [5, 'this copy goes the other way, to the GPU'],
  ],
])('%j prints what the kernel never gave it', (statements, found) => {
  expect(problemsOf(...statements)).toEqual([['result-not-copied', ...found]]);
});

test.each([
  [LAUNCH, BACK, PRINT],
  [LAUNCH, 'printf("%d threads ran\\n", 4);'],
  [LAUNCH, 'printf("fill: %.2f ms\\n", 0.5);'],
  [PRINT, LAUNCH],
  [
    'int *m; cudaMallocManaged(&m, 16); fill<<<1, 4>>>(m); cudaDeviceSynchronize();',
    'printf("%d", m[3]); cudaFree(m);',
  ],
  [
    'int *m; cudaMallocHost(&m, 16); fill<<<1, 4>>>(m); cudaDeviceSynchronize();',
    'printf("%d", m[3]); cudaFreeHost(m);',
  ],
])('%s %s draws no warning', (...statements) => {
  expect(problemsOf(...statements)).toEqual([]);
});
