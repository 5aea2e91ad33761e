// What a file may be besides plain UTF-8 source.
import type { Diagnostic } from '../../ir/diagnostic';
import { normalizeText } from './spliced-text';
import type { Token } from './token';

export interface ForeignFormat {
  /** Follows "`main.cu` is". */
  readonly what: string;
  readonly help: string;
}

const AS_UTF8 = 'Save it as UTF-8.';
const AS_TEXT = 'Copy the code out of it, or save it as plain text.';
const THE_SOURCE = 'Open the source file instead.';

/** Each pattern is what the start of such a file looks like when read as UTF-8. */
const FORMATS: readonly (readonly [RegExp, string, string])[] = [
  [/^%PDF-/, 'a PDF', AS_TEXT],
  [/^\{\\rtf/, 'rich text', AS_TEXT],
  [/^PK.{2}[^\w\s]/s, 'a zip or an office document', AS_TEXT],
  [/^\s*<(?:!doctype html|html)/i, 'a web page', 'Download the raw file instead.'],
  [/^(?:.ELF|MZ.\0)/s, 'a compiled program', THE_SOURCE],
  [/^(?:\ufffd\ufffd\0\0|\0\0\ufffd\ufffd|[^\0]\0\0\0[^\0]\0\0\0)/, 'saved as UTF-32', AS_UTF8],
  [/^(?:\ufffd\ufffd[^]*\0|\0?(?:[^\0]\0){2})/, 'saved as UTF-16', AS_UTF8],
  [/\0[^]*\0[^]*\0/, 'not a text file', THE_SOURCE],
];
const SNIFFED_CHARACTERS = 200;

export function foreignFormatOf(source: string): ForeignFormat | undefined {
  const start = source.slice(0, SNIFFED_CHARACTERS);
  const format = FORMATS.find(([pattern]) => pattern.test(start));
  return format && { what: format[1], help: format[2] };
}

/** For code. A comment may be in any encoding, and a literal gets a warning when it is read. */
export function describeUndecoded({ span }: Token, fileName: string): Diagnostic {
  const message = `\`${fileName}\` was saved in an encoding other than UTF-8, such as Windows-1252, so this cannot be read`;
  return { severity: 'error', code: 'wrong-encoding', message, span, help: AS_UTF8 };
}

/** `%%writefile`, `%%cuda` and the like, first in a cell but for blank lines and Python's comments. */
const CELL_MAGIC = /^\ufeff?(?:[ \t]*(?:#(?: [^\r\n]*|@[^\r\n]*)?)?(?:\r\n?|\n)){0,9}[ \t]*%%[a-z].*/;
const NOTEBOOK_LINE =
  /^[ \t]*%%[a-z].*|^(?:%(?:re)?load_ext |!(?:nv\w+|nsys|ncu|compute-sanitizer|pip) |!\.\/).*/gm;

/** Blanks what a notebook cell has around its code, so that every line keeps its number. */
export function withoutNotebookLines(source: string): { readonly text: string; readonly magicLine?: number } {
  const heading = CELL_MAGIC.exec(source)?.[0];
  if (heading === undefined) return { text: source };
  const magicLine = normalizeText(heading).split('\n').length;
  const code = source.slice(heading.length).replace(NOTEBOOK_LINE, '');
  return { text: '\n'.repeat(magicLine - 1) + code, magicLine };
}
