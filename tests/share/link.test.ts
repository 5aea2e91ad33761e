import { pbkdf2Sync } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createProject, decodeRoute, encodeRoute, isLink, LinkError } from '../../src/share';
import { MAX_PROJECT_BYTES } from '../../src/share/link-data';
import { FIXTURE_PROJECT } from './fixtures/project';
import { LESSON_ROUTE, PROGRAM_ROUTE } from './fixtures/routes';

const fixture = (name) => readFileSync(new URL(`fixtures/link-${name}.txt`, import.meta.url), 'utf8').trim();
const FIXTURE = fixture('v1');
const STORED = [
  [FIXTURE, { kind: 'program', project: FIXTURE_PROJECT }],
  [fixture('p2'), PROGRAM_ROUTE],
  [fixture('l1').split('/')[0], { ...LESSON_ROUTE, stage: undefined }],
] as const;
const encodeLink = (project) => encodeRoute({ kind: 'program', project });
const decodeLink = (link) => decodeRoute(link).then((route) => route.kind === 'program' && route.project);
const linkOf = (text) => `#p1.${deflateSync(text).toString('base64url')}`;

test('a version 1 link still opens', async () => {
  expect(await decodeLink(FIXTURE)).toEqual(FIXTURE_PROJECT);
});

test('links of the formats with a dictionary still open', async () => {
  expect(await decodeRoute(fixture('p2'))).toEqual(PROGRAM_ROUTE);
  expect(await decodeRoute(fixture('l1'))).toEqual(LESSON_ROUTE);
});

test.each([
  ['#lesson/warps', { kind: 'lesson', id: 'warps' }],
  ['#lesson/a%2Fb/two%20words', { kind: 'lesson', id: 'a/b', stage: 'two words' }],
  ['#course/glossary', { kind: 'course', page: 'glossary' }],
  [
    '#course?from=https%3A%2F%2Fexample.edu%2Fc.yaml%3Fv%3D1',
    { kind: 'course', course: 'https://example.edu/c.yaml?v=1' },
  ],
] as const)('%s is a short link', async (fragment, route) => {
  expect(isLink(fragment)).toBe(true);
  expect(await decodeRoute(fragment)).toEqual(route);
  expect(await encodeRoute(route)).toBe(fragment);
});

test('a place that this release does not know is dropped, and the program opens', async () => {
  const link = await encodeRoute({ ...PROGRAM_ROUTE, at: JSON.parse('{"view":"hologram"}') });
  expect(await decodeRoute(link)).toEqual({ ...PROGRAM_ROUTE, at: undefined });
});

test('a large file survives', async () => {
  const text = fc.sample(fc.lorem({ maxCount: 40 }), { seed: 1, numRuns: 3000 }).join('\n');
  const project = createProject('T', [{ name: 'a.cu', text }], 'toy');
  expect(await decodeLink(await encodeLink(project))).toEqual(project);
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

test('100 lines of real coursework fit in 2,000 characters, with the address and a place', async () => {
  const folder = 'tests/conformance/run/coursework';
  const programs = readdirSync(folder)
    .filter((name) => name.endsWith('.cu'))
    .map((name) => readFileSync(`${folder}/${name}`, 'utf8').split('\n'))
    .filter((lines) => lines.length > 90);
  expect(programs.length).toBeGreaterThan(10);
  for (const lines of programs) {
    const project = createProject(
      'Homework',
      [{ name: 'main.cu', text: lines.slice(0, 100).join('\n') }],
      'h100',
    );
    const link = await encodeRoute({
      kind: 'program',
      project,
      at: { ...PROGRAM_ROUTE.at, selection: { lane: 5 } },
    });
    expect(`https://example.edu/warpwalk/${link}`.length).toBeLessThan(2000);
  }
});

test('other fragments are not links', () => {
  expect(['', '#', '#problems', FIXTURE].map(isLink)).toEqual([false, false, false, true]);
});

describe('a bad link', () => {
  // The longest is unpacked by the same code as the others.
  const stride = (link) => (link.startsWith('#p2') ? 7 : 1);

  test.each(STORED)('is refused wherever it was cut (%#)', async (link) => {
    for (let length = 3; length < link.length; length += stride(link)) {
      await expect(decodeRoute(link.slice(0, length))).rejects.toThrow('damaged or was cut short');
    }
  });

  test.each(STORED)('never opens anything else after one character changes (%#)', async (link, route) => {
    for (let at = 4; at < link.length; at += stride(link)) {
      const changed = link.slice(0, at) + (link[at] === 'A' ? 'B' : 'A') + link.slice(at + 1);
      const result = await decodeRoute(changed).catch((error) => error);
      if (!(result instanceof LinkError)) expect(result).toEqual(route);
    }
  });

  test.each(['#lesson', '#lesson/%E0', '#course?from=file:///c.yaml'])(
    'such as %s is refused',
    async (link) => {
      await expect(decodeRoute(link)).rejects.toThrow('damaged');
    },
  );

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

test('nor does one whose address a browser would drop', async () => {
  const bytes = pbkdf2Sync('a', 'b', 1, 800_000, 'sha512');
  const project = {
    ...createProject('T', [{ name: 'a.cu', text: '' }], 'toy'),
    inputFiles: [{ name: 'noise', bytes }],
  };
  await expect(encodeLink(project)).rejects.toThrow('too large for a link');
});
