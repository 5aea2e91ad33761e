import type { Operand } from '../../ir/instruction';
import type { Expression, ExpressionOf, Type } from '../check/model';
import { containsNode } from '../check/model/walk';
import { isSigned, sameScalar } from './abi';
import { addressOf, fieldAt, inMemory, load, shifted } from './access';
import { assign, modify } from './assignments';
import { call } from './calls';
import { convertGlvalue, dynamicCast, typeIdOf } from './classes';
import { choose } from './conditions';
import { memoryAt, type Lowering, type MemoryPlace, type Place } from './context';
import { pointerToFunction } from './forwarders';
import { materialize } from './lifetimes';
import { memberAt } from './member-pointers';
import { integerOf, NULL } from './operands';
import { staticPlace } from './statics';
import { discard, value } from './values';

const LARGEST_OFFSET = 2 ** 30;

export function place(f: Lowering, it: Expression): Place {
  switch (it.kind) {
    case 'variable':
      return f.activation.homes.get(it.variable) ?? staticPlace(f, it.variable, it.span);
    case 'function':
      return memoryAt(pointerToFunction(f.linker, f.unit, it.function, it.span));
    case 'string':
      return memoryAt(f.linker.globals.literal(f.unit, it));
    case 'dereference':
      return pointee(f, it.pointer);
    case 'member':
      return member(f, it);
    case 'base':
    case 'derived':
      return convertGlvalue(f, it);
    case 'convert':
      return sameScalar(it.type, it.operand.type) ? place(f, it.operand) : memoryPlace(f, it.operand);
    case 'conditional': {
      const result = f.b.newRegister('i64');
      choose(f, it, (arm) => f.b.assign(result, address(f, arm)));
      return memoryAt(result);
    }
    case 'comma':
      discard(f, it.left);
      return place(f, it.right);
    case 'assign':
      return assign(f, it).place;
    case 'modify':
      return modify(f, it, false).place;
    case 'call':
    case 'indirect-call':
      return memoryAt(call(f, it) ?? NULL);
    case 'temporary':
      return materialize(f, it);
    case 'source-element':
      return f.bound.sourceElement ?? memoryAt(NULL);
    case 'dynamic-cast':
      return memoryAt(dynamicCast(f, it));
    case 'typeid':
      return memoryAt(typeIdOf(f, it));
    case 'member-at':
      return memberAt(f, it);
    case 'with-this':
      return place(f, it.value);
    case 'throw':
      discard(f, it);
      return memoryAt(NULL);
    default:
      throw new Error(`A ${it.kind} expression designates no object`);
  }
}

export function memoryPlace(f: Lowering, it: Expression): MemoryPlace {
  return inMemory(f, place(f, it), it.type);
}

export function address(f: Lowering, it: Expression): Operand {
  const at = memoryPlace(f, it);
  if (at.bits) {
    f.linker.report({
      code: 'unsupported',
      message: 'Warpwalk cannot choose between bit-fields to assign',
      span: it.span,
    });
  }
  f.at(it.span);
  return addressOf(f, at);
}

/** What initialises a `type`: an address for a reference, and otherwise a value. */
export function bind(f: Lowering, type: Type, it: Expression): Operand {
  return type.kind === 'reference' ? address(f, it) : value(f, it);
}

/** What a pointer points to, with any constant distance left for the access to add. */
export function pointee(f: Lowering, pointer: Expression): MemoryPlace {
  if (pointer.kind === 'decay' || pointer.kind === 'address')
    return shifted(memoryPlace(f, pointer.operand), 0);
  if (pointer.kind !== 'offset') return memoryAt(value(f, pointer));
  const start = pointee(f, pointer.pointer);
  const base = steady(f, start.address, [pointer.index]);
  const index = value(f, pointer.index);
  const unsigned = !isSigned(pointer.index.type);
  const known = integerOf(index);
  const bytes = known === undefined || (unsigned && known < 0n) ? -1 : Number(known) * pointer.scale;
  if (bytes >= 0 && bytes < LARGEST_OFFSET) return shifted({ ...start, address: base }, bytes);
  const b = f.at(pointer.span);
  const moved = b.pointerAdd(
    b.offset(base, start.offset),
    index,
    pointer.scale,
    unsigned && b.typeOf(index) === 'i32',
  );
  return { ...memoryAt(moved), packed: start.packed };
}

/** Guards a variable's value from assignments in the expressions that are evaluated after it. */
export function steady(f: Lowering, operand: Operand, later: readonly Expression[]): Operand {
  if (typeof operand !== 'number') return operand;
  const assigns = (it: Expression) =>
    containsNode(it, (node) => {
      if ((node.kind !== 'assign' && node.kind !== 'modify') || node.target.kind !== 'variable') return false;
      const home = f.activation.homes.get(node.target.variable);
      return home?.kind === 'register' && home.register === operand;
    });
  return later.some(assigns) ? f.b.snapshot(operand) : operand;
}

function member(f: Lowering, it: ExpressionOf<'member'>): Place {
  const object = place(f, it.object);
  if (object.kind === 'special') return { ...object, component: it.field.name };
  const field = fieldAt(inMemory(f, object, it.object.type), it.field);
  if (it.field.type.kind !== 'reference') return field;
  f.at(it.span);
  return memoryAt(load(f, field, it.field.type));
}
