// Measures how often the maths library gives the same bits as this machine's glibc. Needs g++.
// Usage: node bench/maths-agreement.js [SAMPLES]

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { argv, stdout } from 'node:process';
import { runnerImport } from 'vite';

const SAMPLES = Number(argv[2] ?? 100_000);

/** The ranges from which each argument is drawn, uniformly. */
// prettier-ignore
const RANGES = {
  exp: [[-80, 80]], exp2: [[-100, 100]], exp10: [[-30, 30]], expm1: [[-3, 3]],
  log: [[0, 100]], log2: [[0, 100]], log10: [[0, 100]], log1p: [[-1, 3]],
  pow: [[0, 100], [-15, 15]], cbrt: [[-1000, 1000]], hypot: [[-100, 100], [-100, 100]],
  sin: [[-100, 100]], cos: [[-100, 100]], tan: [[-100, 100]],
  asin: [[-1, 1]], acos: [[-1, 1]], atan: [[-10, 10]], atan2: [[-10, 10], [-10, 10]],
  sinh: [[-10, 10]], cosh: [[-10, 10]], tanh: [[-5, 5]], asinh: [[-10, 10]], acosh: [[1, 20]], atanh: [[-1, 1]],
  erf: [[-4, 4]], erfc: [[-2, 9]], lgamma: [[0, 50]], tgamma: [[-10, 30]],
};

/** Writes rows of four doubles: two arguments, glibc's result, and its `long double` result rounded. */
function samplingLoop(name, ranges, type) {
  const draws = [0, 1].map((i) =>
    ranges[i] ? `${ranges[i][0]} + drand48() * ${ranges[i][1] - ranges[i][0]}` : '0',
  );
  const args = ['x', 'y'].slice(0, ranges.length).join();
  return `for (int i = 0; i < ${SAMPLES}; i++) {
    ${type} x = ${draws[0]}, y = ${draws[1]};
    double row[] = {x, y, ${name}${type === 'float' ? 'f' : ''}(${args}), (${type})${name}l(${args})};
    fwrite(row, sizeof row, 1, stdout);
  }`;
}

function sampleGlibc() {
  const loops = Object.entries(RANGES).flatMap(([name, ranges]) =>
    ['double', 'float'].map((type) => samplingLoop(name, ranges, type)),
  );
  const folder = mkdtempSync(join(tmpdir(), 'maths-agreement-'));
  try {
    const includes = ['math', 'stdio', 'stdlib'].map((header) => `#include <${header}.h>\n`).join('');
    writeFileSync(join(folder, 'sample.cpp'), `${includes}int main() {\n${loops.join('\n')}\n}\n`);
    execFileSync('g++', ['sample.cpp', '-o', 'sample'], { cwd: folder });
    return new Float64Array(
      new Uint8Array(execFileSync(join(folder, 'sample'), { maxBuffer: Infinity })).buffer,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const { mathNatives } = (await runnerImport('./src/runtime/math/index.ts', { configFile: false })).module;
const rows = sampleGlibc();
let at = 0;

function agreement(name, round) {
  let [same, sameAsExtended] = [0, 0];
  for (let i = 0; i < SAMPLES; i++, at += 4) {
    const ours = round(mathNatives[name].pure(rows[at], rows[at + 1]));
    if (ours === rows[at + 2]) same++;
    if (ours === rows[at + 3]) sameAsExtended++;
  }
  return [same, sameAsExtended].map((count) => ((100 * count) / SAMPLES).toFixed(2).padStart(10)).join('');
}

stdout.write('% the same    double   rounded     float   rounded\n');
for (const name of Object.keys(RANGES)) {
  stdout.write(`${name.padEnd(10)}${agreement(name, Number)}${agreement(name + 'f', Math.fround)}\n`);
}
