import type { Span } from '../../ir/span';
import { KEYWORDS } from '../lex/keywords';
import { lex } from '../lex/lexer';
import { makeToken, type Token, withSpaceBefore } from '../lex/token';
import { closingParenthesis, error, type Macro, type Report } from './macro';

export interface MacroUse {
  readonly macro: Macro;
  readonly span: Span;
  /** One for each parameter, as written. */
  readonly arguments: readonly (readonly Token[])[];
  expandedArgument(index: number): readonly Token[];
}

interface Operand {
  readonly tokens: readonly Token[];
  /** The index in the body after it. */
  readonly end: number;
}

/** The macro's body between two indexes, with arguments put in and `#` and `##` applied. */
export function substitute(use: MacroUse, report: Report, from = 0, to = use.macro.body.length): Token[] {
  const { body, parameters, variadic } = use.macro;
  const result: Token[] = [];
  let leftIsEmpty = true;
  for (let at = from; at < to;) {
    const pastes = body[at].text === '##' && at + 1 < to;
    if (pastes) at++;
    const { tokens, end } = operand(use, at, pastes, report);
    const afterComma = pastes && !leftIsEmpty && body[at - 2].text === ',';
    let rest = 0;
    if (afterComma && variadic && body[at].text === parameters.at(-1)) {
      // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma when there are no arguments.
      if (tokens.length === 0) result.pop();
    } else if (tokens.length > 0) {
      const left = pastes && !leftIsEmpty ? result.pop() : undefined;
      if (left) result.push(...paste(left, tokens[0], use, report));
      else result.push(withSpaceBefore(tokens[0], body[at].spaceBefore));
      rest = 1;
    }
    for (; rest < tokens.length; rest++) result.push(tokens[rest]);
    leftIsEmpty = tokens.length === 0 && (leftIsEmpty || !pastes);
    at = end;
  }
  return result;
}

function operand(use: MacroUse, at: number, unexpanded: boolean, report: Report): Operand {
  const { kind, name, body, parameters, variadic, library } = use.macro;
  const token = body[at];
  if (token.text === '#' && kind === 'function' && at + 1 < body.length) {
    const { tokens, end } = operand(use, at + 1, true, report);
    return { tokens: [makeToken('string', stringize(tokens), use.span)], end };
  }
  if (token.text === '__VA_OPT__' && variadic) {
    const close = closingParenthesis(body, at + 1);
    const present = use.expandedArgument(parameters.length - 1).length > 0;
    return { tokens: present ? substitute(use, report, at + 2, close) : [], end: close + 1 };
  }
  const index = parameters.indexOf(token.text);
  if (index >= 0) {
    const asWritten = unexpanded || body[at + 1]?.text === '##';
    return { tokens: asWritten ? use.arguments[index] : use.expandedArgument(index), end: at + 1 };
  }
  const origin = { name, body, index: at, library };
  return { tokens: [makeToken(token.kind, token.text, use.span, token.spaceBefore, origin)], end: at + 1 };
}

function stringize(tokens: readonly Token[]): string {
  const parts = tokens.map(({ kind, text, spaceBefore }, index) => {
    const quoted = kind === 'string' || kind === 'character';
    return (index > 0 && spaceBefore ? ' ' : '') + (quoted ? text.replace(/["\\]/g, '\\$&') : text);
  });
  return `"${parts.join('')}"`;
}

/** Repeated pasting doubles a token's length each time. */
const LONGEST_PASTE = 10_000;

function paste(left: Token, right: Token, use: MacroUse, report: Report): Token[] {
  const text = left.text + right.text;
  // Our headers paste a thousand names, and starting the lexer for each is slow.
  if (use.macro.library && /^[a-z_]\w*$/i.test(text))
    return [makeToken(KEYWORDS.has(text) ? 'keyword' : 'identifier', text, use.span, left.spaceBefore)];
  const tokens = text.length <= LONGEST_PASTE ? lex(text, use.span.file).tokens : [];
  if (tokens.length === 2 && tokens[0].text === text) {
    return [makeToken(tokens[0].kind, text, use.span, left.spaceBefore)];
  }
  const message = `macro \`${use.macro.name}\` pastes \`${left.text}\` to \`${right.text}\`, which does not make one token`;
  report(
    error('invalid-paste', message, use.span, 'Remove the `##`: tokens can stand side by side without it.'),
  );
  return [left, right];
}
