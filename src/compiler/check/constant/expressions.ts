import { integerOf, isScalar, sizeOf, wrapInteger } from '../model';
import type { Expression, ExpressionOf, Type } from '../model';
import {
  compareNumbers,
  floatArithmetic,
  floatToInteger,
  integerArithmetic,
  integerToFloat32,
} from './arithmetic';
import { call } from './calls';
import type { Evaluation } from './evaluation';
import { dataSize, initialize } from './initialize';
import { advance, asInteger, asPointer, fieldOf, isTrue, NULL_POINTER, Refusal, zeroOf } from './memory';
import type { Pointer, Value } from './memory';

const RUN_TIME_ONLY: Partial<Record<Expression['kind'], string>> = {
  new: '`new` happens only at run time',
  delete: '`delete` happens only at run time',
  throw: 'it throws an exception',
  launch: 'a kernel is launched only at run time',
};

/** A scalar prvalue's value, or a pointer to what a glvalue designates. */
export function evaluate(run: Evaluation, expression: Expression): Value {
  try {
    run.step();
    if (run.options.exact && expression.type.kind === 'float' && expression.type.size > 8) {
      throw new Refusal('it needs `long double` arithmetic');
    }
    return evaluateNode(run, expression);
  } catch (refusal) {
    if (refusal instanceof Refusal && run.depth === 0) refusal.span ??= expression.span;
    throw refusal;
  }
}

export function locate(run: Evaluation, expression: Expression): Pointer {
  return asPointer(evaluate(run, expression));
}

export function evaluateAndDrop(run: Evaluation, expression: Expression): void {
  const { category, type } = expression;
  if (category !== 'prvalue' || isScalar(type) || type.kind === 'void') evaluate(run, expression);
  else initialize(run, run.allocate(type).start, type, expression);
}

function evaluateNode(run: Evaluation, it: Expression): Value {
  switch (it.kind) {
    case 'integer':
    case 'float':
      return it.value;
    case 'zero':
    case 'uninitialized':
      return zeroOf(it.type);
    case 'string':
      return run.literal(it);
    case 'variable':
      return follow(run, run.storageOf(it.variable).start, it.variable.type);
    case 'function':
      return { kind: 'function', function: it.function };
    case 'this':
      return known(run.frame.self, '`this` is known only at run time');
    case 'current':
    case 'operand':
      return known(run.frame[it.kind], 'it changes a variable');
    case 'source-element':
      return known(run.frame.sourceElement, 'it copies an array');
    case 'member':
      return follow(run, fieldOf(locate(run, it.object), it.field), it.field.type);
    case 'base':
    case 'derived':
      return convertClass(run, it);
    case 'dereference':
      return evaluate(run, it.pointer);
    case 'address':
    case 'decay':
      return evaluate(run, it.operand);
    case 'load':
      return run.read(locate(run, it.operand), it.type);
    case 'convert':
      return convert(run, it);
    case 'unary':
      return unary(it, evaluate(run, it.operand));
    case 'binary':
      return binary(it, evaluate(run, it.left), evaluate(run, it.right));
    case 'compare':
      return compare(it, evaluate(run, it.left), evaluate(run, it.right)) ? 1n : 0n;
    case 'logical': {
      const left = evaluate(run, it.left);
      return isTrue(left) === (it.operator === '&&') ? evaluate(run, it.right) : left;
    }
    case 'offset':
      return advance(locate(run, it.pointer), Number(asInteger(evaluate(run, it.index))) * it.scale);
    case 'difference': {
      const [left, right] = [locate(run, it.left), locate(run, it.right)];
      if (left.storage !== right.storage) throw new Refusal('it subtracts pointers into different objects');
      return BigInt(Math.trunc((left.offset - right.offset) / (it.scale || 1)));
    }
    case 'conditional':
      return evaluate(run, isTrue(evaluate(run, it.condition)) ? it.ifTrue : it.ifFalse);
    case 'comma':
      evaluateAndDrop(run, it.left);
      return evaluate(run, it.right);
    case 'assign':
      return assign(run, it);
    case 'modify':
      return modify(run, it);
    case 'call':
    case 'indirect-call':
      return call(run, it);
    case 'temporary': {
      if (needsDestructor(run, it.type)) throw new Refusal('it makes an object that has a destructor');
      const { start } = run.allocate(it.type);
      initialize(run, start, it.type, it.value);
      return start;
    }
    case 'member-pointer':
      return { kind: 'member', member: it.member, offset: 0 };
    case 'member-pointer-cast': {
      const { member, offset } = asMember(evaluate(run, it.operand));
      return { kind: 'member', member, offset: member ? offset + it.offset : 0 };
    }
    case 'member-at': {
      const object = locate(run, it.object);
      const { member, offset } = asMember(evaluate(run, it.pointer));
      if (member?.kind !== 'field') throw new Refusal('it uses a null member pointer');
      return fieldOf(advance(object, offset), member);
    }
    default:
      throw new Refusal(RUN_TIME_ONLY[it.kind] ?? 'its value is known only at run time');
  }
}

function known<T>(value: T | undefined, otherwise: string): T {
  if (value === undefined) throw new Refusal(otherwise);
  return value;
}

export function asMember(value: Value): Extract<Value, { kind: 'member' }> {
  if (typeof value === 'object' && value.kind === 'member') return value;
  throw new Refusal('it is not a member pointer');
}

export function needsDestructor(run: Evaluation, type: Type): boolean {
  if (type.kind === 'array') return needsDestructor(run, type.element);
  return type.kind === 'class' && run.semantics.destructorOf(type.entity) !== undefined;
}

function follow(run: Evaluation, at: Pointer, declared: Type): Value {
  return declared.kind === 'reference' ? run.read(at, declared) : at;
}

function convertClass(run: Evaluation, it: ExpressionOf<'base' | 'derived'>): Value {
  if (it.path[0]?.virtual) throw new Refusal('a virtual base is found only at run time');
  const pointer = locate(run, it.operand);
  const distance = it.path.reduce((sum, base) => sum + base.offset, 0);
  return isTrue(pointer) ? advance(pointer, it.kind === 'base' ? distance : -distance) : pointer;
}

function convert(run: Evaluation, it: ExpressionOf<'convert'>): Value {
  if (it.conversion === 'discard') {
    evaluateAndDrop(run, it.operand);
    return 0n;
  }
  const value = evaluate(run, it.operand);
  switch (it.conversion) {
    case 'retype':
      return value;
    case 'to-bool':
      return isTrue(value) ? 1n : 0n;
    case 'arithmetic':
      return toArithmetic(value, it.type);
    case 'integer-to-pointer':
      return advance(NULL_POINTER, exactNumber(BigInt.asIntN(64, asInteger(value))));
    case 'pointer-to-integer': {
      const { storage, offset } = asPointer(value);
      if (storage) throw new Refusal('an address is known only at run time');
      return toArithmetic(BigInt(offset), it.type);
    }
  }
}

function exactNumber(value: bigint): number {
  if (!Number.isSafeInteger(Number(value))) throw new Refusal('an address is known only at run time');
  return Number(value);
}

function toArithmetic(value: Value, type: Type): Value {
  if (typeof value === 'object') throw new Refusal('it is not a number');
  const integer = integerOf(type);
  if (integer)
    return typeof value === 'bigint' ? wrapInteger(value, integer) : floatToInteger(value, integer);
  if (sizeOf(type) > 4) return Number(value);
  return typeof value === 'bigint' ? integerToFloat32(value) : Math.fround(value);
}

function unary({ operator, type }: ExpressionOf<'unary'>, value: Value): Value {
  if (operator === '!') return isTrue(value) ? 0n : 1n;
  if (typeof value === 'number') return -value;
  return toArithmetic(operator === '-' ? -asInteger(value) : ~asInteger(value), type);
}

function binary({ operator, type }: ExpressionOf<'binary'>, left: Value, right: Value): Value {
  if (typeof left === 'number' && typeof right === 'number') {
    const result = floatArithmetic(operator, left, right);
    // The sign of a new NaN differs between host and device.
    if (Number.isNaN(result)) throw new Refusal('its result is not a number');
    return toArithmetic(result, type);
  }
  return integerArithmetic(
    operator,
    asInteger(left),
    asInteger(right),
    known(integerOf(type), 'it is not a number'),
  );
}

function compare({ operator }: ExpressionOf<'compare'>, left: Value, right: Value): boolean {
  if (typeof left !== 'object' && typeof right !== 'object') return compareNumbers(operator, left, right);
  const [[leftTarget, leftOffset], [rightTarget, rightOffset]] = [identify(left), identify(right)];
  if (leftTarget === rightTarget) return compareNumbers(operator, leftOffset, rightOffset);
  if (operator === '==' || operator === '!=') return operator === '!=';
  throw new Refusal('it orders pointers into different objects');
}

function identify(value: Value): [target: unknown, offset: number] {
  if (typeof value !== 'object' || value.kind === 'table') return [value, 0];
  if (value.kind === 'function') return [value.function, 0];
  return [value.kind === 'pointer' ? value.storage : value.member, value.offset];
}

function assign(run: Evaluation, { target, value }: ExpressionOf<'assign'>): Value {
  if (isScalar(target.type)) {
    const stored = evaluate(run, value);
    const to = locate(run, target);
    run.write(to, target.type, stored);
    return to;
  }
  const { start } = run.allocate(value.type);
  initialize(run, start, value.type, value);
  const to = locate(run, target);
  run.copy(to, start, dataSize(target.type));
  return to;
}

function modify(run: Evaluation, it: ExpressionOf<'modify'>): Value {
  const operand = evaluate(run, it.operand);
  const target = locate(run, it.target);
  const current = run.read(target, it.target.type);
  Object.assign(run.frame, { current, operand });
  run.write(target, it.target.type, evaluate(run, it.value));
  return it.postfix ? current : target;
}
