import type { Span } from '../../ir/span';
import { type ForeignFormat, foreignFormatOf, withoutNotebookLines } from './file-forms';
import { KEYWORDS } from './keywords';
import { LIGATURE, type Lookalike, lookalikeOf } from './lookalikes';
import { SplicedText } from './spliced-text';
import { makeToken, type Token, type TokenKind } from './token';

export interface LexedFile {
  /** The last one is `end`. */
  readonly tokens: readonly Token[];
  /** Each was read as the character it resembles. */
  readonly lookalikes: readonly Lookalike[];
  readonly unclosedComment?: Span;
  /** What the file is instead of source text. It then has no tokens. */
  readonly foreign?: ForeignFormat;
  /** The line of a notebook cell's `%%writefile`, after which the file proper starts. */
  readonly magicLine?: number;
  /** The first byte, outside comments and literals, that was not UTF-8. */
  readonly undecoded?: Token;
}

const WORD = /[\w$]+/y;
/** Without the accent and the joiners that are lookalikes. */
const UNICODE_WORD = /(?!\u02c6)[\p{XID_Start}_$](?:(?!\u02c6|\u200c|\u200d)[\p{XID_Continue}$])*/uy;
const NUMBER = /\.?\d(?:[eEpP][+-]|'\w|[\w.])*/y;
const PUNCTUATOR =
  /\.\.\.|<<=|>>=|->\*?|\.\*|::|##|\+\+|--|&&|\|\||<<|>>|[-+*/%&|^=!<>]=|<%|%>|:>|%:(?:%:)?|<:(?!:[^:>])|[-+*/%&|^=!<>.:#]/y;
const DIGRAPHS = new Map(
  Object.entries({ '<%': '{', '%>': '}', '<:': '[', ':>': ']', '%:': '#', '%:%:': '##' }),
);
const LITERAL_PREFIX = /^(?:u8|[uUL])?R?$/;
const RAW_OPENING = /"([^\s()\\]{0,16})\(/y;
/** Any other suffix is a token of its own, as GCC has it for `"%"PRIu64`. */
const LITERAL_SUFFIX = /(?:_[a-z]\w*|sv?)(?!\w)/y;

const codeOf = (character: string) => character.charCodeAt(0);
const [NEWLINE, SPACE, TAB, FORM_FEED, SLASH, STAR, DOT, QUOTE, APOSTROPHE] = [...'\n \t\f/*."\''].map(
  codeOf,
);
const FIRST_NON_ASCII = 128;
/** What a decoder leaves in place of bytes that are not UTF-8. */
const UNDECODED = '\ufffd';

const enum Start {
  Other,
  Word,
  Digit,
  Single,
}
const STARTS = Uint8Array.from({ length: FIRST_NON_ASCII }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/\d/.test(character)) return Start.Digit;
  if (/[\w$]/.test(character)) return Start.Word;
  return '()[]{};,?~'.includes(character) ? Start.Single : Start.Other;
});

export function lex(source: string, file: number): LexedFile {
  const foreign = foreignFormatOf(source);
  if (foreign) return { ...lex('', file), foreign };
  const { text, magicLine } = withoutNotebookLines(source);
  const lexed = new Lexer(new SplicedText(text, file)).run();
  const undecoded = text.includes(UNDECODED)
    ? lexed.tokens.find((token) => token.text === UNDECODED)
    : undefined;
  return { ...lexed, magicLine, undecoded };
}

/** For part of one of our headers, which is known to be plain source. */
export function lexLines(text: string, file: number, firstLine: number): LexedFile {
  return new Lexer(new SplicedText(text, file, firstLine)).run();
}

class Lexer {
  private readonly text: string;
  private readonly tokens: Token[] = [];
  private readonly lookalikes: Lookalike[] = [];
  private unclosedComment: Span | undefined;
  private at = 0;
  /** Remembered, or a long line of literals would be searched once for each. */
  private lineEnd = -1;
  private startsLine = true;
  private spaceBefore = false;

  constructor(private readonly source: SplicedText) {
    this.text = source.text;
  }

  run(): LexedFile {
    const { text } = this;
    while (this.at < text.length) {
      const code = text.charCodeAt(this.at);
      if (code === SPACE || (code >= TAB && code <= FORM_FEED)) {
        if (code === NEWLINE) this.startsLine = true;
        this.skipTo(this.at + 1);
      } else {
        this.token(code);
      }
    }
    this.startsLine = true;
    this.emit('end', text.length);
    return { tokens: this.tokens, lookalikes: this.lookalikes, unclosedComment: this.unclosedComment };
  }

  private token(code: number): void {
    if (code >= FIRST_NON_ASCII) return this.nonAscii();
    const start = STARTS[code];
    if (start === Start.Word) return this.word(this.endOf(WORD));
    if (start === Start.Single) return this.emit('punctuator', this.at + 1);
    const next = this.text.charCodeAt(this.at + 1);
    if (start === Start.Digit || (code === DOT && STARTS[next] === Start.Digit)) {
      return this.emit('number', this.endOf(NUMBER));
    }
    if (code === SLASH && next === SLASH) return this.skipTo(this.endOfLine());
    if (code === SLASH && next === STAR) return this.blockComment();
    if (code === QUOTE || code === APOSTROPHE) return this.quoted(this.at, this.text[this.at]);
    const end = this.endOf(PUNCTUATOR);
    if (end < 0) return this.emit('invalid', this.at + 1);
    const spelling = this.text.slice(this.at, end);
    this.emit('punctuator', end, DIGRAPHS.get(spelling) ?? spelling);
  }

  private word(asciiEnd: number): void {
    const next = this.text.charCodeAt(asciiEnd);
    const end = next >= FIRST_NON_ASCII ? this.endOf(UNICODE_WORD) : asciiEnd;
    if (end > asciiEnd) return this.unicodeWord(end);
    const word = this.text.slice(this.at, end);
    if ((next === QUOTE || next === APOSTROPHE) && LITERAL_PREFIX.test(word)) {
      if (!word.endsWith('R')) return this.quoted(end, this.text[end]);
      if (next === QUOTE) return this.rawString(end);
    }
    this.emit(KEYWORDS.has(word) ? 'keyword' : 'identifier', end, word);
  }

  private unicodeWord(end: number): void {
    let word = '';
    for (let at = this.at; at < end; at++)
      word += LIGATURE.test(this.text[at]) ? this.noteLookalike(at) : this.text[at];
    this.emit(KEYWORDS.has(word) ? 'keyword' : 'identifier', end, word);
  }

  private blockComment(): void {
    const close = this.text.indexOf('*/', this.at + 2);
    if (close < 0) this.unclosedComment = this.source.span(this.at, this.at + 2);
    this.skipTo(close < 0 ? this.text.length : close + 2);
  }

  /** A curly quote closes a literal only if one opened it, or if nothing else does. */
  private quoted(open: number, quote: string): void {
    const { text } = this;
    const lineEnd = this.endOfLine();
    let close = -1;
    let curly = -1;
    for (let at = open + 1; at < lineEnd && close < 0; at++) {
      if (text[at] === '\\') at++;
      else if (text[at] === quote) close = at;
      else if (text.charCodeAt(at) >= FIRST_NON_ASCII && lookalikeOf(text[at])?.replacement === quote) {
        curly = at;
        if (text[open] !== quote) break;
      }
    }
    if (close < 0 && curly >= 0) this.noteLookalike((close = curly));
    if (close < 0) return this.emit('invalid', lineEnd, this.requote(open, quote, lineEnd));
    const end = Math.max(close + 1, this.endOf(LITERAL_SUFFIX, close + 1));
    const spelling = this.requote(open, quote, close) + quote + text.slice(close + 1, end);
    this.emit(quote === '"' ? 'string' : 'character', end, spelling);
  }

  private requote(open: number, quote: string, end: number): string {
    return this.text.slice(this.at, open) + quote + this.text.slice(open + 1, end);
  }

  private rawString(open: number): void {
    const bodyStart = this.endOf(RAW_OPENING, open);
    const closing = `)${this.text.slice(open + 1, bodyStart - 1)}"`;
    const close = bodyStart < 0 ? -1 : this.text.indexOf(closing, bodyStart);
    if (close < 0) return this.emit('invalid', this.endOfLine());
    const end = Math.max(close + closing.length, this.endOf(LITERAL_SUFFIX, close + closing.length));
    this.emit('string', end, this.source.unspliced(this.at, end));
  }

  private nonAscii(): void {
    const end = this.endOf(UNICODE_WORD);
    if (end >= 0) return this.unicodeWord(end);
    const plain = this.noteLookalike(this.at);
    if (plain === '"' || plain === "'") return this.quoted(this.at, plain);
    if (plain?.trim() === '') return this.skipTo(this.at + 1);
    if (plain) return this.emit('punctuator', this.at + 1, plain);
    this.emit('invalid', this.at + String.fromCodePoint(this.text.codePointAt(this.at) ?? 0).length);
  }

  private noteLookalike(at: number): string | undefined {
    const character = this.text[at];
    const lookalike = lookalikeOf(character);
    if (lookalike) this.lookalikes.push({ ...lookalike, character, span: this.source.span(at, at + 1) });
    return lookalike?.replacement;
  }

  private endOf(pattern: RegExp, from = this.at): number {
    pattern.lastIndex = from;
    return pattern.test(this.text) ? pattern.lastIndex : -1;
  }

  private endOfLine(): number {
    if (this.lineEnd < this.at) this.lineEnd = this.text.indexOf('\n', this.at);
    return this.lineEnd < 0 ? (this.lineEnd = this.text.length) : this.lineEnd;
  }

  private skipTo(end: number): void {
    this.at = end;
    this.spaceBefore = true;
  }

  private emit(kind: TokenKind, end: number, text = this.text.slice(this.at, end)): void {
    const span = this.source.span(this.at, end);
    this.tokens.push(makeToken(kind, text, span, this.spaceBefore, undefined, this.startsLine));
    this.at = end;
    this.startsLine = this.spaceBefore = false;
  }
}
