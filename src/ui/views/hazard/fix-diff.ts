import type { Fix } from '../../../ir/diagnostic';

export interface DiffLine {
  readonly change: 'kept' | 'added' | 'removed';
  /** Its number before the fix. An added line has none. */
  readonly line?: number;
  readonly text: string;
}

/** What a fix changes, without indentation, and with a line either side of each new line. */
export function diffOf({ edits }: Fix, sources: readonly string[]): DiffLine[] {
  const rows = edits
    .toSorted((a, b) => a.span.line - b.span.line)
    .flatMap(({ span, text }): DiffLine[] => {
      const lines = (sources.at(span.file) ?? '').split('\n');
      const at = (line: number) => lines[line - 1] ?? '';
      const old = (line: number, change: DiffLine['change']) => ({ change, line, text: at(line) });
      if (text.endsWith('\n'))
        return [old(span.line - 1, 'kept'), { change: 'added', text }, old(span.line, 'kept')];
      const removed = Array.from({ length: span.endLine - span.line + 1 }, (_, index) =>
        old(span.line + index, 'removed'),
      );
      const edited =
        at(span.line).slice(0, span.column - 1) + text + at(span.endLine).slice(span.endColumn - 1);
      return [...removed, { change: 'added', text: edited }];
    });
  return rows
    .filter(({ line }, index) => line === undefined || line !== rows[index - 1]?.line)
    .map((row) => ({ ...row, text: row.text.trim() }));
}
