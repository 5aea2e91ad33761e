import type { Diagnostic } from '../../ir/diagnostic';
import type { Span } from '../../ir/span';
import { isWord, spell, type Token } from '../lex/token';

export interface Macro {
  /** A `dynamic` one, such as `__LINE__`, is computed. An `inert` one is defined but never replaced. */
  readonly kind: 'object' | 'function' | 'dynamic' | 'inert';
  readonly name: string;
  readonly span: Span;
  /** The last is `__VA_ARGS__`, or its GNU name, when `variadic`. */
  readonly parameters: readonly string[];
  readonly variadic: boolean;
  readonly body: readonly Token[];
  /** Ours, or predefined. */
  readonly library: boolean;
}

export interface MacroLookup {
  get(name: string): Macro | undefined;
}

export interface MacroTable extends MacroLookup {
  has(name: string): boolean;
  set(name: string, macro: Macro): void;
  delete(name: string): void;
}

export type Report = (diagnostic: Diagnostic) => void;

export function error(code: string, message: string, span: Span, help?: string): Diagnostic {
  return { severity: 'error', code, message, span, help };
}

/** define: name [ '(' parameters ')' ] body, where the parenthesis touches the name */
export function parseMacro(line: readonly Token[], library: boolean, report: Report): Macro | undefined {
  const [{ text: name, span }, open] = line;
  if (open?.text !== '(' || open.spaceBefore) {
    const body = line.slice(1);
    return checkBody({ kind: 'object', name, span, parameters: [], variadic: false, body, library }, report);
  }
  const parameters: string[] = [];
  let variadic = false;
  let at = 2;
  let wellFormed = true;
  while (wellFormed && line[at]?.text !== ')') {
    wellFormed = parameters.length === 0 || (!variadic && line[at++]?.text === ',');
    const word = line[at] && isWord(line[at]) ? line[at++].text : undefined;
    variadic = line[at]?.text === '...';
    if (variadic) at++;
    wellFormed &&= word === undefined ? variadic : !parameters.includes(word);
    parameters.push(word ?? '__VA_ARGS__');
  }
  if (wellFormed) {
    const body = line.slice(at + 1);
    return checkBody({ kind: 'function', name, span, parameters, variadic, body, library }, report);
  }
  const message = `the parameters of macro \`${name}\` must be different names, between commas, closed by \`)\``;
  report(
    error('invalid-macro', message, open.span, `If \`(\` starts its value, put a space after \`${name}\`.`),
  );
  return undefined;
}

function checkBody(macro: Macro, report: Report): Macro | undefined {
  const { body, parameters } = macro;
  for (const [index, { text, span }] of body.entries()) {
    const next = body[index + 1]?.text;
    let message: string | undefined;
    if (text === '##' && (index === 0 || next === undefined)) {
      message = '`##` joins two tokens, so it cannot start or end a macro';
    } else if (
      text === '#' &&
      macro.kind === 'function' &&
      !parameters.includes(next) &&
      next !== '__VA_OPT__'
    ) {
      message = '`#` in a macro must be followed by one of its parameters';
    } else if (text === '__VA_OPT__' && macro.variadic && closingParenthesis(body, index + 1) < 0) {
      message = '`__VA_OPT__` must be followed by text in parentheses';
    }
    if (message) {
      const help = next === 'pragma' ? 'Inside a macro, write `_Pragma("unroll")`.' : undefined;
      report(error('invalid-macro', message, span, help));
      return undefined;
    }
  }
  return macro;
}

/** -1 unless `open` is a parenthesis that closes. */
export function closingParenthesis(tokens: readonly Token[], open: number): number {
  if (tokens[open]?.text !== '(') return -1;
  for (let at = open, depth = 0; at < tokens.length; at++) {
    if (tokens[at].text === '(') depth++;
    else if (tokens[at].text === ')' && --depth === 0) return at;
  }
  return -1;
}

export function spellMacro({ kind, name, parameters, variadic, body }: Macro): string {
  const list = `(${parameters.join(', ')}${variadic ? '...' : ''})`.replace('__VA_ARGS__', '');
  return `#define ${name}${kind === 'function' ? list : ''} ${spell(body)}`.trimEnd();
}
