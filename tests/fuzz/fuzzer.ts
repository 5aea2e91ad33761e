// Damages programs, PTX, links and lessons, and reports any that Warpwalk cannot take.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { headerLibrary } from '../../src/headers';
import { seeded } from './mutate';

export { TARGETS } from './targets';

/** Far beyond any honest compile, even on a busy machine. */
const HANG_MS = 20_000;
/** Of one program, so that its headers are read once. */
const CASES_IN_A_ROW = 10;

export function readCorpus({ corpus, names, holding = /^/ }, folder = corpus) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => names.test(name))
    .sort()
    .map((name) => ({ name, text: readFileSync(join(folder, name), 'utf8') }))
    .filter(({ text }) => text.match(holding));
}

/** The same seed and corpus give the same case. */
export function makeCase({ damage }, corpus, seed) {
  const sample = corpus[seeded(Math.floor(seed / CASES_IN_A_ROW))(corpus.length)];
  return { name: sample.name, ...damage(sample, seeded(seed)) };
}

let headers = { ...headerLibrary };

/** What went wrong, if anything did. */
export function runCase({ exercise }, fuzzCase) {
  try {
    return runInNewContext('run()', { run: () => exercise(fuzzCase, headers) }, { timeout: HANG_MS });
  } catch (thrown) {
    // A new object drops whatever was cached when the work was cut short.
    headers = { ...headerLibrary };
    return thrown.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'a hang' : thrown.stack;
  }
}
