import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLesson, plainProse } from '../../src/lessons';
import { findConstant, setConstant } from '../../src/lessons/program';
import { validateLesson } from '../../src/lessons/validate';
import { lessonOf, runner, SAMPLE } from './support';

const HEAD =
  '---\nformat: 1\ntitle: T\n---\n```cuda program=p\n#define N 4\nint main() {\n  return N - N; //@ done\n}\n```\n## Stage\n';
const BODY_LINE = 12;

test('a lesson in format 1 opens whole', () => {
  const { id, programs, stages, terms } = lessonOf(SAMPLE);
  expect([id, ...programs.keys()]).toEqual([
    'scaling',
    'scale',
    'apart',
    'unguarded',
    'task',
    'task_solution',
  ]);
  expect(programs.get('apart').files[0].text).toContain('#define STRIDE 8');
  expect(programs.get('task').files[0]).toMatchObject({
    name: 'task.cu',
    editable: [
      { from: 8, to: 8 },
      { from: 18, to: 18 },
    ],
  });
  expect(programs.get('task').files[0].text).not.toMatch(/\/\/@|0\.1f/);
  expect(stages.map(({ id }) => id)).toEqual(['one-request', 'side-by-side', 'your-turn']);
  expect(plainProse([stages[0].parts[0]])).toContain('at 1:32, as kernel.cu:12 shows');
  expect(stages[0].opening).toMatchObject({ program: 'scale', place: { at: 'start' } });
  expect(stages[2].exercise.checks.map(({ label, weight, safe }) => [label, weight, safe])).toEqual([
    ['Right', 2, false],
    ['Coalesced', 0.5, false],
    ['No hazards under three schedules', 1, true],
  ]);
  expect(terms.map(({ name }) => name)).toEqual(['warp']);
});

test('a lesson is the same however it was saved', () => {
  const saved = SAMPLE.replace('title: Scaling', 'title:\t“Scaling”')
    .replace('title="Neighbours"', 'title=“Neighbours”')
    .replace('values="1 2 8"', 'values=“1\u00A02 8”')
    .replaceAll('\n', '\r\n');
  expect(parseLesson(`\uFEFF${saved}`)).toEqual(parseLesson(SAMPLE));
});

test.for(['It is {{ N +\n  1 }}', 'Each [[thread\nblock]]'])('%j may end a paragraph', (text) => {
  const { stages } = lessonOf(HEAD + text);
  expect(plainProse(stages[0].parts)).toBe(
    plainProse(lessonOf(HEAD + text.replace(/\n */, ' ')).stages[0].parts),
  );
});

test.for([
  ['::shwo{at=done}', 'there is no directive `shwo`'],
  ['::show{at=done veiw=memory}', 'no attribute `veiw`'],
  ['::show{view=memmory}', '`view` cannot be `memmory`'],
  ['::show{program=q}', 'there is no program `q`'],
  ['::show{at=nowhere}', 'no label or text `nowhere`'],
  ['::show{at=N}', 'is on 2 lines'],
  ['::show{at="done}', 'cannot read this directive'],
  ['::show{launch=0}', 'whole number from 1'],
  ['::knob{name=M values="1 2"}', 'has a constant `M`'],
  ['::knob{name=N values="1 2"}', "the program's own, `4`"],
  ['::knob{name=N values="1..99999999999"}', 'from 2 to 33 values'],
  [':::predict[Q]\n- [ ] a\n- [ ] b\n:::', 'exactly one choice'],
  [':::note\nOpen.\n\n## Next', 'no closing `:::`'],
  [':::', 'closes nothing'],
  [':::hint\nA.\n:::', 'needs a valid `::exercise`'],
  ['::exercise{program=p result=x}', 'no `//@ edit` region'],
  ['{{ 1 + }}', 'expected a number or a name'],
  ['{{ sectors', 'has no `}}`'],
  ['```diff program=q from=p\n-  return 7;\n```', 'matches nothing'],
  ['```cuda program=q\n//@ edit\n```', 'no `//@ end`'],
  ['```cuda program=q file=../x.cu\nint x;\n```', 'not a plain file name'],
  ['```cuda program=q expect=race\nint x;\n```', 'cannot hold `race`'],
  ['```cuda program=q\nint x;', 'not closed'],
  ['## Stage', 'a title of its own'],
  ['<script>alert(1)</script>', 'HTML is not allowed'],
  ['A <img src=x onerror=alert(1)>', 'HTML is not allowed'],
  ['[a](javascript:alert(1))', 'a link starts with'],
  ['[a](java&#x73;cript:alert(1))', 'a link starts with'],
  ['<javascript:alert(1)>', 'a link starts with'],
  ['![a](data:image/svg+xml;base64,AAAA)', 'an image needs'],
  [`${'> '.repeat(5000)}deep`, 'nested too deeply'],
])('%j is a mistake on its line', ([body, words]) => {
  expect(parseLesson(HEAD + body).mistakes).toContainEqual({
    line: BODY_LINE,
    message: expect.stringContaining(words),
  });
});

test.for([
  ['', 1, 'starts with front matter'],
  ['---\ntitle: T\n---', 2, 'write `format: 1`'],
  ['---\nformat: 2\nnovelty: 1\n---', 2, 'needs a newer Warpwalk'],
  ['---\nformat: 1\ntitle: Warps: a tour\n---', 3, 'in quotes'],
  ['---\nformat: 1\ntitle: T\ngpu: a100\n---\n## S', 4, 'is not a GPU'],
  ['-\0-\0-\0', 1, 'UTF-8'],
])('bad front matter %# says why', ([text, line, words]) => {
  expect(parseLesson(text).mistakes).toEqual([{ line, message: expect.stringContaining(words) }]);
});

test.for([
  ['::show{at=done visit=2}', 'never gets to this moment'],
  ['::show{at=hazard}', 'never gets to this moment'],
  ['{{ sektors }}', 'neither a quantity nor a constant'],
  ['::claim{that="N > 4"}', 'is false'],
  ['{{ 1 / (N - 2) }}\n\n::knob{name=N values="2 4"}', 'with N=2, this divides by zero'],
  ['[[grid]]', 'not in the glossary'],
  ['$\\frac{1$', 'cannot typeset'],
  ['::program{name=q from=p expect=leak}', 'is expected to have `leak`'],
  ['```diff program=q from=p\n-return N - N;\n+return M;\n```', 'unexpected `compile-error` on its line 3'],
])('running %j finds the mistake', ([body, words]) => {
  expect(validateLesson(runner, lessonOf(HEAD + body)).mistakes).toEqual([
    { line: BODY_LINE, message: expect.stringContaining(words) },
  ]);
});

test("the reference's example and the author's template hold together", () => {
  const example = /````markdown\n(.*?)````/s.exec(readFileSync('docs/lesson-format.md', 'utf8'))[1];
  for (const text of [example, readFileSync('src/ui/lesson/template.md', 'utf8')])
    expect(validateLesson(runner, lessonOf(text)).mistakes).toEqual([]);
});

test.for([
  ['#define N 4 // rows', '4', '#define N 9 // rows'],
  ['#define NN 1\n#define N (1 << 4)', '(1 << 4)', '#define NN 1\n#define N 9'],
  [
    '// const int N = 1;\nconst int M = 2, N = max(1, 2);',
    'max(1, 2)',
    '// const int N = 1;\nconst int M = 2, N = 9;',
  ],
  ['constexpr float N = 1 / 2.f;', '1 / 2.f', 'constexpr float N = 9;'],
])('the constant in %j is found and set', ([text, value, changed]) => {
  expect(findConstant([{ name: 'a', text }], 'N').value).toBe(value);
  expect(setConstant([{ name: 'a', text }], 'N', '9')[0].text).toBe(changed);
});

test('no damage to a lesson makes the parser throw, or name a line that it lacks', () => {
  const pieces = fc.constantFrom(
    '',
    '\n',
    ':::',
    '{{',
    '}}',
    '[[',
    '```',
    '"',
    '\t',
    '$',
    '|',
    '//@ end\n',
    '---\n',
    '[[a\n> b]]',
  );
  const edits = fc.array(fc.tuple(fc.nat(SAMPLE.length), fc.nat(30), pieces), { minLength: 1, maxLength: 4 });
  const survives = (changes) => {
    const text = changes.reduce(
      (so, [at, cut, piece]) => so.slice(0, at) + piece + so.slice(at + cut),
      SAMPLE,
    );
    const { lesson, mistakes } = parseLesson(text);
    return (
      (lesson !== undefined || mistakes.length > 0) &&
      mistakes.every(({ line }) => line >= 1 && line <= text.split('\n').length)
    );
  };
  fc.assert(fc.property(edits, survives), { seed: 8, numRuns: 60 });
});
