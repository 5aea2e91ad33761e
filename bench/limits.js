// Usage: npm run build && npm run bench:limits
// How time and memory grow at ten times the usual size, and how soon each limit refuses, under a 1 GB heap.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { strToU8, zipSync } from 'fflate';
import { bundle } from '../scripts/bundle.js';

const COMMAND = path.resolve(process.argv[2] ?? 'dist/cli/warpwalk.js');
const REFUSAL_SECONDS = 20;
/** Twice the job's own growth leaves room for noise. Anything quadratic is far beyond it. */
const MOST_GROWTH = 20;
const MEASURE = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

const { SLOW_TO_REACH, TOO_MUCH } = await import(pathToFileURL(await bundle('tests/files/too-much.ts')));
const cwd = mkdtempSync(path.join(tmpdir(), 'warpwalk-'));
process.on('exit', () => rmSync(cwd, { recursive: true }));

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const main = (body) => `\n#include <cstdio>\nint main() {\n${body}\n}\n`;
const KERNEL =
  '__global__ void scale(float *a, int n) { int i = blockIdx.x * 256 + threadIdx.x; if (i < n) a[i] += i; }\n';
const onArray = (n, launches) =>
  KERNEL +
  main(`float *a; cudaMalloc(&a, ${n} * 4L); cudaMemset(a, 0, ${n} * 4L);
    for (int i = 0; i < ${launches}; i++) scale<<<(${n} + 255) / 256, 256>>>(a, ${n});
    cudaFree(a);`);

/** Each has the usual size, and makes the job of a given size. */
const JOBS = {
  'lines of source': [
    2000,
    (n) => ({
      source:
        lines(n, (i) => `int f${i}(int x) { return x < ${i} ? x * 3 : x - 1; }`) +
        main(lines(n, (i) => `f${i}(1);`)),
    }),
  ],
  threads: [2 ** 21, (n) => ({ source: onArray(n, 1) })],
  launches: [5000, (n) => ({ source: onArray(32, n) })],
  allocations: [100_000, (n) => ({ source: main(`for (int i = 0; i < ${n}; i++) *(int *)malloc(16) = i;`) })],
  'lines of output': [
    100_000,
    (n) => ({ source: main(`for (int i = 0; i < ${n}; i++) printf("%d\\n", i);`) }),
  ],
  'numbers of input': [
    100_000,
    (n) => ({ source: main('for (int x; scanf("%d", &x) == 1;);'), input: '12345\n'.repeat(n) }),
  ],
  'files in a zip': [
    500,
    (n) => {
      const others = Array.from({ length: n }, (_, i) => [
        `${i % 20}/f${i}.cu`,
        strToU8(lines(30, (j) => `int f${i}_${j}() { return ${j}; }`)),
      ]);
      return {
        name: 'a.zip',
        source: zipSync({ 'main.cu': strToU8(main('')), ...Object.fromEntries(others) }),
      };
    },
  ],
};

function measure({ name = 'a.cu', source, input = '' }) {
  writeFileSync(path.join(cwd, name), source);
  const args = ['--max-old-space-size=1024', '--import', MEASURE, COMMAND, 'run', '--json', name];
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  return {
    status: JSON.parse(stdout).status,
    seconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: maxRSS / 1024,
  };
}

function report(what, holds, text) {
  process.stdout.write(`${what.padEnd(18)} ${text}${holds ? '' : '  FAILED'}\n`);
  if (!holds) process.exitCode = 1;
}

const cost = ({ seconds, megabytes }) =>
  `${seconds.toFixed(1).padStart(5)} s ${megabytes.toFixed(0).padStart(5)} MB`;

report('an empty program', true, cost(measure({ source: main('') })));
for (const [what, [usual, job]] of Object.entries(JOBS)) {
  const [small, large] = [measure(job(usual)), measure(job(usual * 10))];
  const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
  const holds = large.status === 'ok' && Math.max(time, memory) <= MOST_GROWTH;
  report(
    what,
    holds,
    `${cost(small)} for ${usual}, and ten times as many: time × ${time.toFixed(1)}, memory × ${memory.toFixed(1)}`,
  );
}
for (const [what, [source, status]] of Object.entries({ ...TOO_MUCH, ...SLOW_TO_REACH })) {
  const result = measure({ source });
  report(
    what,
    result.status === status && result.seconds <= REFUSAL_SECONDS,
    `${cost(result)} to ${result.status}`,
  );
}
