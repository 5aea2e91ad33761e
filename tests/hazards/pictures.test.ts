import { expect, test } from 'vitest';
import { diffOf } from '../../src/ui/views/hazard/fix-diff';
import { layoutPicture, NARROWEST } from '../../src/ui/views/hazard/layout';
import { applied, CASES, hazardsOf, sourceOf } from './support';

const FAMILIES = {
  'shared-race': 'race',
  'global-race': 'race',
  'out-of-bounds': 'bounds',
  misaligned: 'bounds',
  'host-pointer-on-device': 'bus',
  'device-pointer-on-host': 'bus',
  'divergent-barrier': 'gates',
  deadlock: 'gates',
  'bad-warp-mask': 'mask',
  'missing-sync': 'queue',
  'api-error': 'queue',
  'use-after-free': 'lifetime',
  'invalid-free': 'lifetime',
  leak: 'lifetime',
  'uninitialized-read': 'lifetime',
};

function expectInside({ marks, height }, width) {
  expect(JSON.stringify(marks)).not.toMatch(/NaN|undefined|null[,}]|Infinity|`/);
  for (const { at, box = { ...at, width: 0, height: 0 } } of marks.filter(({ shape }) => shape !== 'path')) {
    expect(
      Math.min(box.x, box.y, box.width, width - box.x - box.width, height - box.y - box.height),
    ).toBeGreaterThan(-0.01);
  }
}

test.each(CASES)(
  '%s has a picture, words, and no fix that fails',
  (name) => {
    const source = sourceOf(name);
    const hazards = hazardsOf(source);
    expect(hazards).not.toEqual([]);
    for (const { kind, title, why, onRealGpu, picture, fix } of hazards) {
      expect(picture.family).toBe(FAMILIES[kind]);
      for (const words of [title, why.heading, why.text, onRealGpu])
        expect(words).toMatch(/^(?!.*undefined`)\S+ \S+ /);
      for (const width of [NARROWEST, 900]) expectInside(layoutPicture(picture, width), width);
      if (fix) expect(hazardsOf(applied(source, fix)).length).toBeLessThan(hazards.length);
    }
  },
  60_000,
);

test('a race names both threads, the cell and the barrier that they have passed', () => {
  const [{ picture, why }] = hazardsOf(sourceOf('shared-bins-merged-before-barrier'));
  expect(why.heading).toBe('Why the barrier on line 8 does not help');
  expect(picture).toMatchObject({ cell: { space: 'shared' }, barrierLine: 8 });
  expect([picture.first, picture.second]).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ action: 'updates', line: 9 }),
      expect.objectContaining({ action: 'reads', line: 10, code: 'bins[t]' }),
    ]),
  );
});

test('a race on the way round says that the barrier between the lines is not enough', () => {
  const [{ why }] = hazardsOf(sourceOf('shared-result-overwritten-by-second-reduction'));
  expect(why.text).toContain('from line 7 to line 13, but none stands on the way back');
});

test.each([
  [1000, ['0', '999', '1000']],
  [5000, ['0', '999', '5000']],
  [-1, ['-1', '0', '999']],
])('an overrun at %i shows both ends of the array and the index', (index, labels) => {
  const [{ picture }] = hazardsOf(`int a[1000]; int main() { int i = ${index}; a[i] = 1; }`);
  const texts = layoutPicture(picture, NARROWEST).marks.map(({ text }) => text);
  expect(texts).toEqual(expect.arrayContaining([...labels, '1,000 elements: 0 to 999']));
});

test('a fix is shown as the lines that it changes', () => {
  const source = 'int main() {\n  int sum;\n  sum += 1;\n  return sum > 0;\n}';
  expect(diffOf(hazardsOf(source)[0].fix, [source])).toEqual([
    { change: 'removed', line: 2, text: 'int sum;' },
    { change: 'added', text: 'int sum = 0;' },
  ]);
});
