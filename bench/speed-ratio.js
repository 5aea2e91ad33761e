// Times the built command beside `g++ -O2` on the same work, with every check on. Each program is also plain C++, with
// loops in place of its kernels. Figures are whole-process wall time, the best of two, and the outputs must match.
// Usage: npm run bench -- [FOLDER...]

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { performance } from 'node:perf_hooks';
import process from 'node:process';

const root = join(import.meta.dirname, '..');
const command = join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).bin.warpwalk);
const named = process.argv.slice(2);
const folders =
  named.length > 0 ? named : ['homework', 'shapes'].map((name) => join(import.meta.dirname, name));
const scratch = mkdtempSync(join(tmpdir(), 'warpwalk-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

const print = (...cells) => process.stdout.write(`| ${cells.join(' | ')} |\n`);

function time(program, args, runs = 2) {
  const results = Array.from({ length: runs }, () => {
    const start = performance.now();
    const output = execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 28 });
    return { output, ms: performance.now() - start };
  });
  return results.reduce((best, next) => (next.ms < best.ms ? next : best));
}

function ratioOf(file) {
  const binary = join(scratch, 'native');
  execFileSync('g++', ['-O2', '-std=c++17', '-x', 'c++', file, '-o', binary]);
  const native = time(binary, []);
  const ours = time(process.execPath, [command, 'run', file]);
  if (ours.output !== native.output) throw new Error(`${file} printed ${ours.output}, not ${native.output}`);
  const ratio = ours.ms / native.ms;
  print(
    basename(file, '.cu'),
    `${ours.ms.toFixed(0)} ms`,
    `${native.ms.toFixed(0)} ms`,
    `${ratio.toFixed(1)}x`,
  );
  return ratio;
}

print('Program', 'Warpwalk', 'Native', 'Ratio');
print('---', '---', '---', '---');
for (const folder of folders) {
  const files = readdirSync(folder).filter((name) => name.endsWith('.cu'));
  const ratios = files.map((name) => ratioOf(join(folder, name)));
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  print(`**${basename(folder)}: geometric mean**`, '', '', `**${mean.toFixed(1)}x**`);
}

const hello = join(scratch, 'hello.cu');
writeFileSync(
  hello,
  '#include <cstdio>\n__global__ void hello() { printf("hello\\n"); }\nint main() { hello<<<1, 4>>>(); cudaDeviceSynchronize(); }\n',
);
print('hello world', `${time(process.execPath, [command, 'run', hello], 5).ms.toFixed(0)} ms`, '', '');
