import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { makeCase, readCorpus, runCase } from './fuzzer';

const corpus = readCorpus(fileURLToPath(new URL('../conformance', import.meta.url)));

test('damaged programs give diagnostics, never an exception or a hang', { timeout: 120_000 }, () => {
  const seeds = Array.from({ length: 150 }, (_, index) => index + 1);
  const outcomes = seeds.map((seed) => ({ seed, failure: runCase(makeCase(corpus, seed)) }));
  expect(outcomes.filter(({ failure }) => failure)).toEqual([]);
});
