import type { Span } from '../ir/span';

/** The smallest span that covers both. Macros can put them in either order, and includes in two files. */
export function joinSpans(first: Span, last: Span): Span {
  if (first === last || first.file !== last.file) return first;
  const start = compareStarts(first, last) <= 0 ? first : last;
  const end = (last.endLine - first.endLine || last.endColumn - first.endColumn) >= 0 ? last : first;
  const { file, line, column } = start;
  return { file, line, column, endLine: end.endLine, endColumn: end.endColumn };
}

export function compareStarts(a: Pick<Span, 'line' | 'column'>, b: Pick<Span, 'line' | 'column'>): number {
  return a.line - b.line || a.column - b.column;
}

export function pointAt(file: number, line: number, column: number): Span {
  return { file, line, column, endLine: line, endColumn: column };
}

export function pointBefore(span: Span): Span {
  return pointAt(span.file, span.line, span.column);
}

export function pointAfter(span: Span): Span {
  return pointAt(span.file, span.endLine, span.endColumn);
}

/** Where a span starts, as a key. */
export const placeOf = ({ file, line, column }: Span) => `${file}:${line}:${column}`;
