// The expression of an `#if`: integers of 64 bits, signed or not.
import { SPELLINGS } from '../lex/keywords';
import { decodeNumber } from '../lex/number-literal';
import { decodeCharacter } from '../lex/text-literal';
import { isWord, type Token } from '../lex/token';
import { PRECEDENCE } from '../parse/precedence';
import { type Expander, type ExpansionContext, listExpander } from './expander';
import { error } from './macro';

interface Value {
  readonly value: bigint;
  readonly unsigned: boolean;
}

const DEEPEST_NESTING = 200;
const KNOWN_ATTRIBUTES =
  /^(?:__)?(?:aligned|deprecated|fallthrough|maybe_unused|nodiscard|noreturn|packed|unused)/;

const truth = (holds: boolean): Value => ({ value: holds ? 1n : 0n, unsigned: false });
const wrap = (value: bigint, unsigned: boolean): Value => ({
  value: unsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value),
  unsigned,
});
const clampShift = (count: bigint) => (count > 64n ? 64n : count < -64n ? -64n : count);

const OPERATORS: Readonly<Record<string, (a: bigint, b: bigint) => bigint | boolean>> = {
  '||': (a, b) => a !== 0n || b !== 0n,
  '&&': (a, b) => a !== 0n && b !== 0n,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '&': (a, b) => a & b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '<<': (a, b) => a << clampShift(b),
  '>>': (a, b) => a >> clampShift(b),
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b ? a / b : 0n),
  '%': (a, b) => (b ? a % b : 0n),
};

/** False, once reported, if the line is malformed. It may not be empty. */
export function evaluateCondition(
  line: readonly Token[],
  context: ExpansionContext,
  hasInclude: (operand: readonly Token[]) => boolean,
): boolean {
  return new Condition(listExpander(line, context), context, hasInclude).evaluate();
}

class Condition {
  private token: Token;
  private failed = false;
  private depth = 0;

  constructor(
    private readonly expander: Expander,
    private readonly context: ExpansionContext,
    private readonly hasInclude: (operand: readonly Token[]) => boolean,
  ) {
    this.token = expander.next();
  }

  evaluate(): boolean {
    const { value } = this.conditional(true);
    if (this.token.kind !== 'end') {
      const help = this.text === '=' ? 'Compare with `==`.' : undefined;
      this.fail(`\`#if\` cannot use \`${this.text}\` here`, help);
    }
    while (this.token.kind !== 'end') this.advance();
    return !this.failed && value !== 0n;
  }

  private get text(): string {
    return SPELLINGS.get(this.token.text) ?? this.token.text;
  }

  private advance(): void {
    this.token = this.expander.next();
  }

  private accept(text: string): boolean {
    if (this.failed || this.text !== text) return false;
    this.advance();
    return true;
  }

  private expect(text: string): void {
    if (!this.accept(text)) this.fail(`expected \`${text}\` in this condition`);
  }

  private fail(message: string, help?: string): Value {
    if (!this.failed) this.context.report(error('invalid-condition', message, this.token.span, help));
    this.failed = true;
    return truth(false);
  }

  private nested(parse: () => Value): Value {
    if (this.depth >= DEEPEST_NESTING) return this.fail('this condition is nested too deeply');
    this.depth++;
    const value = parse();
    this.depth--;
    return value;
  }

  /** conditional: binary [ '?' conditional ':' conditional ]. Only a `live` operand can divide by zero. */
  private conditional(live: boolean): Value {
    const test = this.binary(1, live);
    if (!this.accept('?')) return test;
    const holds = test.value !== 0n;
    const first = this.nested(() => this.conditional(live && holds));
    this.expect(':');
    const second = this.nested(() => this.conditional(live && !holds));
    return wrap((holds ? first : second).value, first.unsigned || second.unsigned);
  }

  /** binary: unary { operator unary } */
  private binary(loosest: number, live: boolean): Value {
    let left = this.unary(live);
    for (;;) {
      const operator = this.text;
      const level = PRECEDENCE.get(operator) ?? 0;
      if (level < loosest || !(operator in OPERATORS) || !this.accept(operator)) return left;
      const decided = operator === (left.value ? '||' : '&&');
      const right = this.binary(level + 1, live && !decided);
      if (live && right.value === 0n && '/%'.includes(operator))
        return this.fail('this condition divides by zero');
      const shifts = operator === '<<' || operator === '>>';
      const unsigned = left.unsigned || (right.unsigned && !shifts);
      const second = shifts ? right : wrap(right.value, unsigned);
      const result = OPERATORS[operator](wrap(left.value, unsigned).value, second.value);
      left = typeof result === 'boolean' ? truth(result) : wrap(result, unsigned);
    }
  }

  /** unary: ( '+' | '-' | '~' | '!' ) unary | '(' conditional ')' | primary */
  private unary(live: boolean): Value {
    if (this.accept('(')) {
      const inner = this.nested(() => this.conditional(live));
      this.expect(')');
      return inner;
    }
    const operator = ['+', '-', '~', '!'].find((each) => this.accept(each));
    if (!operator) return this.primary();
    const { value, unsigned } = this.nested(() => this.unary(live));
    if (operator === '!') return truth(value === 0n);
    return wrap(operator === '-' ? -value : operator === '~' ? ~value : value, unsigned);
  }

  /** primary: number | character | defined | query | name, where a name that is no macro counts as 0 */
  private primary(): Value {
    const { token } = this;
    if (token.text === 'defined') return this.defined();
    if (token.text.startsWith('__has_') && this.context.macros.has(token.text)) return this.query();
    if (isWord(token)) {
      this.advance();
      if (this.text !== '(') return truth(token.text === 'true');
      return this.fail(
        `\`#if\` cannot call \`${token.text}\`, because it runs before the program is compiled`,
      );
    }
    const decode =
      token.kind === 'number' ? decodeNumber : token.kind === 'character' ? decodeCharacter : undefined;
    const literal = decode?.(token);
    if (literal?.kind !== 'integer' && literal?.kind !== 'character') {
      return this.fail(`\`#if\` needs an integer ${token.text ? `in place of \`${token.text}\`` : 'here'}`);
    }
    this.advance();
    const value = BigInt(literal.value);
    return wrap(value, literal.kind === 'integer' && (/u/i.test(token.text) || value >> 63n !== 0n));
  }

  /** defined: 'defined' ( name | '(' name ')' ) */
  private defined(): Value {
    this.token = this.expander.nextUnexpanded();
    const parenthesized = this.text === '(';
    if (parenthesized) this.token = this.expander.nextUnexpanded();
    if (!isWord(this.token)) return this.fail('`defined` must be followed by a name');
    const value = truth(this.context.macros.has(this.token.text));
    this.advance();
    if (parenthesized) this.expect(')');
    return value;
  }

  /** query: ( '__has_include' | '__has_attribute' | '__has_cpp_attribute' ) '(' tokens ')' */
  private query(): Value {
    const name = this.text;
    this.advance();
    if (this.text !== '(') return this.fail(`expected \`(\` after \`${name}\``);
    const operand: Token[] = [];
    let token = this.expander.nextUnexpanded();
    for (; token.kind !== 'end' && token.text !== ')'; token = this.expander.nextUnexpanded())
      operand.push(token);
    this.token = token;
    this.expect(')');
    return truth(
      name === '__has_include' ? this.hasInclude(operand) : KNOWN_ATTRIBUTES.test(operand[0]?.text),
    );
  }
}
