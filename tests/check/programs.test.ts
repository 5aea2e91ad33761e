import { expect, test } from 'vitest';
import { diagnose, programsIn } from './support';

test.each(programsIn('valid'))('accepts %s', (_, source) => {
  const errors = diagnose(source).filter(({ severity }) => severity === 'error');
  expect(errors.map(({ span, message }) => `${span.line}: ${message}`)).toEqual([]);
});

/** A comment of carets marks what the line above it must be told. */
function marked(source) {
  return source.split('\n').flatMap((line, index) => {
    const marker = /^(\/\/ *)(\^+) (\w+: [\w-]+)$/.exec(line);
    if (!marker) return [];
    const [, indent, carets, verdict] = marker;
    return [`${index}:${indent.length + 1}-${indent.length + carets.length + 1} ${verdict}`];
  });
}

test.each(programsIn('invalid'))('reports exactly what %s marks', (_, source) => {
  const found = diagnose(source)
    .toSorted((a, b) => a.span.line - b.span.line)
    .map(({ span, severity, code }) => `${span.line}:${span.column}-${span.endColumn} ${severity}: ${code}`);
  expect(found).toEqual(marked(source));
});
