import { expect, test } from 'vitest';
import { momentAt } from '../../src/engine/moment';
import { Staging } from '../../src/lessons';
import { captureShow } from '../../src/lessons/capture';
import { validateLesson } from '../../src/lessons/validate';
import { formatAmount } from '../../src/lessons/values/amount';
import { lessonOf, runner, SAMPLE } from './support';

const lesson = lessonOf(SAMPLE);
const staging = (turns = {}) => new Staging(runner, lesson, lesson.stages[0], new Map(Object.entries(turns)));

// 40 threads of 64 each read and write a float.
test.for([
  ['threads', '64'],
  ['globalLoadSectors', '5'],
  ['sectors / requests', '2.5'],
  ['apart.launch(1).globalLoadSectors', '40'],
  ['kernel(scale).line(store).sectors', '10'],
  ['line(index).sectors', '0'],
  ['bytesCopied', '160 bytes'],
  ['calls(cudaFree) + calls(launch) + syncs', '3'],
  ['printed("last =")', '27.60'],
  ['printed("last =") * 1000', '27,600'],
  ['plural(blocks, "block")', '2 blocks'],
  ['percent(arg(1) / threads)', '62.5%'],
  ['if(STRIDE*BLOCK == 32 && !(hazards > 0), "yes", "no")', 'yes'],
  ['round(2 / 3, 1)', '0.7'],
  ['gpu.sms', '4'],
  ['unguarded.hazards', '1'],
])('%s is %s', ([source, text]) => {
  expect(formatAmount(staging().evaluate({ source, program: 'scale' }))).toBe(text);
});

test('times have a unit, and their ratios none', () => {
  const value = (source) => formatAmount(staging().evaluate({ source, program: 'scale' }));
  expect(value('kernelTime')).toMatch(/^[\d.]+ µs$/);
  expect(value('2 * time / time')).toBe('2');
});

test('a knob changes the values and the narration', () => {
  const { mistakes, stages } = validateLesson(runner, lesson);
  expect(mistakes).toEqual([]);
  expect(stages[0].readings.map(({ values }) => values[1])).toEqual(['5', '5', '10', '40']);
  const [opening, access, fill] = stages[0].readings[0].narrations.values();
  expect([opening, access, fill]).toEqual([
    expect.any(String),
    expect.stringMatching(/block 1 reads 8/),
    expect.stringContaining('24 to in[3]'),
  ]);
});

test('a captured moment leads back to the step that was on screen', () => {
  const { session } = staging().run('scale');
  const { steps } = session.progress();
  const chosen = Array.from({ length: steps + 1 }, (_, step) => step).filter(
    (step) => step < 12 || step > steps - 20,
  );
  const results = chosen.map((step) => {
    const selection = {
      cell: { buffer: 'in', index: 2 },
      display: { colour: 'owner', buffers: { in: { columns: 8 } } },
    };
    const { directive, exact } = captureShow(staging().program('scale'), session, {
      moment: momentAt(session, step),
      view: 'warps',
      selection,
    });
    const show = lessonOf(`${SAMPLE.split('::program')[0]}## More\n${directive}`).stages.at(-1).opening;
    expect(show).toMatchObject({ view: 'warps', selection });
    expect(staging().arrive(show).step === step, directive).toBe(exact);
    // A closing brace has no text of its own to be named by.
    return exact || momentAt(session, step).line === 9
      ? []
      : `step ${step}: ${JSON.stringify(momentAt(session, step))} ${directive}`;
  });
  expect(results.flat()).toEqual([]);
});
