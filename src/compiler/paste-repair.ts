// What comes along when code is copied from a slide, a PDF or a web page. Each would be an error on every line.
import type { Diagnostic, Fix } from '../ir/diagnostic';
import type { Span } from '../ir/span';
import type { LexedFile } from './lex/lexer';
import { normalizeText } from './lex/spliced-text';
import { compareStarts } from './spans';

type Edit = Fix['edits'][number];

/** Whether the line with this index is more than a comment. */
type HasCode = (index: number) => boolean;

interface Debris {
  readonly code: string;
  readonly message: string;
  readonly title: string;
  find(lines: readonly string[], file: number, hasCode: HasCode): Edit[];
}

/** `12 `, `012: `, `12. ` or `12 | `, but not the start of a row of data or of a longer number. */
const LINE_NUMBER = /^\s{0,8}(\d{1,5})(?![\d.]*\s*,|\d|\.\d|x[\da-f])(?:[.:)]|\s?\|)?\s?/;
/** Blank lines lose their numbers, and some listings number only every fifth line. */
const WIDEST_GAP = 5;
const SHORTEST_LISTING = 3;
const ENTITIES: Readonly<Record<string, string>> = {
  lt: '<',
  gt: '>',
  amp: '&',
  quot: '"',
  '#39': "'",
  nbsp: ' ',
};

function edit(file: number, index: number, start: number, end: number, text = ''): Edit {
  return { span: { file, line: index + 1, column: start + 1, endLine: index + 1, endColumn: end + 1 }, text };
}

function findLineNumbers(lines: readonly string[], file: number, hasCode: HasCode): Edit[] {
  const listings: { number: number; index: number; length: number }[][] = [];
  const near = (step: number) => step > 0 && step <= WIDEST_GAP;
  lines.forEach((line, index) => {
    const match = LINE_NUMBER.exec(line);
    if (!match || !hasCode(index)) return;
    const numbered = { number: Number(match[1]), index, length: match[0].length };
    const listing = listings.at(-1) ?? [];
    const last = listing.at(-1);
    if (last && near(numbered.number - last.number) && near(index - last.index)) listing.push(numbered);
    else listings.push([numbered]);
  });
  return listings
    .filter((listing) => listing.length >= SHORTEST_LISTING)
    .flatMap((listing) => listing.map(({ index, length }) => edit(file, index, 0, length)));
}

function matching(pattern: RegExp, replace: (match: RegExpExecArray) => string): Debris['find'] {
  return (lines, file) =>
    lines.flatMap((line, index) =>
      Array.from(line.matchAll(pattern), (match) =>
        edit(file, index, match.index, match.index + match[0].length, replace(match)),
      ),
    );
}

const DEBRIS: readonly Debris[] = [
  {
    code: 'pasted-line-numbers',
    message: 'these lines start with line numbers, which were copied along with the code',
    title: 'Remove the line numbers',
    find: findLineNumbers,
  },
  {
    code: 'pasted-markup',
    message: "this line is Markdown's fence around a block of code, which was copied along with it",
    title: 'Remove the fences',
    find: matching(/^\s{0,8}```[\w+]*\s*$/g, () => ''),
  },
  {
    code: 'pasted-markup',
    message: "this is HTML's spelling of a character such as `<` or `&`, copied from a web page's source",
    title: 'Use the plain characters',
    find: matching(/&(lt|gt|amp|quot|#39|nbsp);/g, ([, name]) => ENTITIES[name]),
  },
  {
    code: 'pasted-markup',
    message: "this is one of a terminal's colour codes, which was saved along with the code",
    title: 'Remove the colour codes',
    find: matching(/\p{Control}\[[\d;]*[mK]/gu, () => ''),
  },
];

/** Names the debris at an error, if there is any. Its fix cleans the whole file of every kind in one go. */
export function explainPaste(text: string, lexed: LexedFile, error: Span): Diagnostic | undefined {
  const lines = normalizeText(text).split('\n');
  const starts = new Set(lexed.tokens.map(({ span }) => span.line));
  const hasCode = (index: number) => starts.has(index + 1);
  const found = DEBRIS.map((debris) => ({ ...debris, edits: debris.find(lines, error.file, hasCode) }));
  // A missing token is reported at the end of the line before.
  const blamed = found.find(({ edits }) =>
    edits.some(({ span }) => starts.has(span.line) && span.line >= error.line && span.line <= error.line + 2),
  );
  if (!blamed) return undefined;
  const edits = [
    ...found.flatMap((each) => each.edits),
    ...lexed.lookalikes.map(({ span, replacement }) => ({ span, text: replacement })),
  ].sort((a, b) => compareStarts(a.span, b.span) || b.span.endColumn - a.span.endColumn);
  let end = { line: 0, column: 0 };
  const apart = edits.filter(({ span }) => {
    if (compareStarts(span, end) < 0) return false;
    end = { line: span.endLine, column: span.endColumn };
    return true;
  });
  const { code, message, title } = blamed;
  return {
    severity: 'error',
    code,
    message,
    span: blamed.edits[0].span,
    help: 'Delete what is not code, or apply the fix.',
    fix: { title, edits: apart },
  };
}
