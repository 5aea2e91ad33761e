// Reading the tokens round a caret, where the code is too unfinished to have a tree.
import type { Span } from '../../ir/span';
import { isWord, type Token } from '../lex/token';
import { compareStarts } from '../spans';

export type Point = Pick<Span, 'line' | 'column'>;

export const endOf = ({ endLine, endColumn }: Span): Point => ({ line: endLine, column: endColumn });

/** The index of the last token that starts before the point, or -1. */
export function tokenBefore(tokens: readonly Token[], point: Point): number {
  let [low, high] = [0, tokens.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareStarts(tokens[middle].span, point) < 0) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The index of the word that touches the point, or -1. */
export function wordAt(tokens: readonly Token[], point: Point): number {
  const before = tokenBefore(tokens, point);
  const touches = (token: Token | undefined) =>
    token &&
    isWord(token) &&
    compareStarts(token.span, point) <= 0 &&
    compareStarts(point, endOf(token.span)) <= 0;
  return [before + 1, before].find((index) => touches(tokens[index])) ?? -1;
}

/** From the last token of `name<arguments>` back to `name`. */
export function skipTemplateArguments(tokens: readonly Token[], last: number): number {
  let at = last;
  for (let open = 0; at >= 0 && (open > 0 || (at === last && tokens[at].text.startsWith('>'))); at--) {
    const { text } = tokens[at];
    if (text === '>' || text === '>>') open += text.length;
    else if (text === '<') open--;
    else if (text === ';') return -1;
  }
  return at;
}

/** A `}`, or a `;` other than those in a `for`. */
export function endsStatement(tokens: readonly Token[], index: number): boolean {
  if (tokens[index].text !== ';') return tokens[index].text === '}';
  for (let at = index, closed = 0; at > 0 && !/^[{}]$/.test(tokens[at].text); at--) {
    if (tokens[at].text === ')') closed++;
    else if (tokens[at].text === '(' && closed-- === 0) return tokens[at - 1].text !== 'for';
  }
  return true;
}
