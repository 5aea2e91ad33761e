import { readdirSync, readFileSync } from 'node:fs';
import { finish, start } from '../support/run';

const FOLDER = new URL('../conformance/hazard/', import.meta.url);

export const CASES = readdirSync(FOLDER).flatMap((file) => (file.endsWith('.cu') ? file.slice(0, -3) : []));

export const sourceOf = (name) => readFileSync(new URL(`${name}.cu`, FOLDER), 'utf8');

export const hazardsOf = (source) => finish(start(source, { rewindable: false })).progress().hazards;

export function applied(source, { edits }) {
  const offset = (line, column) =>
    source.split('\n', line - 1).join('\n').length + (line > 1 ? 1 : 0) + column - 1;
  return edits
    .toSorted((a, b) => a.span.line - b.span.line || a.span.column - b.span.column)
    .reduceRight(
      (text, { span, text: replacement }) =>
        text.slice(0, offset(span.line, span.column)) +
        replacement +
        text.slice(offset(span.endLine, span.endColumn)),
      source,
    );
}
