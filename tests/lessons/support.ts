import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parseCourse, parseLesson, Runner } from '../../src/lessons';
import { withRegionTexts } from '../../src/lessons/regions';
import { tryWrongAnswers, validateLesson } from '../../src/lessons/validate';

const read = (...parts) => readFileSync(path.resolve(import.meta.dirname, ...parts), 'utf8');

export const runner = new Runner();
export const fixture = (name) => read('fixtures', name);
export const SAMPLE = fixture('format-1.md');

export function lessonOf(text, file = undefined) {
  const { lesson, mistakes } = parseLesson(text, file);
  expect(mistakes).toEqual([]);
  return lesson;
}

/** The sample's exercise, with this kernel body and this launch. */
export function answer(kernel, launch = 'scale<<<(n + 31) / 32, 32>>>(in, d_out, n);') {
  return withRegionTexts(lessonOf(SAMPLE).programs.get('task').files[0], [kernel, launch]);
}

export const builtIn = parseCourse(read('../../public/lessons/course.yaml'));
export const entries = builtIn.course.weeks.flatMap(({ lessons }) => lessons);
export const builtInLesson = ({ file }) => lessonOf(read('../../public/lessons', file), file);

/** Runs every `parts`th lesson of the course, so that test files can share them out. */
export function testLessons(part, parts) {
  test.for(entries.filter((_, index) => index % parts === part))(
    '$id holds together, and fails wrong answers',
    (entry) => {
      const lesson = builtInLesson(entry);
      expect(validateLesson(runner, lesson, builtIn.course).mistakes).toEqual([]);
      const wrong = tryWrongAnswers(runner, lesson, read('wrong', `${entry.id}.diff`));
      expect(wrong.filter(({ mistake }) => mistake)).toEqual([]);
      expect(wrong.length).toBeGreaterThanOrEqual(2);
    },
  );
}
