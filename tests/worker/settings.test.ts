import { expect, test } from 'vitest';
import { createProject, decodeRoute, encodeRoute } from '../../src/share';
import { createEngineApi } from '../../src/worker/api';

const projectOf = (text, settings) => ({
  ...createProject('T', [{ name: 'main.cu', text }], 'h100'),
  ...settings,
});

function run(text, settings = {}) {
  const engine = createEngineApi();
  expect(engine.start(projectOf(text, settings))).toEqual([]);
  while (engine.advance());
  return engine;
}

const sceneAt = (engine, step, view = 'timeline') => engine.frame({ step, view, selection: {} }, false).scene;

const WHICH_ARCH = `#include <cstdio>
__global__ void show() {
#ifdef __CUDA_ARCH__
  printf("%d ", __CUDA_ARCH__);
#endif
}
int main() {
  show<<<1, 1>>>();
  cudaError_t launched = cudaGetLastError();
  cudaDeviceSynchronize();
  printf("%s", cudaGetErrorName(launched));
}`;

test.each([
  [[], '900 cudaSuccess'],
  [['sm_75', 'compute_80'], '800 cudaSuccess'],
  [['compute_80', 'sm_90', 'sm_100'], '900 cudaSuccess'],
  [['sm_80', 'compute_100'], 'cudaErrorNoKernelImageForDevice'],
])('a build for %j prints "%s" on the H100', async (targets, output) => {
  expect(await run(WHICH_ARCH, { targets }).wholeOutput().text()).toBe(output);
});

test('the settings travel in a link', async () => {
  const project = projectOf('', { targets: ['sm_80'], secondProcess: true, seed: 3 });
  expect(await decodeRoute(await encodeRoute({ kind: 'program', project }))).toEqual({
    kind: 'program',
    project,
  });
});

test("a second process has its own track, and does not count as the program's GPU time", () => {
  const text = `__global__ void nap() { for (int i = 0; i < 8; i++) __nanosleep(1000000); }
    int main() { nap<<<1, 1>>>(); cudaDeviceSynchronize(); }`;
  expect(sceneAt(run(text), 0).overview.tracks).not.toContain('other');
  const { tracks, gpuShares } = sceneAt(run(text, { secondProcess: true }), 0).overview;
  expect(tracks).toContain('other');
  expect(gpuShares.map(({ label }) => label)).toEqual(['nap']);
});

test('the timeline tells host threads apart, and shows events', () => {
  const { threads, bars } = sceneAt(
    run(`#include <thread>
      __global__ void work() {}
      int main() {
        std::thread([] { work<<<1, 1>>>(); }).join();
        cudaEvent_t done;
        cudaEventCreate(&done);
        cudaEventRecord(done);
        cudaEventSynchronize(done);
        cudaEventDestroy(done);
      }`),
    0,
  ).overview;
  expect(threads).toEqual(['host thread 1']);
  expect(bars.filter(({ stream }) => stream === 0)).toMatchObject([
    { kind: 'kernel', thread: 'host thread 1' },
    { kind: 'event', track: 'stream' },
  ]);
});

test('a managed buffer says where its pages are', () => {
  const engine = run(`__global__ void bump(int *a) { a[0]++; }
    int main() {
      int *a;
      cudaMallocManaged(&a, 16);
      a[0] = 1;
      bump<<<1, 1>>>(a);
      cudaDeviceSynchronize();
      a[1] = a[0];
      cudaFree(a);
    }`);
  const places = Array.from({ length: engine.progress().steps }, (_, step) =>
    sceneAt(engine, step, 'memory').view.memory.global.buffers.map(({ place }) => place),
  ).flat();
  expect(places.filter((place, index) => place !== places[index - 1])).toEqual([
    'managed',
    'on the host now',
    'on the GPU now',
    'on the host now',
  ]);
});
