import type { Module } from '../../ir/module';
import type { Span } from '../../ir/span';

/** The text of a span, on one line. */
export function sourceText({ files }: Module, { file, line, column, endLine, endColumn }: Span): string {
  const lines = files[file].text.split(/\r\n|\r|\n/, endLine).slice(line - 1);
  const cut = lines.map((text, index) =>
    text.slice(index === 0 ? column - 1 : 0, index === lines.length - 1 ? endColumn - 1 : undefined),
  );
  return cut.join(' ').replace(/\s+/g, ' ').trim();
}
