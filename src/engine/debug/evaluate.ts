// Works out an expression for one thread, by C's rules. It only reads.
import type { DataType } from '../../ir/data-type';
import { containerOf, heldPointer } from './containers';
import type { Expression } from './expression';
import { lookUp, type Scope } from './scope';
import {
  attempt,
  elementOf,
  EvaluationError,
  memberOf,
  pointerValue,
  read,
  readPointer,
  scalarValue,
  TYPES,
  Unreadable,
  type Value,
} from './value';

type Scalar = number | bigint;

const COMPARISONS: Partial<Record<string, (a: Scalar, b: Scalar) => boolean>> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
};

const ON_FLOATS: Partial<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

const ON_INTEGERS: Partial<Record<string, (a: bigint, b: bigint) => bigint>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
};

function promoted(type: DataType): DataType {
  if (type.kind === 'float') return type;
  const unsigned = !('signed' in type && type.signed) && type.size >= 4;
  if (type.size > 4) return unsigned ? TYPES['unsigned long'] : TYPES.long;
  return unsigned ? TYPES['unsigned int'] : TYPES.int;
}

/** The usual arithmetic conversions. */
function commonType(left: DataType, right: DataType): DataType {
  const rank = (type: DataType) =>
    (type.kind === 'float' ? 100 : 0) + 2 * type.size + Number('signed' in type && !type.signed);
  const [a, b] = [promoted(left), promoted(right)];
  return rank(a) >= rank(b) ? a : b;
}

function convert(scope: Scope, value: Value, type: DataType): Scalar {
  const scalar = read(scope, value);
  return value.type.name === type.name ? scalar : read(scope, scalarValue(type, scalar));
}

function addressTaken(scope: Scope, { type, pointer, bits }: Value): Value {
  if (!pointer || bits) throw new EvaluationError('that is in a register, and has no address');
  return pointerValue(scope, type, pointer);
}

/** An array stands for a pointer to its start, and a smart pointer for the plain one. */
function decayed(scope: Scope, value: Value): Value {
  return value.type.kind === 'array'
    ? addressTaken(scope, elementOf(scope, value, 0))
    : (heldPointer(scope, value) ?? value);
}

export function isTrue(scope: Scope, value: Value): boolean {
  return Number(read(scope, decayed(scope, value))) !== 0;
}

function wholeNumber(scope: Scope, value: Value): number {
  if (value.type.kind === 'float') throw new EvaluationError('an index must be an integer');
  return Number(read(scope, value));
}

function pointerArithmetic(scope: Scope, operator: string, left: Value, right: Value): Value {
  if (operator === '-' && left.type.kind === 'pointer' && right.type.kind === 'pointer') {
    const [a, b] = [readPointer(scope, left), readPointer(scope, right)];
    if (a.id !== b.id) throw new EvaluationError('the pointers are into different allocations');
    return scalarValue(TYPES.long, (a.address - b.address) / elementOf(scope, left, 0).type.size);
  }
  const [base, offset] = left.type.kind === 'pointer' ? [left, right] : [right, left];
  if (offset.type.kind === 'pointer' || (operator !== '+' && (operator !== '-' || base !== left)))
    throw new EvaluationError(`\`${operator}\` does not work on these pointers`);
  return addressTaken(
    scope,
    elementOf(scope, base, wholeNumber(scope, offset) * (operator === '-' ? -1 : 1)),
  );
}

function binary(scope: Scope, operator: string, left: Value, right: Value): Value {
  const shifts = operator === '<<' || operator === '>>';
  const type = shifts ? promoted(left.type) : commonType(left.type, right.type);
  const compare = COMPARISONS[operator];
  if (!compare && (left.type.kind === 'pointer' || right.type.kind === 'pointer'))
    return pointerArithmetic(scope, operator, left, right);
  const [a, b] = [convert(scope, left, type), shifts ? read(scope, right) : convert(scope, right, type)];
  if (compare) return scalarValue(TYPES.bool, compare(a, b));
  if (b === 0n && (operator === '/' || operator === '%')) throw new EvaluationError('division by zero');
  if (shifts && (b < 0 || b >= type.size * 8)) throw new EvaluationError(`cannot shift by ${b}`);
  const result =
    typeof a === 'bigint' && typeof b === 'bigint'
      ? ON_INTEGERS[operator]?.(a, b)
      : ON_FLOATS[operator]?.(Number(a), Number(b));
  if (result === undefined) throw new EvaluationError(`\`${operator}\` needs integers`);
  return scalarValue(type, result);
}

function unary(scope: Scope, operator: string, operand: Value): Value {
  if (operator === 'sizeof') return scalarValue(TYPES['unsigned long'], operand.type.size);
  if (operator === '&') return addressTaken(scope, operand);
  if (operator === '*') return elementOf(scope, decayed(scope, operand), 0);
  if (operator === '!') return scalarValue(TYPES.bool, !isTrue(scope, operand));
  const scalar = read(scope, operand);
  if (operator === '~' && typeof scalar === 'number') throw new EvaluationError('`~` needs an integer');
  return scalarValue(
    promoted(operand.type),
    operator === '-' ? -scalar : operator === '~' ? ~scalar : scalar,
  );
}

function subscript(scope: Scope, object: Value, index: Value): Value {
  const container = object.type.kind === 'record' ? containerOf(scope, object) : undefined;
  if (!container) return elementOf(scope, decayed(scope, object), wholeNumber(scope, index));
  if (container.at) {
    const position = wholeNumber(scope, index);
    if (position < 0 || position >= container.size) throw new Unreadable('out of bounds');
    return container.at(position);
  }
  for (const { key, value } of container.entries())
    if (key && isTrue(scope, binary(scope, '==', key, index))) return value;
  throw new Unreadable('no such key');
}

function call(scope: Scope, callee: Expression, args: readonly Value[]): Value {
  if (callee.kind === 'member' && args.length === 0 && /^(size|length|empty)$/.test(callee.name)) {
    const size = containerOf(scope, evaluate(scope, callee.object))?.size;
    if (size !== undefined)
      return callee.name === 'empty'
        ? scalarValue(TYPES.bool, size === 0)
        : scalarValue(TYPES['unsigned long'], size);
  }
  const name = callee.kind === 'name' ? callee.name.replace(/^(std::)?f?(min|max|abs)f?$/, '$2') : '';
  if ((name === 'min' || name === 'max') && args.length === 2) {
    const first = isTrue(scope, binary(scope, name === 'min' ? '<' : '>', args[0], args[1]));
    return scalarValue(commonType(args[0].type, args[1].type), read(scope, args[first ? 0 : 1]));
  }
  if (name === 'abs' && args.length === 1) return unary(scope, read(scope, args[0]) < 0 ? '-' : '+', args[0]);
  throw new EvaluationError('only `min`, `max`, `abs`, `size` and `empty` can be called here');
}

/** Throws an `EvaluationError`. */
export function evaluate(scope: Scope, expression: Expression): Value {
  const of = (inner: Expression) => evaluate(scope, inner);
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'name':
      return lookUp(scope, expression.name);
    case 'unary':
      return unary(scope, expression.operator, of(expression.operand));
    case 'cast':
      return scalarValue(expression.type, read(scope, decayed(scope, of(expression.operand))));
    case 'choice': {
      const [taken, other] = isTrue(scope, of(expression.test))
        ? [expression.then, expression.otherwise]
        : [expression.otherwise, expression.then];
      return balanced(scope, of(taken), other);
    }
    case 'index':
      return subscript(scope, of(expression.object), of(expression.index));
    case 'member':
      return memberOf(scope, of(expression.object), expression.name);
    case 'call':
      return call(scope, expression.callee, expression.args.map(of));
    case 'binary': {
      const { operator, left, right } = expression;
      if (operator === '&&')
        return scalarValue(TYPES.bool, isTrue(scope, of(left)) && isTrue(scope, of(right)));
      if (operator === '||')
        return scalarValue(TYPES.bool, isTrue(scope, of(left)) || isTrue(scope, of(right)));
      return binary(scope, operator, decayed(scope, of(left)), decayed(scope, of(right)));
    }
  }
}

/** Both arms of `?:` decide its type, but the one not taken may well have no value. */
function balanced(scope: Scope, taken: Value, other: Expression): Value {
  const isNumber = ({ kind }: DataType) =>
    kind === 'integer' || kind === 'float' || kind === 'char' || kind === 'bool';
  const otherType = attempt(
    () => evaluate(scope, other).type,
    () => taken.type,
  );
  if (otherType.name === taken.type.name || !isNumber(otherType) || !isNumber(taken.type)) return taken;
  return scalarValue(commonType(taken.type, otherType), read(scope, taken));
}
