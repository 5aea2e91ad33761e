// The syntax of `{{ values }}`, claims and budgets.
import { LessonError } from '../program';

/** One link of `tiled.launch(2).time`. */
export interface Link {
  readonly name: string;
  readonly args?: readonly Expression[];
}

export type Expression =
  | { readonly kind: 'literal'; readonly value: number | string }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: string;
      readonly left: Expression;
      readonly right: Expression;
    }
  | { readonly kind: 'path'; readonly links: readonly Link[]; readonly source: string };

/** Loosest first. */
const LEVELS = [['||'], ['&&'], ['==', '!='], ['<=', '>=', '<', '>'], ['<<'], ['+', '-'], ['*', '/', '%']];
const TOKEN = /\d+(?:\.\d+)?(?:e-?\d+)?|[A-Za-z_]\w*|"[^"]*"|'[^']*'|“[^”]*”|[<>=!]=|<<|&&|\|\||\S/g;
const MOST_TOKENS = 400;

export function parseExpression(source: string): Expression {
  const matches = [...source.matchAll(TOKEN)];
  const tokens = matches.map(([text]) => text);
  if (tokens.length > MOST_TOKENS) throw new LessonError('this expression is too long');
  let at = 0;

  function take(text: string): boolean {
    if (tokens[at] !== text) return false;
    at++;
    return true;
  }

  function fail(wanted: string): never {
    const found = at < tokens.length ? `\`${tokens[at]}\`` : 'the end';
    throw new LessonError(`in \`${source}\`, expected ${wanted} but found ${found}`);
  }

  function binary(level = 0): Expression {
    if (level === LEVELS.length) return unary();
    let left = binary(level + 1);
    while (LEVELS[level].includes(tokens[at])) {
      const operator = tokens[at++];
      left = { kind: 'binary', operator, left, right: binary(level + 1) };
    }
    return left;
  }

  // unary = ("-" | "!") unary | "(" binary ")" | number | text | link ("." link)*
  function unary(): Expression {
    const token = tokens[at] ?? '';
    if (take('-') || take('!')) return { kind: 'unary', operator: token, operand: unary() };
    if (take('(')) {
      const inner = binary();
      return take(')') ? inner : fail('`)`');
    }
    if (/^\d/.test(token)) return { kind: 'literal', value: Number(tokens[at++]) };
    if (/^["'“]./.test(token)) return { kind: 'literal', value: tokens[at++].slice(1, -1) };
    const start = matches.at(at)?.index;
    const links = [link()];
    while (take('.')) links.push(link());
    return { kind: 'path', links, source: source.slice(start, matches.at(at)?.index).trim() };
  }

  // link = name ("(" binary ("," binary)* ")")?
  function link(): Link {
    if (!/^[A-Za-z_]/.test(tokens[at] ?? '')) fail('a number or a name');
    const name = tokens[at++];
    if (!take('(')) return { name };
    const args = [binary()];
    while (take(',')) args.push(binary());
    return take(')') ? { name, args } : fail('`)`');
  }

  const expression = binary();
  return at === tokens.length ? expression : fail('an operator');
}
