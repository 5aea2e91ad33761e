import { integerOf, VOLATILE, wrapInteger } from '../model';
import type { Expression, ExpressionOf } from '../model';
import { containsNode, isExpression, type Node } from '../model/walk';
import type { Warn } from '.';

const PURE = new Set<Node['kind']>([
  'integer',
  'float',
  'string',
  'variable',
  'this',
  'member',
  'dereference',
  'offset',
  'address',
  'decay',
  'load',
  'convert',
  'unary',
  'binary',
  'compare',
  'logical',
  'function',
]);

/** The value of a literal or a named constant, perhaps negated or converted. */
export function integerValue(it: Expression): bigint | undefined {
  if (it.kind === 'integer') return it.value;
  const type = integerOf(it.type);
  if (!type || (it.kind !== 'convert' && !(it.kind === 'unary' && it.operator === '-'))) return undefined;
  const inner = integerValue(it.operand);
  return inner === undefined ? undefined : wrapInteger(it.kind === 'unary' ? -inner : inner, type);
}

export function checkExpression(node: Node, warn: Warn): void {
  switch (node.kind) {
    case 'expression':
      return checkEffect(node.expression, warn);
    case 'if':
    case 'loop':
      return node.condition && checkCondition(node.condition, warn);
    case 'binary':
      return checkArithmetic(node, warn);
    case 'compare':
      return checkUnsigned(node, warn);
    case 'comma':
      return checkComma(node, warn);
    case 'convert':
      return checkLostFraction(node, warn);
  }
}

function isPure(it: Expression): boolean {
  const acts = (node: Node) =>
    !PURE.has(node.kind) || (isExpression(node) && (node.type.cv & VOLATILE) !== 0);
  return it.type.kind !== 'void' && !containsNode(it, acts);
}

function checkEffect(it: Expression, warn: Warn): void {
  if (!isPure(it)) return;
  const meantAssignment = it.kind === 'compare' && it.operator === '==';
  const help =
    it.kind === 'function' ? 'To call it, add `()`.' : meantAssignment ? 'To assign, write `=`.' : undefined;
  warn({ code: 'no-effect', message: 'this expression has no effect', span: it.span, help });
}

function checkCondition(condition: Expression, warn: Warn): void {
  let it = condition;
  while (it.kind === 'convert' || it.kind === 'load') it = it.operand;
  if (it.kind !== 'assign' || integerValue(it.value) === undefined) return;
  const message = 'this condition assigns a constant, so it always goes the same way';
  warn({ code: 'assignment-as-condition', message, span: it.span, help: 'To compare, write `==`.' });
}

function checkArithmetic({ operator, left, right, type, span }: ExpressionOf<'binary'>, warn: Warn): void {
  const integer = integerOf(type);
  const second = integerValue(right);
  if (!integer || second === undefined) return;
  if ((operator === '/' || operator === '%') && second === 0n) {
    warn({ code: 'division-by-zero', message: 'this divides by zero', span });
  } else if ((operator === '<<' || operator === '>>') && (second < 0n || second >= integer.size * 8)) {
    const message = `a ${integer.size * 8}-bit value cannot be shifted by ${second}`;
    warn({
      code: 'shift-count',
      message,
      span,
      help: second > 0n && second < 64n ? 'Shift a 64-bit value, such as `1ull`.' : undefined,
    });
  } else if (integer.signed && (operator === '+' || operator === '*')) {
    const first = exactValue(left);
    const result = first === undefined ? 0n : operator === '+' ? first + second : first * second;
    if (wrapInteger(result, integer) === result || wrapInteger(first ?? 0n, integer) !== first) return;
    const message = `the result, ${result}, does not fit in \`${integer.name}\``;
    warn({
      code: 'integer-overflow',
      message,
      span,
      help: 'Make the first operand wider, for example with `(size_t)`.',
    });
  }
}

/** As in `5 / 9 * degrees`, where the quotient turns real only after it was rounded down. */
function checkLostFraction({ operand, type, explicit }: ExpressionOf<'convert'>, warn: Warn): void {
  if (type.kind !== 'float' || explicit || operand.kind !== 'binary' || operand.operator !== '/') return;
  const { left, right, span } = operand;
  if (left.kind !== 'integer' || right.kind !== 'integer' || !left.literal || !right.literal) return;
  if (right.value === 0n || left.value % right.value === 0n) return;
  const real = `${left.value}.0${type.size === 4 ? 'f' : ''}`;
  warn({
    code: 'integer-division',
    message: `\`${left.value} / ${right.value}\` divides integers, so it is ${left.value / right.value}`,
    span,
    help: `To keep the fraction, write \`${real} / ${right.value}\`.`,
  });
}

/** Also follows a chain of products, as in `4 * 1024 * 1024 * 1024`. */
function exactValue(it: Expression): bigint | undefined {
  if (it.kind !== 'binary' || it.operator !== '*') return integerValue(it);
  const [left, right] = [exactValue(it.left), integerValue(it.right)];
  return left === undefined || right === undefined ? undefined : left * right;
}

function checkUnsigned({ operator, left, right, span }: ExpressionOf<'compare'>, warn: Warn): void {
  if ((operator !== '<' && operator !== '>=') || integerOf(left.type)?.signed !== false) return;
  if (integerValue(right) !== 0n || integerValue(left) !== undefined) return;
  warn({
    code: 'unsigned-comparison',
    message: `an unsigned value is never negative, so this is always ${operator === '>='}`,
    span,
    notes: [
      { text: 'Going below zero wraps round to a huge number. `threadIdx.x` and `size_t` are unsigned.' },
    ],
    help: 'Keep the value in an `int`.',
  });
}

/** As in `dim3 grid = (4, 4)`, which is just 4. */
function checkComma({ left, span }: ExpressionOf<'comma'>, warn: Warn): void {
  if (!isPure(left)) return;
  warn({
    code: 'no-effect',
    message: 'the value before this comma is thrown away',
    span,
    notes: [{ text: 'Outside a call, `(a, b)` is just `b`.' }],
    help: 'For a size in two dimensions write `dim3(a, b)`, and for an element write `m[a][b]`.',
  });
}
