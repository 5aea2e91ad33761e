import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nextSaved, readSaved } from '../../src/share';
import { FIXTURE_PROJECT } from './fixtures/project';

const FIXTURE = JSON.parse(
  readFileSync(new URL('fixtures/saved-v1.json', import.meta.url), 'utf8'),
  (key, value) => (key === 'bytes' ? new Uint8Array(value) : value),
);

test('a version 1 record still opens', () => {
  expect(readSaved(FIXTURE)).toEqual({
    version: 1,
    revision: 3,
    savedAt: 1798200000000,
    project: FIXTURE_PROJECT,
  });
});

test('a save reads back, one revision on', () => {
  const first = nextSaved(undefined, 0, FIXTURE_PROJECT, 5);
  const second = nextSaved(first, 1, { ...FIXTURE_PROJECT, args: 'x' }, 6);
  expect(readSaved(structuredClone(second))).toMatchObject({
    revision: 2,
    savedAt: 6,
    project: { args: 'x' },
  });
});

test('a save never replaces work that this tab has not seen', () => {
  expect(nextSaved(FIXTURE, 2, FIXTURE_PROJECT, 0)).toBeNull();
});

test('a damaged or newer record is neither read nor replaced', () => {
  for (const record of [{ ...FIXTURE, version: 2 }, { ...FIXTURE, project: {} }, 'text', null]) {
    expect(readSaved(record)).toBeNull();
    expect(nextSaved(record, 3, FIXTURE_PROJECT, 0)).toBeNull();
  }
});
