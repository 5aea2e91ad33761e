// Usage: npm run fuzz -- [--target programs|ptx|links|lessons] [--minutes 20] [--seed 1] [--corpus FOLDER]
// [--output test-results/fuzz]
// Saves the first input behind each different failure.

import { mkdirSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { bundle } from '../../scripts/bundle.js';

const { values: options } = parseArgs({
  options: {
    minutes: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    target: { type: 'string', multiple: true },
    corpus: { type: 'string' },
    output: { type: 'string', default: 'test-results/fuzz' },
  },
});

const fuzzer = await import(pathToFileURL(await bundle(join(import.meta.dirname, 'fuzzer.ts'))));
const targets = options.target ?? (options.corpus ? ['programs'] : Object.keys(fuzzer.TARGETS));

function fuzz(name, minutes) {
  const target = fuzzer.TARGETS[name];
  const corpus = fuzzer.readCorpus(target, options.corpus);
  const deadline = Date.now() + minutes * 60_000;
  const first = Number(options.seed);
  const failures = new Set();
  let seed = first;
  for (; Date.now() < deadline; seed++) {
    const fuzzCase = fuzzer.makeCase(target, corpus, seed);
    const failure = fuzzer.runCase(target, fuzzCase);
    const kind = failure && (/^\s+at .*/m.exec(failure)?.[0] ?? failure);
    if (!kind || failures.has(kind)) continue;
    failures.add(kind);
    const path = join(options.output, `${name}-${seed}${extname(fuzzCase.name)}`);
    mkdirSync(options.output, { recursive: true });
    writeFileSync(path, fuzzCase.text);
    process.stdout.write(`${path}, from ${fuzzCase.name}: ${failure}\n\n`);
  }
  process.stdout.write(
    `${name}: seeds ${first} to ${seed - 1} on ${corpus.length} samples, ${failures.size} kinds of failure.\n`,
  );
  if (failures.size > 0) process.exitCode = 1;
}

for (const name of targets) fuzz(name, Number(options.minutes) / targets.length);
