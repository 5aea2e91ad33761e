// The course's programs against nvcc 13.0 and an H100. tests/recorders/record_lessons.py wrote recorded.json.
import { expect, test } from 'vitest';
import { projectOf } from '../../src/lessons';
import recorded from './recorded.json';
import { builtInLesson, entries, runner } from './support';

const programs = entries.flatMap((entry) =>
  [...builtInLesson(entry).programs.values()].map((program) => ({
    id: `${entry.id}/${program.name}`,
    program,
  })),
);
const withoutTimes = (text) => text.replace(/[\d.]+ us$/gm, 'some us');

test('every program of the course has been recorded', () => {
  expect(programs.map(({ id }) => id).sort()).toEqual(Object.keys(recorded).sort());
});

test('nvcc rejects just the programs that are meant not to compile, and one starter', () => {
  const meant = programs
    .filter(({ program }) => program.expect.includes('compile-error'))
    .map(({ id }) => id);
  const rejected = Object.keys(recorded).filter((id) => !recorded[id].compiles);
  expect(rejected.sort()).toEqual([...meant, 'who-calls-whom/postage'].sort());
});

test.for(programs.filter(({ id }) => recorded[id]?.stdout !== undefined))(
  '$id prints what it did on the H100',
  ({ id, program }) => {
    const { session } = runner.run(projectOf(program));
    const chunks = session.output().filter(({ stream }) => stream === 'stdout');
    expect(withoutTimes(chunks.map(({ text }) => text).join(''))).toBe(withoutTimes(recorded[id].stdout));
    expect(session.progress().outcome.exitCode).toBe(recorded[id].exitCode);
  },
);
