import { expect, test } from 'vitest';
import { makeCase, readCorpus, runCase, TARGETS } from './fuzzer';

test.each([
  ['programs', 150],
  ['ptx', 20],
  ['links', 30],
  ['lessons', 30],
])('damaged %s give messages, never an exception or a hang', { timeout: 120_000 }, (name, cases) => {
  const target = TARGETS[name];
  const corpus = readCorpus(target);
  const seeds = Array.from({ length: cases }, (_, index) => index + 1);
  const outcomes = seeds.map((seed) => ({ seed, failure: runCase(target, makeCase(target, corpus, seed)) }));
  expect(outcomes.filter(({ failure }) => failure)).toEqual([]);
});
