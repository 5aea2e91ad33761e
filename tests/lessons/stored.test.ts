import { expect, test } from 'vitest';
import { findRegions } from '../../src/lessons/regions';
import { readAuthorDraft } from '../../src/ui/lesson/author-draft';
import { fromDraft, readProgress, toDraft } from '../../src/ui/lesson/progress-format';
import { answer, fixture, lessonOf, SAMPLE } from './support';

const { files } = lessonOf(SAMPLE).programs.get('task');

test("progress of version 1 opens, and its draft goes into today's locked code", () => {
  const progress = readProgress(fixture('progress-1.json'));
  expect(progress).toEqual(JSON.parse(fixture('progress-1.json')));
  expect(fromDraft(files, progress.stages[1].draft)).toEqual([
    { name: 'task.cu', text: answer('  out[i] = 1;', '  scale<<<9, 9>>>(in, d_out, n);') },
  ]);
});

test("an author's draft of version 1 opens", () => {
  expect(lessonOf(readAuthorDraft(fixture('author-1.json'))).title).toBe('Mine');
});

test.for(['', '{', 'null', '{"version":2,"at":0,"stages":[],"text":""}'])(
  '%j is not taken for a record',
  (json) => {
    expect([readProgress(json), readAuthorDraft(json)]).toEqual([undefined, undefined]);
  },
);

test.for([answer(''), answer('if (i < n) {\n}\n}\n', '\n\n'), answer('x').replace('int main', 'long main')])(
  'draft %# comes back as it was typed',
  (text) => {
    expect(fromDraft(files, toDraft(files, [{ name: 'task.cu', text }]))).toEqual([
      { name: 'task.cu', text },
    ]);
  },
);

test('regions follow the lines that a student adds', () => {
  expect(findRegions(files[0], answer('a\n}\nb', 'c\nd'))).toEqual([
    { from: 8, to: 10 },
    { from: 20, to: 21 },
  ]);
});
