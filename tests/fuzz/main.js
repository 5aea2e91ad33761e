// Usage: npm run fuzz -- [--minutes 20] [--seed 1] [--corpus tests/conformance] [--output test-results/fuzz]
// Saves the first program behind each different failure.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { bundle } from '../../scripts/bundle.js';

const { values: options } = parseArgs({
  options: {
    minutes: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    corpus: { type: 'string', default: 'tests/conformance' },
    output: { type: 'string', default: 'test-results/fuzz' },
  },
});

const fuzzer = await import(pathToFileURL(await bundle(join(import.meta.dirname, 'fuzzer.ts'))));
const corpus = fuzzer.readCorpus(options.corpus);
const deadline = Date.now() + Number(options.minutes) * 60_000;
const first = Number(options.seed);
const failures = new Set();

let seed = first;
for (; Date.now() < deadline; seed++) {
  const fuzzCase = fuzzer.makeCase(corpus, seed);
  const failure = fuzzer.runCase(fuzzCase);
  const kind = failure && (/^\s+at .*/m.exec(failure)?.[0] ?? failure);
  if (!kind || failures.has(kind)) continue;
  failures.add(kind);
  const path = join(options.output, `seed-${seed}.cu`);
  mkdirSync(options.output, { recursive: true });
  writeFileSync(path, fuzzCase.text);
  process.stdout.write(`${path}, from ${fuzzCase.name}: ${failure}\n\n`);
}

process.stdout.write(
  `Seeds ${first} to ${seed - 1} on ${corpus.length} programs: ${failures.size} kinds of failure.\n`,
);
process.exitCode = failures.size > 0 ? 1 : 0;
