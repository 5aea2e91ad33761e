import { expect, test } from 'vitest';
import { System } from '../../src/runtime/system';
import { build, HELPERS, results, runMain, start } from './support';

const BUSY = `
#include <pthread.h>
${HELPERS}
__global__ void add(int *p) { atomicAdd(p, threadIdx.x); if (threadIdx.x == 0) printf("block %d\\n", blockIdx.x); }
int *d;
void *worker(void *) { add<<<2, 4, 0, cudaStreamPerThread>>>(d); cudaStreamSynchronize(cudaStreamPerThread); return 0; }
int main() {
  int h = 1;
  cudaMalloc(&d, 4);
  cudaMemcpyAsync(d, &h, 4, cudaMemcpyHostToDevice);
  pthread_t thread;
  pthread_create(&thread, 0, worker, 0);
  add<<<3, 40>>>(d);
  pthread_join(thread, 0);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  printf("%d at %f\\n", h, now());
  cudaFree(d);
}`;

function straightThrough(module) {
  const system = start(module);
  system.run();
  return system;
}

test.each(['stepLimit', 'instructionLimit'])('pausing at every %s does not change the run', (limit) => {
  const { module } = build(BUSY);
  const system = start(module);
  system.machine[limit] = 0;
  while (system.run() === 'paused') system.machine[limit]++;
  expect(results(system)).toEqual(results(straightThrough(module)));
});

test('a snapshot from any step replays to the same end', () => {
  const { module } = build(BUSY);
  const whole = straightThrough(module);
  for (let step = 0; step < whole.machine.state.step; step += 3) {
    const system = start(module);
    system.machine.stepLimit = step;
    system.run();
    const [machine, state] = [system.machine.snapshot(), structuredClone(system.state)];
    const lengths = system.journals.map(({ length }) => length);
    system.machine.stepLimit = Infinity;
    system.run();
    system.machine.restore(machine);
    system.state = state;
    system.journals.forEach((journal, index) => (journal.length = lengths[index]));
    system.run();
    expect(results(system)).toEqual(results(whole));
  }
});

test('the observer hears of calls and of what the GPU does, in order', () => {
  const body =
    'int h, *d; cudaMalloc(&d, 4); set<<<1, 1>>>(d, 1); cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);';
  const system = start(build(`${HELPERS} int main() { ${body} }`).module);
  const events = [];
  system.observer = (event) => events.push(event);
  system.run();
  const kinds = [
    'allocate',
    'call',
    'kernel-queued',
    'call',
    'call',
    'kernel-start',
    'kernel-end',
    'copy',
    'call-return',
  ];
  expect(events.map(({ kind }) => kind)).toEqual(kinds);
  expect(new Set(events.slice(4, 8).map(({ step }) => step)).size).toBe(4);
});

test('a read waits for input, and arguments reach main', () => {
  const { module } = build(
    'int main(int n, char **v) { int x; scanf("%d", &x); printf("%d %s %d", n, v[1], x); return 259; }',
  );
  const system = new System(module, { args: ['né'] });
  expect(system.run()).toBe('input');
  system.provideInput(new TextEncoder().encode('42\n'));
  expect(system.run()).toBe('ended');
  expect(results(system)).toMatchObject({ status: 'ok', exitCode: 3, stdout: '2 né 42' });
});

test('exit drains the queue', () => {
  expect(
    runMain('wait<<<1, 1>>>(1); empty<<<1, 1>>>();', HELPERS).launches.map(({ kernel }) => kernel),
  ).toEqual(['wait', 'empty']);
});

test('threads share work under a mutex and a condition', () => {
  const { stdout } = runMain(
    `pthread_t threads[3];
    for (pthread_t &t : threads) pthread_create(&t, 0, count, 0);
    pthread_mutex_lock(&lock);
    while (done < 3) pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
    void *result;
    for (pthread_t t : threads) pthread_join(t, &result);
    printf("%d %ld", total, (long)result);`,
    `#include <pthread.h>
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
    int total, done;
    void *count(void *) {
      for (int i = 0; i < 50; i++) {
        pthread_mutex_lock(&lock);
        int seen = total;
        sched_yield();
        total = seen + 1;
        if (i == 49) done++;
        pthread_cond_signal(&changed);
        pthread_mutex_unlock(&lock);
      }
      return (void *)9;
    }`,
  );
  expect(stdout).toBe('150 9');
});

test('a thread that waits for itself is a deadlock', () => {
  const body =
    'pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; pthread_mutex_lock(&m); pthread_mutex_lock(&m);';
  expect(runMain(body, '#include <pthread.h>')).toMatchObject({ status: 'deadlock', findings: ['deadlock'] });
});

test('the toy GPU holds eight blocks, so a ninth that they wait for never starts', () => {
  const kernel = `__device__ int arrived;
    __global__ void meet() { atomicAdd(&arrived, 1); while (*(volatile int *)&arrived < gridDim.x) {} }`;
  const status = (blocks) =>
    runMain(`meet<<<${blocks}, 1>>>(); cudaDeviceSynchronize();`, kernel, { gpu: 'toy' }).status;
  expect([status(8), status(9)]).toEqual(['ok', 'deadlock']);
});

test('a thread cannot use the context while another is still making it', () => {
  const { timeline, launches } = runMain(
    'pthread_t a, b; pthread_create(&a, 0, work, 0); pthread_create(&b, 0, work, 0); pthread_join(a, 0); pthread_join(b, 0);',
    '#include <pthread.h>\n__global__ void empty() {}\nvoid *work(void *) { empty<<<1, 1>>>(); cudaDeviceSynchronize(); return 0; }',
  );
  const made = timeline.find(({ name }) => name === 'create a context');
  expect(launches).toHaveLength(2);
  for (const { startNs } of launches) expect(startNs).toBeGreaterThan(made.endNs);
  const waited = timeline.find(({ name }) => name === 'wait for set-up');
  expect(waited.endNs).toBeGreaterThanOrEqual(made.endNs);
});
