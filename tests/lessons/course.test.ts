import { expect, test } from 'vitest';
import { parseCourse } from '../../src/lessons';
import { builtIn, builtInLesson, entries } from './support';

const lessons = entries.map(builtInLesson);

test('the course has 40 lessons, each with a misconception, a prediction, a moment, a knob and an exercise', () => {
  expect(builtIn.mistakes).toEqual([]);
  expect(lessons).toHaveLength(40);
  const lacks = lessons.flatMap(({ id, misconception, stages }) => {
    const kinds = new Set(stages.flatMap(({ parts }) => parts.map(({ kind }) => kind)));
    const { hints = [] } = stages.at(-1).exercise ?? {};
    const has = {
      misconception,
      predict: kinds.has('predict'),
      show: kinds.has('show'),
      knob: kinds.has('knob'),
      hint: hints[0],
    };
    return Object.entries(has).flatMap(([what, present]) => (present ? [] : `${id}: ${what}`));
  });
  expect(lacks).toEqual([]);
});

test('each of the 55 questions is answered by a stage', () => {
  const ids = Object.entries({ A: 6, B: 9, C: 10, D: 11, E: 19 }).flatMap(([letter, count]) =>
    Array.from({ length: count }, (_, index) => letter + (index + 1)),
  );
  expect(builtIn.course.questions.map(({ id }) => id).sort()).toEqual(ids.toSorted());
  const answered = new Set(lessons.flatMap(({ stages }) => stages.flatMap(({ answers }) => answers)));
  expect(ids.filter((id) => !answered.has(id))).toEqual([]);
});

test.for([
  ['lessons: [../secret.md]', 3, 'beside this one'],
  ['lessons: [https://example.org/a.md]', 3, 'beside this one'],
  ['lessons: [/a.md]', 3, 'beside this one'],
  ['lessons:\n  - a.md\n  - more/a.md', 5, 'two lessons are called `a`'],
  ['lessons: a.md', 3, 'needs a list'],
  ['weeks:\n  - title: One\n    lesons: [a.md]', 5, '`lesons` is not one of'],
  ['lessons: [a.md]\nglossary:\n  warp: <b>32</b>', 5, 'HTML is not allowed'],
  ['lessons: [a.md]\nquestions:\n  Q1:\n    ask: Why?', 5, '`answer:` is missing'],
  ['summary: Empty', 1, 'either `weeks:` or `lessons:`'],
])('a course with %j is refused at its line', ([rest, line, words]) => {
  expect(parseCourse(`format: 1\ntitle: T\n${rest}`).mistakes).toContainEqual({
    line,
    message: expect.stringContaining(words),
  });
});
