import { expect } from 'vitest';
import { compileSource } from '../support/run';

const EMPTY_MAIN = '\nint main() {}\n';

function withMain(source) {
  return typeof source === 'string' && !source.includes('int main') ? source + EMPTY_MAIN : source;
}

export function compile(source) {
  return compileSource(withMain(source));
}

/** The module of a program that has to compile, and its function called `name`. */
export function lower(source, name) {
  const { module, diagnostics } = compile(source);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const fn = module.functions.find((each) => each.name === name);
  return { module, fn, instructions: fn?.blocks.flatMap((block) => block.instructions) };
}

export function textOf(module, { file, line, column, endColumn }) {
  return module.files[file].text.split('\n')[line - 1].slice(column - 1, endColumn - 1);
}

/** Expects exactly the diagnostics that trailing comments such as `// warning: no-effect` announce. */
export function expectMarked(source, ignoring = []) {
  const wanted = source.split('\n').flatMap((text, index) => {
    const mark = /\/\/ ((?:error|warning): [a-z-]+)$/.exec(text);
    return mark ? [`${index + 1} ${mark[1]}`] : [];
  });
  const found = compile(source).diagnostics.filter(({ code }) => !ignoring.includes(code));
  expect(found.map(({ span, severity, code }) => `${span.line} ${severity}: ${code}`)).toEqual(wanted);
}
