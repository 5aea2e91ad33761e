// One brace too few or too many shows up far from its cause, and many times. Indentation tells where it belongs.
import type { Diagnostic } from '../ir/diagnostic';
import type { Span } from '../ir/span';
import { normalizeText } from './lex/spliced-text';
import type { Token } from './lex/token';
import { pointAfter } from './spans';

export interface BraceRepair {
  /** Replaces this span, without moving any line. */
  readonly span: Span;
  readonly text: string;
  /** To add to the first error, if the repair cures it. */
  readonly advice: Pick<Diagnostic, 'notes' | 'help' | 'fix'>;
}

interface OpenBrace {
  readonly token: Token;
  /** The columns at which its statement and its own line start. */
  readonly statement: number;
  readonly line: number;
  /** As for a namespace, what it holds may stand in the same column. */
  readonly flat: boolean;
}

const FLAT_STATEMENTS = /^(?:namespace|extern|switch)$/;
const LABEL = /^(?:public|protected|private|case|default)$/;

/** Nothing unless the file is out by exactly one brace. */
export function suggestBraceRepair(lexed: readonly Token[]): BraceRepair | undefined {
  let inDirective = false;
  const tokens = lexed.filter(
    ({ startsLine, text }) => !(inDirective = startsLine ? text === '#' : inDirective),
  );
  const excess = tokens.reduce((sum, { text }) => sum + Number(text === '{') - Number(text === '}'), 0);
  if (Math.abs(excess) !== 1) return undefined;
  const open: OpenBrace[] = [];
  let [first] = tokens;
  let line = 1;
  for (const [at, token] of tokens.entries()) {
    const { text, span, startsLine } = token;
    if (startsLine) line = span.column;
    if (startsLine && /^[;{}:]$/.test(tokens[at - 1]?.text ?? '')) first = token;
    const top = open.at(-1);
    if (excess > 0 && top && liesOutside(tokens, at, top)) return closing(top, tokens[at - 1], token);
    if (text === '{')
      open.push({ token, statement: first.span.column, line, flat: FLAT_STATEMENTS.test(first.text) });
    if (text !== '}') continue;
    if (excess < 0 && (!top || closesTooSoon(tokens, at, top))) return opening(tokens, at);
    open.pop();
  }
  return undefined;
}

function liesOutside(tokens: readonly Token[], at: number, { statement, flat }: OpenBrace): boolean {
  const { kind, text, span, startsLine } = tokens[at];
  if (kind === 'end' || !startsLine) return kind === 'end';
  if (text === '}') return span.column < statement;
  return span.column <= statement && !flat && !LABEL.test(text) && tokens[at + 1].text !== ':';
}

function closesTooSoon(tokens: readonly Token[], at: number, top: OpenBrace): boolean {
  if (tokens[at].startsLine) return tokens[at].span.column > top.line;
  const next = tokens.find((token, index) => index > at && token.startsLine);
  return top.token.span.line < tokens[at].span.line && next !== undefined && next.span.column > top.line;
}

function closing({ token, statement }: OpenBrace, last: Token, next: Token): BraceRepair {
  const span = pointAfter(last.span);
  const ownLine = token.span.line < last.span.line && next.span.line >= last.span.line;
  const text = ownLine ? `\n${' '.repeat(statement - 1)}}` : ' }';
  const notes = [{ text: 'going by the indentation, this `{` is never closed', span: token.span }];
  const fix = { title: 'Insert `}`', edits: [{ span, text }] };
  return { span, text: '}', advice: { notes, help: `Add a \`}\` after line ${span.line}.`, fix } };
}

/** Adds a `{` to the heading that this `}` lines up with, or else takes the `}` away. */
function opening(tokens: readonly Token[], at: number): BraceRepair {
  const brace = tokens[at];
  const notes = [{ text: 'going by the indentation, this `}` has no `{`', span: brace.span }];
  const heading = tokens.findLastIndex(
    ({ startsLine, span }, index) => index < at && startsLine && span.column <= brace.span.column,
  );
  const last = tokens[tokens.findIndex(({ startsLine }, index) => index > heading && startsLine) - 1];
  if (brace.startsLine && last && !/^[;{}]$/.test(last.text)) {
    const span = pointAfter(last.span);
    const fix = { title: 'Insert `{`', edits: [{ span, text: ' {' }] };
    return { span, text: '{', advice: { notes, help: `Add a \`{\` at the end of line ${span.line}.`, fix } };
  }
  const fix = brace.startsLine ? { title: 'Remove `}`', edits: [{ span: brace.span, text: '' }] } : undefined;
  return {
    span: brace.span,
    text: ' ',
    advice: { notes, help: 'Remove that `}`, or add the `{` that it closes.', fix },
  };
}

export function applyRepair(source: string, { span, text }: BraceRepair): string {
  const lines = normalizeText(source).split('\n');
  const line = lines[span.line - 1];
  return lines
    .with(span.line - 1, line.slice(0, span.column - 1) + text + line.slice(span.endColumn - 1))
    .join('\n');
}
