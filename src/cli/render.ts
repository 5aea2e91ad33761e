import type { Note, SourceFile, Span } from '../engine';

export interface Message {
  /** `error`, `warning`, `hazard` or `hint`, and its code or kind. */
  readonly label: string;
  readonly code: string;
  readonly message: string;
  readonly span?: Span;
  readonly notes?: readonly Note[];
  readonly help?: string;
}

const LONGEST_EXCERPT = 200;

function location({ file, line, column }: Span, files: readonly SourceFile[]): string {
  return `${files[file].name}:${line}:${column}: `;
}

function excerpt({ file, line, column, endLine, endColumn }: Span, files: readonly SourceFile[]): string[] {
  const text = files[file].text.split(/\r\n|\r|\n/, line).at(line - 1);
  if (!text || text.length > LONGEST_EXCERPT) return [];
  const indent = text.slice(0, column - 1).replace(/[^\t]/g, ' ');
  const width = Math.max(1, (endLine === line ? endColumn : text.length + 1) - column);
  const margin = `${line}`.padStart(5);
  return [`${margin} | ${text}`, `${' '.repeat(margin.length)} | ${indent}${'^'.repeat(width)}`];
}

/** In the form that editors recognise from other compilers. */
export function renderMessage(
  { label, code, message, span, notes = [], help }: Message,
  files: readonly SourceFile[],
): string {
  const lines = [
    `${span ? location(span, files) : ''}${label}: ${message} [${code}]`,
    ...(span ? excerpt(span, files) : []),
  ];
  for (const note of notes) lines.push(`  ${note.span ? location(note.span, files) : ''}note: ${note.text}`);
  if (help) lines.push(`  help: ${help}`);
  return `${lines.join('\n')}\n`;
}
