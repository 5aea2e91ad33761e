// Each row is one program twice: correct, which must pass in silence, and with one change that makes it race.
import { expect, test } from 'vitest';
import { run } from '../support/run';

const onDevice = (kernels, launch) => `
#include <cooperative_groups.h>
__device__ int data[64], out[64], flag, other, count;
__device__ int peek(int *word) { return atomicAdd(word, 0); }
${kernels}
int main() { ${launch}; cudaDeviceSynchronize(); }`;

const handOver = (send, receive = 'while (!peek(&flag));') =>
  onDevice(
    `__global__ void k() { if (blockIdx.x == 0) { ${send} } else { ${receive} out[0] = data[0]; } }`,
    'k<<<2, 1>>>()',
  );
const SEND = 'data[0] = 1; __threadfence(); atomicExch(&flag, 1);';

const family = (parent) =>
  onDevice(
    `__global__ void child() { out[threadIdx.x] = data[threadIdx.x]; }
    __global__ void relay() { child<<<1, 64>>>(); }
    __global__ void parent() { int t = threadIdx.x; ${parent} }`,
    'parent<<<1, 64>>>()',
  );

const onHost = (body) => `
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>
__global__ void set(int *p) { *p = 1; }
int main() { int x = 0; std::mutex m, other; ${body} return x < 0; }`;

const twice = (work, before = '') =>
  onHost(`${before} auto work = [&] { ${work} }; std::thread a(work), b(work); a.join(); b.join();`);

const gpuWorker = (wait) =>
  onHost(`int *p; cudaMallocManaged(&p, 4); std::atomic<int> done{0};
    std::thread a([&] { set<<<1, 1>>>(p); ${wait} });
    while (!done); std::this_thread::sleep_for(std::chrono::milliseconds(500)); x = *p; a.join(); cudaFree(p);`);

const PAIRS = {
  'an unrelated flag': [
    handOver(`${SEND} atomicExch(&other, 1);`),
    handOver('atomicExch(&other, 1); ' + SEND, 'while (!peek(&other));'),
  ],
  'a fence before the write': [
    handOver(SEND),
    handOver('__threadfence(); data[0] = 1; atomicExch(&flag, 1);'),
  ],
  "a block's fence between blocks": [handOver(SEND), handOver(SEND.replace('fence', 'fence_block'))],
  'two locks for one value': ['&flag', 'blockIdx.x % 2 ? &flag : &other'].map((lock) =>
    onDevice(
      `__global__ void k() { int *lock = ${lock};
      while (atomicCAS(lock, 0, 1)); __threadfence(); data[0]++; __threadfence(); atomicExch(lock, 0); }`,
      'k<<<4, 1>>>()',
    ),
  ),
  'a broken chain of flags': ['__threadfence();', ''].map((fence) =>
    onDevice(
      `__global__ void k() { int b = blockIdx.x;
      if (b == 0) { data[0] = 1; ${fence} atomicExch(&flag, 1); }
      if (b == 1) { while (!peek(&flag)); __threadfence(); atomicExch(&other, 1); }
      if (b == 2) { while (!peek(&other)); out[0] = data[0]; } }`,
      'k<<<3, 1>>>()',
    ),
  ),
  "a block's atomic between blocks": ['&data[blockIdx.x]', '&count'].map((word) =>
    onDevice(`__global__ void k() { atomicAdd_block(${word}, 1); }`, 'k<<<2, 64>>>()'),
  ),
  'a counter reset by a thread that is not the last': [
    'atomicAdd(&count, 1) == 3',
    'atomicAdd(&count, 1) == 1',
  ].map((last) => onDevice(`__global__ void k() { if (${last}) count = 0; }`, 'k<<<4, 1>>>()')),
  'a volatile array that no thread polls': ['if (t == 32) ready = 1; if (t == 0) while (!ready);', ''].map(
    (wait) =>
      onDevice(
        `__device__ volatile int cells[64], ready;
      __global__ void k() { int t = threadIdx.x; cells[t] = t; ${wait} if (t == 0) out[0] = cells[32]; }`,
        'k<<<1, 64>>>()',
      ),
  ),
  'a missing second grid barrier': ['grid.sync();', ''].map((barrier) =>
    onDevice(
      `__global__ void k() { auto grid = cooperative_groups::this_grid(); grid.sync();
      data[blockIdx.x] = 1; ${barrier} if (blockIdx.x == 1) out[0] = data[0]; }`,
      'cudaLaunchCooperativeKernel((void *)k, 2, 1, nullptr)',
    ),
  ),
  'a child launched before the barrier': ['__syncthreads();', ''].map((barrier) =>
    family(`data[t] = t; ${barrier} if (t == 0) child<<<1, 64>>>();`),
  ),
  'a grandchild launched before the barrier': ['__syncthreads();', ''].map((barrier) =>
    family(`data[t] = t; ${barrier} if (t == 0) relay<<<1, 1>>>();`),
  ),
  'a parent that writes after its launch': ['cudaStreamTailLaunch', '0'].map((stream) =>
    family(`if (t == 0) { child<<<1, 64, 0, ${stream}>>>(); data[3] = 1; }`),
  ),
  'host threads with no lock': [twice('std::lock_guard<std::mutex> held(m); x++;'), twice('x++;')],
  'host threads that share a vector': ['std::lock_guard<std::mutex> held(m);', ''].map((lock) =>
    twice(`${lock} v.push_back(1);`, 'std::vector<int> v; v.reserve(2);'),
  ),
  'host threads with different locks': ['m', 'other'].map((lock) =>
    onHost(
      `std::thread a([&] { m.lock(); x++; m.unlock(); }); ${lock}.lock(); x++; ${lock}.unlock(); a.join();`,
    ),
  ),
  'a read before the join': ['a.join(); y = x;', 'y = x; a.join();'].map((end) =>
    onHost(`int y; std::thread a([&] { x = 1; }); ${end} x = y;`),
  ),
  'an atomic flag set too early': ['x = 1; ready = true;', 'ready = true; x = 1;'].map((send) =>
    onHost(`std::atomic<bool> ready{false}; std::thread a([&] { ${send} }); while (!ready); x++; a.join();`),
  ),
  'a condition signalled too early': [
    ['x = 1;', ''],
    ['', 'x = 1;'],
  ].map(([early, late]) =>
    onHost(`std::condition_variable cv; bool ready = false;
      std::thread a([&] { ${early} { std::lock_guard<std::mutex> held(m); ready = true; } ${late} cv.notify_one(); });
      { std::unique_lock<std::mutex> held(m); cv.wait(held, [&] { return ready; }); } x++; a.join();`),
  ),
  "another thread's wait for the GPU": [
    gpuWorker('cudaDeviceSynchronize(); done = 1;'),
    gpuWorker('done = 1; cudaDeviceSynchronize();'),
    'missing-sync',
  ],
};

test.each(Object.entries(PAIRS))('%s', (_, [correct, racy, kind = 'global-race']) => {
  expect(run(correct)).toMatchObject({ status: 'ok', hazards: [] });
  expect(run(racy).hazards.map((hazard) => hazard.kind)).toEqual([kind]);
});
