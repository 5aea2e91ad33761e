import { describe, expect, test } from 'vitest';
import { PROFILES } from '../../src/machine/profiles';
import { occupancy } from '../../src/machine/profiles/occupancy';
import errors from './h100/errors.json';
import measured from './h100/measured.json';
import rows from './h100/occupancy.json';
import { HELPERS, lines, numbers, runMain } from './support';

function expectWithin(factor, modelled, real) {
  expect(modelled).toBeGreaterThan(real / factor);
  expect(modelled).toBeLessThan(real * factor);
}

test('occupancy agrees with every recorded row', () => {
  const modelled = rows.map(
    ({ blockSize, registers, sharedBytes }) =>
      occupancy(PROFILES.h100.limits, { threads: blockSize, registersPerThread: registers, sharedBytes })
        .blocksPerSm,
  );
  expect(modelled).toEqual(rows.map(({ blocksPerSm }) => blocksPerSm));
});

test('every error has its code, name and text', () => {
  const { stdout } = runMain(`
    cudaError_t all[] = {${errors.map(({ name }) => name)}, (cudaError_t)998};
    for (cudaError_t e : all) printf("%d %s %s\\n", e, cudaGetErrorName(e), cudaGetErrorString(e));`);
  const unknown = measured.unknownErrorCodeText;
  expect(lines(stdout)).toEqual([
    ...errors.map((e) => `${e.code} ${e.name} ${e.string}`),
    `998 ${unknown} ${unknown}`,
  ]);
});

test('every property and attribute is that of the card', () => {
  const { name, ...properties } = measured.properties;
  const fields = Object.entries(properties).flatMap(([field, value]) =>
    Array.isArray(value) ? value.map((each, index) => [`${field}[${index}]`, each]) : [[field, value]],
  );
  const { stdout } = runMain(`
    cudaDeviceProp p;
    cudaGetDeviceProperties(&p, 0);
    printf("%s\\n", p.name);
    ${fields.map(([field]) => `printf("${field} %ld\\n", (long)p.${field});`).join('\n')}
    int value;
    ${Object.keys(measured.attributes)
      .map((key) => `cudaDeviceGetAttribute(&value, ${key}, 0); printf("${key} %d\\n", value);`)
      .join('\n')}`);
  expect(lines(stdout)).toEqual([
    name,
    ...[...fields, ...Object.entries(measured.attributes)].map((pair) => pair.join(' ')),
  ]);
});

test('launches, events and waits cost what they did on the card', () => {
  const { stdout } = runMain(
    `
    #define TIME(code) { cudaDeviceSynchronize(); double before = now(); code; printf("%f\\n", now() - before); }
    int count;
    double first = now();
    cudaGetDeviceCount(&count);
    double second = now();
    cudaFree(0);
    printf("%f %f\\n", second - first, now() - second);
    cudaEvent_t a, b;
    cudaEventCreate(&a);
    cudaEventCreate(&b);
    TIME((empty<<<1, 1>>>()))
    TIME((empty<<<1, 1>>>()))
    TIME((empty<<<1, 1>>>(), cudaDeviceSynchronize()))
    TIME(cudaEventRecord(a))
    TIME(cudaEventRecord(a); cudaEventSynchronize(a))
    wait<<<1, 1>>>(1);
    cudaEventRecord(a);
    empty<<<1, 1>>>();
    cudaEventRecord(b);
    cudaEventSynchronize(b);
    float ms;
    cudaEventElapsedTime(&ms, a, b);
    printf("%f\\n", ms * 1000);`,
    HELPERS,
  );
  const { startup, launch, event } = measured;
  const real = [
    startup.driverInitUs,
    startup.contextCreationUs,
    startup.firstLaunchUs,
    launch.hostCallIdleUs,
    launch.roundTripUs,
    event.recordHostUs,
    event.recordAndSynchronizeUs,
    launch.emptyKernelBetweenEventsUs,
  ];
  expect(numbers(stdout)).toHaveLength(real.length);
  numbers(stdout).forEach((modelled, index) => expectWithin(1.15, modelled, real[index]));
});

describe('a copy takes about as long as it did on the card', () => {
  const sizes = measured.copy.bytes.filter((bytes) => bytes <= 2 ** 24);
  test.each([
    ['pageableH2D', 'cudaMemcpy(d, pageable, n, cudaMemcpyHostToDevice)'],
    ['pageableD2H', 'cudaMemcpy(pageable, d, n, cudaMemcpyDeviceToHost)'],
    ['pinnedH2D', 'cudaMemcpy(d, pinned, n, cudaMemcpyHostToDevice)'],
    ['pinnedD2H', 'cudaMemcpy(pinned, d, n, cudaMemcpyDeviceToHost)'],
    ['pageableH2DAsync', 'cudaMemcpyAsync(d, pageable, n, cudaMemcpyHostToDevice)'],
    ['pinnedD2HAsync', 'cudaMemcpyAsync(pinned, d, n, cudaMemcpyDeviceToHost)'],
    ['D2D', 'cudaMemcpy(d, other, n, cudaMemcpyDeviceToDevice)'],
    ['memset', 'cudaMemset(d, 0, n)'],
  ])('%s', (kind, call) => {
    const { stdout } = runMain(
      `
      char *pageable = (char *)malloc(1 << 24), *pinned, *d, *other;
      cudaMallocHost(&pinned, 1 << 24);
      cudaMalloc(&d, 1 << 24);
      cudaMalloc(&other, 1 << 24);
      for (size_t n : {${sizes}}) {
        double before = now();
        ${call};
        cudaDeviceSynchronize();
        printf("%f\\n", now() - before);
      }`,
      HELPERS,
    );
    expect(numbers(stdout)).toHaveLength(sizes.length);
    numbers(stdout).forEach((modelled, index) =>
      expectWithin(1.6, modelled, measured.copy[kind].completeUs[index]),
    );
  });
});

test.each([
  ['cudaMemcpy(d, pageable, 1, cudaMemcpyHostToDevice)', true],
  ['cudaMemcpy(pinned, d, 1, cudaMemcpyDeviceToHost)', true],
  ['cudaMemcpyAsync(d, pageable, 2 << 20, cudaMemcpyHostToDevice)', false],
  ['cudaMemcpyAsync(d, pageable, (2 << 20) + 1, cudaMemcpyHostToDevice)', true],
  ['cudaMemcpyAsync(pageable, d, 1, cudaMemcpyDeviceToHost)', true],
  ['cudaMemcpyAsync(pinned, d, 1, cudaMemcpyDeviceToHost)', false],
  ['cudaMemcpy(d, d + 8, 8, cudaMemcpyDeviceToDevice)', false],
  ['cudaMemset(d, 0, 8)', false],
  ['cudaMalloc(&d, 8)', false],
  ['cudaMallocHost(&pinned, 8)', false],
  ['cudaFree(d)', true],
  ['cudaFreeHost(pinned)', true],
  ['cudaMemcpyToSymbol(symbol, pageable, 4)', true],
])('%s waits for an earlier kernel: %s', (call, waits) => {
  const { stdout } = runMain(
    `
    char *pageable = (char *)malloc(4 << 20), *pinned, *d;
    cudaMallocHost(&pinned, 8);
    cudaMalloc(&d, 4 << 20);
    wait<<<1, 1>>>(20);
    double before = now();
    ${call};
    printf("%d", now() - before > 10000);`,
    `${HELPERS} __device__ int symbol;`,
  );
  expect(stdout).toBe(waits ? '1' : '0');
});

test('the host blocks once the launch queue is full', () => {
  const { stdout } = runMain(
    `
    wait<<<1, 1>>>(200);
    int queued = 0;
    for (double before = now(); now() - before < 100000; queued++) empty<<<1, 1>>>();
    printf("%d", queued);`,
    HELPERS,
  );
  expect(Number(stdout)).toBe(measured.queueDepth.defaultStream[0]);
});

test.each([
  [['sm_80'], 'ErrorNoKernelImageForDevice', false],
  [['sm_100', 'compute_100'], 'ErrorNoKernelImageForDevice', false],
  [['sm_80', 'compute_80'], 'Success', true],
  [['sm_90'], 'Success', false],
])('a program built for %j launches with %s', (codes, status, compiles) => {
  const { stdout, timeline } = runMain(
    'empty<<<1, 1>>>(); SHOW(cudaGetLastError()); SHOW(cudaDeviceSynchronize());',
    HELPERS,
    { codes },
  );
  expect(lines(stdout)).toEqual([status, 'Success']);
  expect(timeline.some(({ name }) => name === 'compile the PTX')).toBe(compiles);
});
