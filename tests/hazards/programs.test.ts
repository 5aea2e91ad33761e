// Coursework with one bug, on a line marked `// hazard: KIND`, or with none. The marks are model-labelled.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { run } from '../support/run';

const FOLDER = new URL('programs/', import.meta.url);

test.each(readdirSync(FOLDER))('%s', (name) => {
  const source = readFileSync(new URL(name, FOLDER), 'utf8');
  const marks = source.split('\n').flatMap((text, index) => {
    const kind = /\/\/ hazard: (\S+)/.exec(text)?.[1];
    return kind ? { kind, line: index + 1 } : [];
  });
  const report = run(source, { seed: 1 });
  if (marks.length === 0) return expect(report).toMatchObject({ status: 'ok', hazards: [] });
  expect(report.hazards).toHaveLength(1);
  expect(marks).toContainEqual({ kind: report.hazards[0].kind, line: report.hazards[0].line });
});
