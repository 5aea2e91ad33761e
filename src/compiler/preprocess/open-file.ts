import type { Span } from '../../ir/span';
import { describeUndecoded } from '../lex/file-forms';
import type { LexedFile } from '../lex/lexer';
import { describeLookalikes } from '../lex/lookalikes';
import type { Token } from '../lex/token';
import { pointAt } from '../spans';
import type { DigestedHeader } from './digest';
import { error, type Report } from './macro';

export interface Source {
  readonly index: number;
  readonly name: string;
  readonly library: boolean;
  readonly lexed: LexedFile;
  /** What the preprocessor reads in its place. */
  readonly digested?: DigestedHeader;
}

export interface Conditional {
  readonly directive: Token;
  /** One of its groups has been kept. */
  taken: boolean;
  inElse: boolean;
}

/** A file that the preprocessor is part way through. */
export class OpenFile {
  readonly conditionals: Conditional[] = [];
  /** What `#line` has made of `__FILE__` and `__LINE__`. Spans ignore it. */
  presumedName: string;
  lineOffset: number;
  gapsPassed = 0;
  private readonly lexed: LexedFile;
  private readonly tokens: readonly Token[];
  private readonly skippedLines: [number, number][] = [];
  private at = 0;

  constructor(readonly source: Source) {
    this.lexed = source.digested?.skeleton ?? source.lexed;
    this.tokens = this.lexed.tokens;
    this.presumedName = source.name;
    this.lineOffset = -(this.lexed.magicLine ?? 0);
  }

  next(): Token {
    const token = this.tokens[this.at];
    if (token.kind !== 'end') this.at++;
    return token;
  }

  restOfLine(): Token[] {
    const start = this.at;
    while (!this.tokens[this.at].startsLine) this.at++;
    return this.tokens.slice(start, this.at);
  }

  /** Moves to the `#elif`, `#else` or `#endif` that ends the current group. */
  skipGroup(): void {
    const { tokens } = this;
    const firstLine = tokens[this.at - 1].span.endLine + 1;
    for (let depth = 0; tokens[this.at].kind !== 'end'; this.at++) {
      const name = tokens[this.at + 1];
      if (!tokens[this.at].startsLine || tokens[this.at].text !== '#' || name.startsLine) continue;
      if (/^if(?:n?def)?$/.test(name.text)) depth++;
      else if (depth === 0 && /^(?:elif|else|endif)$/.test(name.text)) break;
      else if (name.text === 'endif') depth--;
    }
    this.skippedLines.push([firstLine, tokens[this.at].span.line - 1]);
  }

  /** Marks a line that is prose, such as an `#error`'s, where any character will do. */
  skipLine(line: number): void {
    this.skippedLines.push([line, line]);
  }

  /** Reports what could only be judged at the end of the file. */
  close(report: Report): void {
    const { index, name } = this.source;
    const { foreign, undecoded, lookalikes, unclosedComment } = this.lexed;
    if (foreign)
      report(error('wrong-encoding', `\`${name}\` is ${foreign.what}`, pointAt(index, 1, 1), foreign.help));
    const isCode = ({ span }: { span: Span }) =>
      this.skippedLines.every(([first, last]) => span.line < first || span.line > last);
    if (undecoded && isCode(undecoded)) report(describeUndecoded(undecoded, name));
    const inCode = lookalikes.filter(isCode);
    if (inCode.length > 0) report(describeLookalikes(inCode));
    const open = this.conditionals.pop()?.directive;
    if (unclosedComment) {
      report(error('unclosed-comment', 'this comment is never closed', unclosedComment, 'End it with `*/`.'));
    } else if (open) {
      report(error('unclosed-conditional', `this \`#${open.text}\` has no \`#endif\``, open.span));
    }
  }
}
