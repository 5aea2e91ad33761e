import { plainText } from '../../src/analysis/narrate/sentence';

import { buildScene } from '../../src/engine/scene/build';
import { finish, start } from '../support/run';

/** Runs a program to its end on the toy GPU, and gives ways to look at its steps. */
export function explore(text, gpu = 'toy') {
  const session = finish(start(text, { gpu }));
  const { steps } = session.progress();
  const scene = (step, view = 'memory', selection = {}) => buildScene(session, { step, view, selection });
  const sentence = (step) => plainText(scene(step, 'timeline').narration);
  const stepOf = (pattern) => {
    for (let step = 0; step <= steps; step++) if (pattern.test(sentence(step))) return step;
    throw new Error(`no step is narrated as ${pattern}`);
  };
  return {
    session,
    steps,
    scene,
    sentence,
    stepOf,
    sentences: () => Array.from({ length: steps + 1 }, (_, step) => sentence(step)),
    memory: (step, selection) => scene(step, 'memory', selection).view.memory,
    launch: (step, selection) => scene(step, 'warps', selection).view.warps.launch,
  };
}

/** A program that launches `body` once, over `in` and `out`: 1,024 floats each, `in` starting 0, 1 … 127. */
export function kernel(body, configuration = '1, 32', declarations = '') {
  return `${declarations}
__global__ void k(float *in, float *out) {
  int t = threadIdx.x;
  ${body}
}
float h_in[1024];
int main() {
  float *d_in, *d_out;
  for (int i = 0; i < 128; i++) h_in[i] = i;
  cudaMalloc(&d_in, 4096);
  cudaMalloc(&d_out, 4096);
  cudaMemcpy(d_in, h_in, 4096, cudaMemcpyHostToDevice);
  k<<<${configuration}>>>(d_in, d_out);
  cudaDeviceSynchronize();
  cudaFree(d_in);
  cudaFree(d_out);
}`;
}
