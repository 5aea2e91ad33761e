import { expect, test } from 'vitest';

import { EXAMPLES } from '../../src/ui/examples';
import { titleOf } from '../../src/ui/library/title';
import { isAnotherProgram } from '../../src/ui/store/place';
import { placeMarks } from '../../src/ui/transport/marks';
import { stepScale } from '../../src/ui/transport/scale';

function runOf(steps, kernels) {
  const marks = kernels.flatMap(([start, end]) => [
    { kind: 'launch', step: start - 1 },
    { kind: 'kernel-start', step: start },
    { kind: 'kernel-end', step: end },
  ]);
  return { state: 'ended', steps, marks };
}

test('a short kernel keeps room on the scrubber after a million host steps', () => {
  const scale = stepScale(runOf(1_000_210, [[1_000_000, 1_000_200]]));
  expect(scale(1_000_200) - scale(1_000_000)).toBeGreaterThan(0.1);
  expect([scale(0), scale(1_000_210)]).toEqual([0, 1]);
  expect(scale.invert(scale(1_000_077))).toBeCloseTo(1_000_077);
});

test('marks never overlap, and a hazard is never the one left out', () => {
  const run = runOf(
    5010,
    Array.from({ length: 500 }, (_, index) => [10 * index + 5, 10 * index + 9]),
  );
  run.marks.push({ kind: 'hazard', step: 5004 });
  const marks = placeMarks(run, stepScale(run), 400).toSorted((a, b) => a.x - b.x);
  expect(marks.length).toBeGreaterThan(20);
  expect(marks.at(-1).kind).toBe('hazard');
  for (const [index, mark] of marks.slice(1).entries()) expect(mark.x - marks[index].x).toBeGreaterThan(12);
});

test('pasting one example over another is a new program, and typing or mending one is not', () => {
  for (const { text } of EXAMPLES) {
    for (const other of EXAMPLES) expect(isAnotherProgram([other.text], [text])).toBe(other.text !== text);
    expect(isAnotherProgram([''], [text])).toBe(true);
    expect(isAnotherProgram([text], [text.replaceAll('threadIdx.x', 'threadIdx.y')])).toBe(false);
    for (let typed = 0; typed < text.length; typed += 7)
      expect(isAnotherProgram([text.slice(0, typed)], [text.slice(0, typed + 1)])).toBe(false);
  }
});

test('programs from one folder get names that tell them apart', () => {
  const paths = ['hw/alice/add.cu', 'hw/bob/src/add.cu', 'hw/carol/main.cu', 'hw/scan.cu'];
  expect(paths.map((path) => titleOf(path, paths))).toEqual(['alice/add', 'bob/add', 'carol', 'scan']);
  expect(titleOf('src/main.cu', [], 'lab3.zip')).toBe('lab3');
  expect(titleOf('main.cu', ['main.cu'], 'main.cu')).toBe('main');
});
