import type { Span } from '../../ir/span';

export type TokenKind =
  | 'identifier'
  | 'keyword'
  | 'number'
  | 'character'
  | 'string'
  | 'punctuator'
  /** A stray character, or a literal with no closing quote. It is an error only if it reaches the parser. */
  | 'invalid'
  /** Stands for a macro use that failed and was reported. */
  | 'reported'
  | 'end';

/** The macro whose body a token was copied from. */
export interface MacroOrigin {
  readonly name: string;
  readonly body: readonly Token[];
  readonly index: number;
  readonly library: boolean;
}

export interface Token {
  readonly kind: TokenKind;
  /** As written, so a literal has its quotes and never equals a keyword or a punctuator. */
  readonly text: string;
  /** For a token from a macro's body, the outermost macro use. Arguments keep their own positions. */
  readonly span: Span;
  readonly startsLine: boolean;
  readonly spaceBefore: boolean;
  readonly origin: MacroOrigin | undefined;
  /** A macro's name met inside its own expansion, which is never expanded again. */
  readonly painted: boolean;
}

/** Every token is made here, so that they all have one shape in the JavaScript engine. */
export function makeToken(
  kind: TokenKind,
  text: string,
  span: Span,
  spaceBefore = false,
  origin?: MacroOrigin,
  startsLine = false,
  painted = false,
): Token {
  return { kind, text, span, startsLine, spaceBefore, origin, painted };
}

export function withSpaceBefore(token: Token, spaceBefore: boolean): Token {
  if (token.spaceBefore === spaceBefore) return token;
  return makeToken(token.kind, token.text, token.span, spaceBefore, token.origin, false, token.painted);
}

/** The preprocessor does not tell keywords from identifiers. */
export function isWord(token: Token): boolean {
  return token.kind === 'identifier' || token.kind === 'keyword';
}

export function spell(tokens: readonly Token[]): string {
  return tokens.map((token, index) => (index > 0 && token.spaceBefore ? ' ' : '') + token.text).join('');
}
