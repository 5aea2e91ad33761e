import { expect, test } from 'vitest';
import { HELPERS, lines, runMain } from './support';

const STREAMS = `
  cudaStream_t a, b, free;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  cudaStreamCreateWithFlags(&free, cudaStreamNonBlocking);
  char *h, *d;
  cudaMallocHost(&h, 1 << 22);
  cudaMalloc(&d, 1 << 23);`;
const UP = 'cudaMemcpyAsync(d, h, 1 << 22, cudaMemcpyHostToDevice';
const DOWN = 'cudaMemcpyAsync(h, d + (1 << 22), 1 << 22, cudaMemcpyDeviceToHost';

test.each([
  ['two kernels in two streams', 'wait<<<1, 1, 0, a>>>(1); wait<<<1, 1, 0, b>>>(1);', true],
  ['two kernels in one stream', 'wait<<<1, 1, 0, a>>>(1); wait<<<1, 1, 0, a>>>(1);', false],
  ['a stream and the default stream', 'wait<<<1, 1, 0, a>>>(1); wait<<<1, 1>>>(1);', false],
  [
    'a destroyed stream and the default stream',
    'wait<<<1, 1, 0, a>>>(1); cudaStreamDestroy(a); wait<<<1, 1>>>(1);',
    false,
  ],
  ['a non-blocking stream and the default stream', 'wait<<<1, 1, 0, free>>>(1); wait<<<1, 1>>>(1);', true],
  ['a kernel that fills the GPU and another', 'wait<<<8, 1, 0, a>>>(1); wait<<<1, 1, 0, b>>>(1);', false],
  ['a kernel and a copy', `wait<<<1, 1, 0, a>>>(1); ${UP}, b);`, true],
  ['two uploads', `${UP}, a); ${UP}, b);`, false],
  ['an upload and a download', `${UP}, a); ${DOWN}, b);`, true],
])('overlap of %s', (_, body, overlaps) => {
  const { timeline } = runMain(`${STREAMS} ${body} cudaDeviceSynchronize();`, HELPERS, { gpu: 'toy' });
  const [first, second] = timeline
    .filter(({ stream }) => stream !== undefined)
    .sort((x, y) => x.startNs - y.startNs);
  expect(second.startNs < first.endNs).toBe(overlaps);
});

test('the host runs ahead, so a forgotten wait reads stale data', () => {
  const { stdout } = runMain(
    `int *p; cudaMallocHost(&p, 4); *p = 1;
    set<<<1, 1>>>(p, 2);
    printf("%d ", *p);
    cudaDeviceSynchronize();
    printf("%d", *p);`,
    HELPERS,
  );
  expect(stdout).toBe('1 2');
});

test('of two waiting kernels the more urgent goes first', () => {
  const { launches } = runMain(
    `cudaStream_t busy, low, high;
    cudaStreamCreate(&busy);
    cudaStreamCreateWithPriority(&low, 0, 0);
    cudaStreamCreateWithPriority(&high, 0, -5);
    wait<<<8, 1, 0, busy>>>(1);
    wait<<<8, 1, 0, low>>>(1);
    wait<<<8, 1, 0, high>>>(1);`,
    HELPERS,
    { gpu: 'toy' },
  );
  expect(launches[2].startNs).toBeLessThan(launches[1].startNs);
});

test('device output needs a call that flushes it', () => {
  const kernel = '__global__ void speak() { printf("device "); }';
  expect(runMain('speak<<<1, 1>>>(); printf("host ");', kernel).stdout).toBe('host ');
  expect(runMain('speak<<<1, 1>>>(); printf("host "); cudaDeviceReset();', kernel).stdout).toBe(
    'host device ',
  );
});

test('host functions run in stream order and may make no CUDA call', () => {
  const { stdout } = runMain(
    `int *p; cudaMallocHost(&p, 4);
    set<<<1, 1>>>(p, 7);
    cudaLaunchHostFunc(0, twice, p);
    cudaStreamAddCallback(0, tell, p, 0);
    cudaDeviceSynchronize();
    cudaFreeHost(p);`,
    `${HELPERS}
    void CUDART_CB twice(void *p) { *(int *)p *= 2; SHOW(cudaDeviceSynchronize()); }
    void CUDART_CB tell(cudaStream_t, cudaError_t status, void *p) { printf("%d %d\\n", status, *(int *)p); }`,
  );
  expect(lines(stdout)).toEqual(['ErrorNotPermitted', '0 14']);
});

test('a kernel and the host can signal each other through mapped memory', () => {
  const { stdout, status } = runMain(
    `volatile int *flag; cudaMallocHost(&flag, 4); *flag = 0;
    answer<<<1, 1>>>(flag);
    while (*flag != 1) {}
    *flag = 2;
    cudaDeviceSynchronize();
    printf("%d", *flag);`,
    '__global__ void answer(volatile int *flag) { *flag = 1; while (*flag != 2) {} *flag = 3; }',
  );
  expect([status, stdout]).toEqual(['ok', '3']);
});

test('a blocking wait sleeps where the default one spins', () => {
  const waitKind = (flags) =>
    runMain(`cudaSetDeviceFlags(${flags}); wait<<<1, 1>>>(1); cudaDeviceSynchronize();`, HELPERS)
      .timeline.filter(({ name }) => name === 'cudaDeviceSynchronize')
      .map(({ kind }) => kind);
  expect(waitKind('cudaDeviceScheduleAuto')).toEqual(['call', 'spinning']);
  expect(waitKind('cudaDeviceScheduleBlockingSync')).toEqual(['call', 'asleep']);
});

test('a polling loop is one entry on the timeline', () => {
  const { timeline } = runMain(
    'wait<<<1, 1>>>(1); while (cudaStreamQuery(0) == cudaErrorNotReady) {}',
    HELPERS,
  );
  const polls = timeline.filter(({ name }) => name === 'cudaStreamQuery');
  expect(polls).toHaveLength(1);
  expect(polls[0].endNs - polls[0].startNs).toBeGreaterThan(1e6);
});

test('a call is linked to its work', () => {
  const { timeline, launches } = runMain('empty<<<1, 1>>>(); cudaDeviceSynchronize();', HELPERS);
  const linked = timeline.filter(({ work }) => work === launches[0].id);
  expect(linked.map(({ track, name }) => `${track}: ${name}`)).toEqual([
    'host: launch empty',
    'default stream: empty',
  ]);
});

test('the timeline of a long run stays small and covers all of it', () => {
  const { timeline } = runMain('int d; for (int i = 0; i < 100000; i++) cudaGetDevice(&d);');
  expect(timeline.length).toBeLessThan(25_000);
  expect(timeline.every((entry, index) => index === 0 || entry.startNs === timeline[index - 1].endNs)).toBe(
    true,
  );
});

test.each([
  [
    'a wait',
    'SHOW(cudaStreamSynchronize(a));',
    ['ErrorStreamCaptureUnsupported', 'ErrorStreamCaptureInvalidated'],
  ],
  [
    'the default stream',
    'SHOW(cudaMemsetAsync(d, 0, 4));',
    ['ErrorStreamCaptureImplicit', 'ErrorStreamCaptureInvalidated'],
  ],
  [
    'a fork that never joins',
    'cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, a); cudaStreamWaitEvent(b, e); empty<<<1, 1, 0, b>>>();',
    ['ErrorStreamCaptureUnjoined'],
  ],
])('a capture is spoilt by %s', (_, body, statuses) => {
  const capture = `cudaGraph_t graph; cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal); ${body} SHOW(cudaStreamEndCapture(a, &graph));`;
  expect(lines(runMain(STREAMS + capture, HELPERS).stdout)).toEqual(statuses);
});

test('child grids keep their order, and a tail launch comes last', () => {
  const { stdout } = runMain(
    'parent<<<1, 1>>>(); say<<<1, 1>>>(5); cudaDeviceSynchronize();',
    `__global__ void say(int n) { printf("%d", n); }
    __global__ void middle() { say<<<1, 1>>>(2); }
    __global__ void parent() {
      say<<<1, 1, 0, cudaStreamTailLaunch>>>(4);
      middle<<<1, 1>>>();
      say<<<1, 1>>>(3);
      printf("1");
    }`,
  );
  expect(stdout).toBe('12345');
});

test('a second process takes every other time slice', () => {
  const run = (secondProcess) =>
    runMain('wait<<<1, 1>>>(20); cudaDeviceSynchronize();', HELPERS, { secondProcess });
  const [alone, sharing] = [run(false), run(true)];
  expect(sharing.launches[0].durationNs / alone.launches[0].durationNs).toBeCloseTo(2.15, 0.5);
  expect(sharing.timeline.filter(({ track }) => track === 'second process').length).toBeGreaterThanOrEqual(9);
});

test('after a fault a callback hears of it, and a host function is dropped', () => {
  const { stdout } = runMain(
    `wait<<<1, 1>>>(1);
    set<<<1, 1>>>(nullptr, 1);
    cudaLaunchHostFunc(0, [](void *) { puts("ran"); }, 0);
    cudaStreamAddCallback(0, [](cudaStream_t, cudaError_t status, void *) { SHOW(status); }, 0, 0);
    cudaDeviceSynchronize();`,
    HELPERS,
  );
  expect(lines(stdout)).toEqual(['ErrorIllegalAddress']);
});

test('a kernel that waits on its own clock takes that long', () => {
  const kernel =
    '__global__ void spin() { long long start = clock64(); while (clock64() - start < 198000) {} }';
  const [{ durationNs }] = runMain('spin<<<1, 1>>>();', kernel).launches;
  expect(Math.round(durationNs / 10_000)).toBe(10);
});
