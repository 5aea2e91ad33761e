// Times the built command on programs that do almost nothing, so that start-up and compiling are all that counts.
// Figures are whole-process wall time. Usage: npm run bench:start -- [RUNS]

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { performance } from 'node:perf_hooks';
import process from 'node:process';

const root = join(import.meta.dirname, '..');
const command = join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.warpwalk);
const folder = join(import.meta.dirname, 'start-up');
const print = (...cells) => process.stdout.write(`| ${cells.join(' | ')} |\n`);

function report(label, args) {
  const times = Array.from({ length: Number(process.argv[2] ?? 11) }, () => {
    const start = performance.now();
    execFileSync(process.execPath, args);
    return performance.now() - start;
  }).sort((a, b) => a - b);
  print(label, ...[times[times.length >> 1], times[0]].map((ms) => `${ms.toFixed(0)} ms`));
}

print('Program', 'Median', 'Best');
print('---', '---', '---');
report('Node alone', ['--eval', '']);
for (const name of readdirSync(folder)) report(basename(name, '.cu'), [command, 'run', join(folder, name)]);
