import type { Fix } from '../../../ir/diagnostic';
import type { Outline, Statement } from '../outline';

export type Edit = Fix['edits'][number];

/** The indentation of the line that `offset` begins, or nothing if code comes before it on that line. */
function indentAt({ text }: Outline, offset: number): string | undefined {
  const before = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  return before.trim() ? undefined : before;
}

export function insertBefore(outline: Outline, { start }: Statement, code: string): Edit {
  const indent = indentAt(outline, start);
  if (indent === undefined) return { span: outline.spanOf(start), text: `${code} ` };
  // A `#pragma unroll` must stay next to its loop.
  const pragma = /^[ \t]*#\s*pragma.*\r?\n[ \t]*$(?![^])/m.exec(outline.text.slice(0, start));
  return { span: outline.spanOf(pragma?.index ?? start - indent.length), text: `${indent}${code}\n` };
}

export function insertAfter(outline: Outline, { start, end }: Statement, code: string): Edit {
  const indent = indentAt(outline, start);
  const restOfLine = /^[ \t]*(\/\/.*)?\r?\n/.exec(outline.text.slice(end));
  if (indent === undefined || !restOfLine) return { span: outline.spanOf(end), text: ` ${code}` };
  return { span: outline.spanOf(end + restOfLine[0].length), text: `${indent}${code}\n` };
}

export function replace(outline: Outline, { start, end }: Statement, text: string): Edit {
  return { span: outline.spanOf(start, end), text };
}

export function mentions(code: string, name: string): boolean {
  return code.match(/\w+/g)?.includes(name) ?? false;
}
