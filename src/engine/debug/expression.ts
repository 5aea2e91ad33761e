// Reads the C expressions of watches and conditions. Nothing that changes the program can be written in one.
import { lex } from '../../compiler/lex/lexer';
import { decodeNumber } from '../../compiler/lex/number-literal';
import { decodeCharacter } from '../../compiler/lex/text-literal';
import { isWord, spell, type Token } from '../../compiler/lex/token';
import { PRECEDENCE } from '../../compiler/parse/precedence';
import { expandAll } from '../../compiler/preprocess/expander';
import { type MacroTable, parseMacro } from '../../compiler/preprocess/macro';
import type { DataType } from '../../ir/data-type';
import type { Module } from '../../ir/module';
import { EvaluationError, scalarValue, TYPES, type Value } from './value';

export type Expression =
  | { readonly kind: 'literal'; readonly value: Value }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Expression }
  | { readonly kind: 'cast'; readonly type: DataType; readonly operand: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: string;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: 'choice';
      readonly test: Expression;
      readonly then: Expression;
      readonly otherwise: Expression;
    }
  | { readonly kind: 'index'; readonly object: Expression; readonly index: Expression }
  | { readonly kind: 'member'; readonly object: Expression; readonly name: string }
  | { readonly kind: 'call'; readonly callee: Expression; readonly args: readonly Expression[] };

const LONGEST_TOKENS = 500;
const TYPE_WORDS = /^(bool|char|short|int|long|unsigned|signed|float|double|size_t)$/;
const CHANGES = /^(\+\+|--|([-+*/%&|^]|<<|>>)?=)$/;

function builtinType(spelling: string): DataType {
  if (spelling === 'size_t') return TYPES['unsigned long'];
  const word =
    (['bool', 'float', 'double', 'char', 'short', 'long'] as const).find((each) => spelling.includes(each)) ??
    'int';
  const integral = word !== 'bool' && word !== 'float' && word !== 'double';
  return integral && spelling.includes('unsigned') ? TYPES[`unsigned ${word}`] : TYPES[word];
}

interface Macros {
  readonly table: MacroTable;
  /** Defined in more than one way, so which is meant depends on the place. */
  readonly ambiguous: Set<string>;
}

const macrosByModule = new WeakMap<Module, Macros>();

function macrosOf(module: Module): Macros {
  const known = macrosByModule.get(module);
  if (known) return known;
  const macros: Macros = { table: new Map(), ambiguous: new Set() };
  for (const [file, { text, library }] of module.files.entries()) {
    const tokens = library ? [] : lex(text, file).tokens;
    for (const [at, token] of tokens.entries()) {
      if (token.text !== '#' || !token.startsLine || tokens[at + 1].text !== 'define') continue;
      let end = at + 2;
      while (!tokens[end].startsLine && tokens[end].kind !== 'end') end++;
      const macro = end > at + 2 ? parseMacro(tokens.slice(at + 2, end), false, () => {}) : undefined;
      if (!macro) continue;
      const earlier = macros.table.get(macro.name);
      if (earlier && spell(earlier.body) !== spell(macro.body)) macros.ambiguous.add(macro.name);
      macros.table.set(macro.name, macro);
    }
  }
  macrosByModule.set(module, macros);
  return macros;
}

function expand(module: Module, text: string): readonly Token[] {
  const { table, ambiguous } = macrosOf(module);
  return expandAll(lex(text, 0).tokens.slice(0, -1), {
    macros: table,
    active: new Set(),
    budget: 20 * LONGEST_TOKENS,
    depth: 0,
    dynamicValue: (name) => name,
    report({ message }) {
      throw new EvaluationError(message);
    },
    onUse({ name }) {
      if (ambiguous.has(name)) throw new EvaluationError(`\`${name}\` is defined in more than one way`);
    },
  });
}

class Parser {
  private at = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  whole(): Expression {
    const expression = this.choice();
    if (this.at < this.tokens.length) throw this.unexpected();
    return expression;
  }

  private peek(ahead = 0): string {
    return this.tokens.at(this.at + ahead)?.text ?? '';
  }

  private take(text: string): boolean {
    return this.peek() === text && ++this.at > 0;
  }

  private expect(text: string): void {
    if (!this.take(text))
      throw this.peek() === '' ? new EvaluationError(`\`${text}\` is missing`) : this.unexpected();
  }

  private unexpected(): EvaluationError {
    const text = this.peek();
    if (text === '=') return new EvaluationError('`=` would change the program: compare with `==`');
    if (CHANGES.test(text)) return new EvaluationError(`\`${text}\` would change the program`);
    return new EvaluationError(text === '' ? 'the expression is unfinished' : `unexpected \`${text}\``);
  }

  /** binary [ '?' choice ':' choice ] */
  private choice(): Expression {
    const test = this.binary(1);
    if (!this.take('?')) return test;
    const then = this.choice();
    this.expect(':');
    return { kind: 'choice', test, then, otherwise: this.choice() };
  }

  private binary(loosest: number): Expression {
    let left = this.unary();
    for (;;) {
      const operator = this.peek();
      const level = PRECEDENCE.get(operator) ?? 0;
      if (level < loosest) return left;
      this.at++;
      left = { kind: 'binary', operator, left, right: this.binary(level + 1) };
    }
  }

  /** '(' words of a built-in type ')' */
  private typeInParentheses(): DataType | undefined {
    if (this.peek() !== '(' || !TYPE_WORDS.test(this.peek(1))) return undefined;
    const words: string[] = [];
    for (this.at++; TYPE_WORDS.test(this.peek()); this.at++) words.push(this.peek());
    this.expect(')');
    return builtinType(words.join(' '));
  }

  private unary(): Expression {
    const type = this.typeInParentheses();
    if (type) return { kind: 'cast', type, operand: this.unary() };
    const operator = this.peek();
    if (!/^([-+!~*&]|sizeof)$/.test(operator)) return this.postfix();
    this.at++;
    const measured = operator === 'sizeof' ? this.typeInParentheses() : undefined;
    return {
      kind: 'unary',
      operator,
      operand: measured ? { kind: 'literal', value: { type: measured } } : this.unary(),
    };
  }

  private postfix(): Expression {
    for (let object = this.primary(); ;) {
      if (this.take('[')) {
        object = { kind: 'index', object, index: this.choice() };
        this.expect(']');
      } else if (this.take('.')) object = { kind: 'member', object, name: this.word() };
      else if (this.take('->'))
        object = {
          kind: 'member',
          object: { kind: 'unary', operator: '*', operand: object },
          name: this.word(),
        };
      else if (this.take('(')) {
        const args: Expression[] = [];
        while (this.peek() !== ')' && (args.length === 0 || this.take(','))) args.push(this.choice());
        this.expect(')');
        object = { kind: 'call', callee: object, args };
      } else return object;
    }
  }

  private word(): string {
    const token = this.tokens.at(this.at);
    if (!token || !isWord(token)) throw this.unexpected();
    this.at++;
    return token.text;
  }

  private primary(): Expression {
    if (this.take('(')) {
      const inner = this.choice();
      this.expect(')');
      return inner;
    }
    const token = this.tokens.at(this.at);
    if (token?.kind === 'number' || token?.kind === 'character') {
      this.at++;
      const literal = token.kind === 'number' ? decodeNumber(token) : decodeCharacter(token);
      if (literal.kind !== 'integer' && literal.kind !== 'floating' && literal.kind !== 'character')
        throw new EvaluationError(`\`${token.text}\` is not a number`);
      return { kind: 'literal', value: scalarValue(builtinType(literal.type), literal.value) };
    }
    let name = this.word();
    while (this.take('::')) name += `::${this.word()}`;
    if (name === 'true' || name === 'false')
      return { kind: 'literal', value: scalarValue(TYPES.bool, name === 'true') };
    if (name === 'nullptr' || name === 'NULL') return { kind: 'literal', value: scalarValue(TYPES.long, 0) };
    return { kind: 'name', name };
  }
}

/** The student's macros are expanded. Throws an `EvaluationError`. */
export function parseExpression(module: Module, text: string): Expression {
  const tokens = expand(module, text);
  if (tokens.length > LONGEST_TOKENS) throw new EvaluationError('the expression is too long');
  return new Parser(tokens).whole();
}
