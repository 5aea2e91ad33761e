import type { Operand, Register } from '../../ir/instruction';
import { isScalar } from '../check/model';
import type { Expression, ExpressionOf } from '../check/model';
import { sameScalar } from './abi';
import { addressOf, load, zeroBytes } from './access';
import { arithmetic, compare, difference, negate } from './arithmetic';
import { lowerAsm } from './asm';
import { assign, modify } from './assignments';
import { call } from './calls';
import { convertPointer, dynamicCast } from './classes';
import { branchOn, choose } from './conditions';
import type { Lowering } from './context';
import { convert } from './conversions';
import { lowerThrow } from './exceptions';
import { lowerDelete, lowerNew } from './heap';
import { initialize } from './initialize';
import { launch } from './launch';
import { destroyLater } from './lifetimes';
import { castMemberPointer, memberPointer } from './member-pointers';
import { constantOf, i32, NULL } from './operands';
import { address, place, pointee, steady } from './places';
import { statementExpression } from './statements';
import { nextVariadic, startVariadic } from './variadics';
import { wideConstant } from './wide';

const COMMUTATIVE = new Set(['+', '*', '&', '|', '^', '==', '!=']);

/** A scalar prvalue. One that is too wide for a register is a pointer to it, and `void` is anything. */
export function value(f: Lowering, it: Expression): Operand {
  const { b } = f;
  switch (it.kind) {
    case 'integer':
    case 'float': {
      const register = f.registerType(it.type);
      return register ? constantOf(register, it.value) : wideConstant(f, it);
    }
    case 'zero':
    case 'uninitialized':
      return zero(f, it);
    case 'this':
      return f.activation.self ?? NULL;
    case 'current':
    case 'operand':
      return f.bound[it.kind] ?? NULL;
    case 'load':
      return read(f, it.operand);
    case 'address':
    case 'decay':
      return address(f, it.operand);
    case 'offset':
      return addressOf(f, pointee(f, it));
    case 'base':
    case 'derived':
      return convertPointer(f, it);
    case 'convert':
      return convert(f, it);
    case 'unary':
      return negate(f, it);
    case 'binary':
      return arithmetic(f, it, ...operands(f, it));
    case 'compare':
      return compare(f, it, ...operands(f, it));
    case 'difference':
      return difference(f, it, value(f, it.left), value(f, it.right));
    case 'logical':
    case 'conditional': {
      const result = b.newRegister(f.registerType(it.type) ?? 'i64');
      if (it.type.kind === 'void') discard(f, it);
      else valueInto(f, result, it);
      return result;
    }
    case 'comma':
      discard(f, it.left);
      return value(f, it.right);
    case 'modify':
      return modify(f, it, it.postfix).value;
    case 'call':
    case 'indirect-call':
      return call(f, it) ?? NULL;
    case 'new':
      return lowerNew(f, it);
    case 'dynamic-cast':
      return dynamicCast(f, it);
    case 'member-pointer':
      return memberPointer(f, it);
    case 'member-pointer-cast':
      return castMemberPointer(f, it);
    case 'with-this':
      return value(f, it.value);
    case 'statements':
      return statementExpression(f, it, (result) => b.snapshot(value(f, result))) ?? NULL;
    case 'va-arg':
      return load(f, nextVariadic(f, it), it.type);
    case 'va-start':
      startVariadic(f, it.list);
      return NULL;
    case 'asm':
      lowerAsm(f, it);
      return NULL;
    case 'launch':
      launch(f, it);
      return NULL;
    case 'delete':
      lowerDelete(f, it);
      return NULL;
    case 'throw':
      lowerThrow(f, it);
      return NULL;
    case 'unreachable':
      f.at(it.span).end({ op: 'trap', reason: '`__builtin_unreachable` was reached' });
      return NULL;
    default:
      throw new Error(`A ${it.kind} expression has no scalar value`);
  }
}

/** Like `value`, but each arm of a choice writes `dest` itself. */
export function valueInto(f: Lowering, dest: Register, it: Expression): void {
  const { b } = f;
  if (it.kind === 'conditional') return choose(f, it, (arm) => valueInto(f, dest, arm));
  if (it.kind === 'load' && it.operand.kind === 'conditional') {
    return choose(f, it.operand, (arm) => b.assign(dest, read(f, arm)));
  }
  if (it.kind !== 'logical') {
    const result = value(f, it);
    return f.at(it.span).assign(dest, result);
  }
  const [ifFalse, ifTrue, join] = [b.newBlock(), b.newBlock(), b.newBlock()];
  branchOn(f, it, ifTrue, ifFalse);
  [ifFalse, ifTrue].forEach((block, truth) => {
    b.place(block);
    b.assign(dest, i32(truth));
    b.jump(join);
  });
  b.place(join);
}

/** The value of a scalar glvalue. */
function read(f: Lowering, it: Expression): Operand {
  switch (it.kind) {
    case 'assign':
      return assign(f, it).value;
    case 'modify':
      return modify(f, it, false).value;
    case 'comma':
      discard(f, it.left);
      return read(f, it.right);
    case 'conditional': {
      const result = f.b.newRegister(f.registerType(it.type) ?? 'i64');
      choose(f, it, (arm) => f.b.assign(result, read(f, arm)));
      return result;
    }
    default: {
      if (
        it.kind === 'convert' &&
        sameScalar(it.type, it.operand.type) &&
        it.operand.kind === 'conditional'
      ) {
        return read(f, it.operand);
      }
      const from = place(f, it);
      f.at(it.span);
      return load(f, from, it.type);
    }
  }
}

/** Evaluates an expression of any type for its effects. */
export function discard(f: Lowering, it: Expression): void {
  if (it.kind === 'modify') {
    modify(f, it, false);
  } else if (it.kind === 'comma') {
    discard(f, it.left);
    discard(f, it.right);
  } else if (it.kind === 'conditional') {
    choose(f, it, (arm) => discard(f, arm));
  } else if (it.kind === 'variable') {
    return;
  } else if (it.category !== 'prvalue') {
    place(f, it);
  } else if (isScalar(it.type) || it.type.kind === 'void') {
    value(f, it);
  } else {
    const object = f.scratch(it.type);
    initialize(f, object, it.type, it);
    destroyLater(f, object, it.type);
  }
}

function operands(
  f: Lowering,
  { operator, left, right }: ExpressionOf<'binary' | 'compare'>,
): [Operand, Operand] {
  // GCC reads the variable of `x + f()` after the call, and programs that change `x` in `f` show it.
  const variableLast = f.side === 'host' && right.kind === 'call' && COMMUTATIVE.has(operator);
  if (variableLast && left.kind === 'load' && left.operand.kind === 'variable') {
    const second = value(f, right);
    return [value(f, left), second];
  }
  const first = value(f, left);
  return [operator === '<<' || operator === '>>' ? steady(f, first, [right]) : first, value(f, right)];
}

function zero(f: Lowering, { type, span }: Expression): Operand {
  const register = f.registerType(type);
  if (register || type.kind === 'void') return constantOf(register ?? 'i64', 0);
  f.at(span);
  const wide = f.scratch(type);
  zeroBytes(f, wide, 16, 8);
  return wide.address;
}
