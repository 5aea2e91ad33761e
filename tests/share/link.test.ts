import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createProject, decodeLink, encodeLink, isLink, LinkError } from '../../src/share';
import { MAX_PROJECT_BYTES } from '../../src/share/link-data';
import { FIXTURE_PROJECT } from './fixtures/project';

const FIXTURE = readFileSync(new URL('fixtures/link-v1.txt', import.meta.url), 'utf8').trim();
const linkOf = (text) => `#p1.${deflateSync(text).toString('base64url')}`;

test('a version 1 link still opens', async () => {
  expect(await decodeLink(FIXTURE)).toEqual(FIXTURE_PROJECT);
});

test('any text and bytes survive a link, which needs no escaping', async () => {
  const text = fc.string({ unit: 'binary' });
  const property = fc.asyncProperty(text, text, fc.uint8Array(), async (source, stdin, bytes) => {
    const project = {
      ...createProject('T', [{ name: 'a.cu', text: source }], 'toy'),
      stdin,
      inputFiles: [{ name: 'data', bytes }],
    };
    const link = await encodeLink(project);
    expect(link).toMatch(/^#p2\.[\w-]+$/);
    expect(await decodeLink(link)).toEqual(project);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a 100-line program fits in 2,000 characters', async () => {
  const text = ['matmul', 'reduce', 'hello']
    .map((name) => readFileSync(`src/ui/examples/${name}.cu`, 'utf8'))
    .join('');
  expect(text.split('\n').length).toBeGreaterThan(100);
  expect((await encodeLink(createProject('T', [{ name: 'a.cu', text }], 'toy'))).length).toBeLessThan(2000);
});

test('other fragments are not links', () => {
  expect(['', '#', '#problems', FIXTURE].map(isLink)).toEqual([false, false, false, true]);
});

describe('a bad link', () => {
  test('is refused wherever it was cut', async () => {
    for (let length = 3; length < FIXTURE.length; length++) {
      await expect(decodeLink(FIXTURE.slice(0, length))).rejects.toThrow('damaged or was cut short');
    }
  });

  test('never opens a different program after one character changes', async () => {
    for (let at = 4; at < FIXTURE.length; at++) {
      const changed = FIXTURE.slice(0, at) + (FIXTURE[at] === 'A' ? 'B' : 'A') + FIXTURE.slice(at + 1);
      const result = await decodeLink(changed).catch((error) => error);
      if (!(result instanceof LinkError)) expect(result).toEqual(FIXTURE_PROJECT);
    }
  });

  test('is refused when it holds no project', async () => {
    const valid = { ...FIXTURE_PROJECT, inputFiles: [] };
    const twice = [valid.files[0], valid.files[0]];
    for (const value of [null, { ...valid, files: [] }, { ...valid, files: twice }, { ...valid, gpu: 'x' }]) {
      await expect(decodeLink(linkOf(JSON.stringify(value)))).rejects.toThrow('damaged');
    }
  });

  test('says when it is from a newer release', async () => {
    await expect(decodeLink('#p3.abc')).rejects.toThrow('newer Warpwalk');
  });

  test('stops inflating at the limit', async () => {
    await expect(decodeLink(linkOf(' '.repeat(MAX_PROJECT_BYTES * 10)))).rejects.toThrow(
      'more than the 4 MB',
    );
  });
});

test('a project that could not be opened gets no link', async () => {
  const project = createProject('T', [{ name: 'a.cu', text: ' '.repeat(MAX_PROJECT_BYTES) }], 'toy');
  await expect(encodeLink(project)).rejects.toThrow('too large for a link');
});
