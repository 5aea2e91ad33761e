import { expect, test } from 'vitest';
import { parseCourse, parseLesson } from '../../src/lessons';
import { validateLesson } from '../../src/lessons/validate';
import { lessonOf, runner } from './support';

const HEAD = '---\nformat: 1\ntitle: T\n---\n```cuda program=p\nint main() {}\n```\n## Stage\n';
const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const messagesOf = ({ mistakes }) => mistakes.map(({ message }) => message).join('\n');

test.for([
  ['over 200,000 characters', 'word '.repeat(40_000)],
  ['over 10,000 lines', '- a\n'.repeat(10_000)],
  ['over 2,000 marks', 'a] '.repeat(60_000)],
  ['over 500 images', '![a ![b](c)](d)\n\n'.repeat(300)],
  ['300 spaces in a row', `const int N =${' '.repeat(100_000)}(`],
  ['nested too deeply', ':::note\n'.repeat(5000)],
  ['at most 100 programs', times(100, (n) => `::program{name=q${n} from=p}`)],
])('a lesson is refused with "%s"', ([words, body]) => {
  expect(messagesOf(parseLesson(HEAD + body))).toContain(words);
});

test.for([
  ['over 200,000 characters', `#${'x'.repeat(200_000)}`],
  ['at most 200 lessons', `lessons:\n${times(201, (n) => `  - l${n}.md`)}`],
  ['nested too deeply', `lessons: ${'['.repeat(20_000)}${']'.repeat(20_000)}`],
  ['nested too deeply', `lessons: []\nsummary: "${'> '.repeat(50_000)}a"`],
])('a course is refused with "%s"', ([words, body]) => {
  expect(messagesOf(parseCourse(`format: 1\ntitle: T\n${body}`))).toContain(words);
});

test.for([
  ['instructions', 'for (long i = 0; ++i;);'],
  ['bytes filled', 'for (static char a[1 << 20];;) memset(a, 0, sizeof a);'],
])("a lesson's program is stopped after too many %s", ([, loop]) => {
  const lesson = lessonOf(HEAD.replace('{}', `{ ${loop} }`));
  expect(messagesOf(validateLesson(runner, lesson))).toContain('unexpected `limit`');
});
