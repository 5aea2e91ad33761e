// Times the compiler on a 200-line program with <iostream> and <vector>, bundled as it is for release.
// Usage: npm run bench:compile -- [PROCESSES] [wall | cpu]
// `cpu`, on Linux only, counts the compiling thread's own time, for a machine that is busy with other work.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import process from 'node:process';
import { bundle } from '../scripts/bundle.js';
import { headerDigests } from '../scripts/header-digests.js';

const MEASURES = [
  { key: 'cold', label: 'first compile in a new process', target: 500 },
  { key: 'valid', label: 'after a keystroke, through to IR', target: 100 },
  { key: 'halfTyped', label: 'after a keystroke that leaves an error', target: 100 },
];

const sample = await bundle(join(import.meta.dirname, 'compile/sample.ts'), [headerDigests()]);
const samples = Array.from({ length: Number(process.argv[2] ?? 7) }, () =>
  JSON.parse(execFileSync(process.execPath, [sample, process.argv[3] ?? 'wall'], { encoding: 'utf8' })),
);

for (const { key, label, target } of MEASURES) {
  const times = samples.flatMap((each) => each[key].map(({ ms }) => ms)).sort((a, b) => a - b);
  const [best, median, high] = [0, 0.5, 0.9].map((share) =>
    times[Math.floor(times.length * share)].toFixed(0),
  );
  process.stdout.write(`${label}: median ${median} ms (best ${best}, 90% under ${high}; target ${target})\n`);
}
