import { expect, test } from 'vitest';
import { addRange, overlap } from '../../src/runtime/cuda/ranges';
import { HELPERS, runMain } from './support';

const KERNELS = `${HELPERS}
__global__ void copy(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void count(int *p) { atomicAdd(p, 1); }
__global__ void parent(int *p) { set<<<1, 4>>>(p, 1); }
__global__ void publish(int *p) { p[1] = 5; __threadfence_system(); *(volatile int *)p = 1; }`;

/** `h` is pinned, `m` managed and `d` on the device, with eight zeros in each. */
function findings(body) {
  return runMain(
    `int *h, *m, *d;
    cudaMallocHost(&h, 32); cudaMallocManaged(&m, 32); cudaMalloc(&d, 32);
    memset(h, 0, 32); memset(m, 0, 32); cudaMemset(d, 0, 32);
    cudaStream_t a, b, free; cudaEvent_t e; cudaGraph_t graph; cudaGraphExec_t run;
    cudaStreamCreate(&a); cudaStreamCreate(&b); cudaStreamCreateWithFlags(&free, cudaStreamNonBlocking); cudaEventCreate(&e);
    cudaDeviceSynchronize();
    #define READ(p) printf("%d", *(p));
    #define UP(s) cudaMemcpyAsync(d, h, 16, cudaMemcpyHostToDevice, s);
    #define FORK(work) cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal); cudaEventRecord(e, a); cudaStreamWaitEvent(b, e); \\
      work cudaEventRecord(e, b); cudaStreamWaitEvent(a, e); cudaStreamEndCapture(a, &graph); cudaGraphInstantiate(&run, graph); \\
      cudaGraphLaunch(run, a); cudaGraphLaunch(run, a);
    ${body}
    cudaFree(d); cudaFree(m); cudaFreeHost(h);`,
    KERNELS,
  ).findings;
}

test.each([
  ['the host reads before the kernel runs', 'set<<<1, 4>>>(m, 1); READ(m)'],
  [
    'the host reads after the kernel happens to end',
    'set<<<1, 4>>>(m, 1); timespec t = {1}; nanosleep(&t, 0); READ(m)',
  ],
  ['the host overwrites the source of a queued copy', 'UP(a) h[3] = 1;'],
  ['the host waits for the wrong stream', 'set<<<1, 4, 0, a>>>(h, 1); cudaStreamSynchronize(b); READ(h)'],
  ["the host reads a child grid's result", 'parent<<<1, 1>>>(m); READ(m)'],
  ['a kernel reads what another stream uploads', 'UP(a) copy<<<1, 4, 0, b>>>(d + 4, d);'],
  [
    'one of two streams is waited for too late',
    'set<<<1, 4, 0, a>>>(d, 1); wait<<<1, 1, 0, b>>>(1); set<<<1, 4, 0, b>>>(d, 2); cudaStreamSynchronize(a);',
  ],
  ['a non-blocking stream runs beside a memset', 'cudaMemset(d, 1, 16); count<<<1, 1, 0, free>>>(d);'],
  [
    'two branches of a graph write one array',
    'FORK((set<<<1, 4, 0, a>>>(d, 1), set<<<1, 4, 0, b>>>(d, 2));)',
  ],
  ['it happens in every round of a loop', 'for (int i = 0; i < 9; i++) { set<<<1, 4>>>(m, i); READ(m) }'],
])('one finding when %s', (_, body) => {
  expect(findings(body)).toEqual(['missing-sync']);
});

test.each([
  ['both only read', 'copy<<<1, 4>>>(d, m); READ(m)'],
  [
    'they use different elements',
    'set<<<1, 4>>>(m, 1); m[4] = 2; set<<<1, 2, 0, a>>>(d, 1); set<<<1, 2, 0, b>>>(d + 2, 1);',
  ],
  ['both are atomic', 'count<<<1, 4, 0, a>>>(d); count<<<1, 4, 0, b>>>(d);'],
  [
    'an event orders two streams',
    'UP(a) cudaEventRecord(e, a); cudaStreamWaitEvent(b, e); count<<<1, 1, 0, b>>>(d);',
  ],
  ['the host orders two streams', 'UP(a) cudaStreamSynchronize(a); count<<<1, 1, 0, free>>>(d);'],
  ['a query has succeeded', 'set<<<1, 4, 0, a>>>(h, 1); while (cudaStreamQuery(a)) {} READ(h)'],
  [
    'a blocking copy has waited',
    'set<<<1, 4, 0, a>>>(m, 1); int x; cudaMemcpy(&x, d, 4, cudaMemcpyDeviceToHost); READ(m)',
  ],
  [
    'the stream was destroyed before the wait',
    'set<<<1, 4, 0, free>>>(h, 1); wait<<<1, 1>>>(1); cudaStreamDestroy(free); cudaStreamSynchronize(0); cudaDeviceSynchronize(); READ(h)',
  ],
  [
    'a host function fills a buffer in stream order',
    'cudaLaunchHostFunc(a, [](void *p) { *(int *)p = 1; }, h); UP(a)',
  ],
  [
    'a flag orders the kernel and the host',
    'publish<<<1, 1>>>(h); while (!*(volatile int *)h) {} READ(h + 1)',
  ],
  ['the branches of a graph keep apart', 'FORK((set<<<1, 4, 0, a>>>(d, 1), set<<<1, 4, 0, b>>>(d + 4, 2));)'],
])('no finding when %s', (_, body) => {
  expect(findings(body)).toEqual([]);
});

test('ranges hold exactly the bytes that were added', () => {
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  for (let round = 0; round < 50; round++) {
    const [ranges, bytes] = [[], new Array(200).fill(false)];
    for (let added = 0; added < 20; added++) {
      const start = random(185);
      const end = start + 1 + random(14);
      addRange(ranges, start, end);
      bytes.fill(true, start, end);
    }
    expect(bytes.map((_, at) => overlap(ranges, [at, at + 1]))).toEqual(bytes);
  }
});
