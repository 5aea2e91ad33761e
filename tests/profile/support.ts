import { profileRun } from '../../src/engine/profile';
import { finish, start } from '../support/run';

/** `kernels` come before a `main` that has zeroed device arrays `a` and `b`, and a host array `h`, of `n` floats. */
export function runWith(kernels, body, { n = 4096, ...options } = {}) {
  const source = `${kernels}
int main() {
  const int n = ${n};
  float *a, *b, *h = (float *)calloc(n, 4);
  cudaMalloc(&a, 4 * n); cudaMalloc(&b, 4 * n); cudaMemset(a, 0, 4 * n); cudaMemset(b, 0, 4 * n);
  ${body}
  cudaFree(a); cudaFree(b); free(h);
}`;
  const session = finish(start(source, options));
  const lineOf = (text) => source.split('\n').findIndex((line) => line.includes(text)) + 1;
  return { session, profile: profileRun(session), lineOf };
}

export const INDEX = 'int i = blockIdx.x * blockDim.x + threadIdx.x;';

export const STRIDED = `__global__ void copy(const float *in, float *out, int stride) {
  ${INDEX}
  float value = in[i * stride];
  out[i] = value;
}`;
