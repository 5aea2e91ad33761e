import type { Operand } from '../../ir/instruction';
import type { ExpressionOf, Type } from '../check/model';
import { addressOf, loadPointer, shifted } from './access';
import { callHelper } from './calls';
import { memoryAt, type Lowering, type MemoryPlace } from './context';
import { NULL } from './operands';
import { address, memoryPlace } from './places';
import { typeInfo } from './type-info';
import { value } from './values';
import { TO_COMPLETE_OFFSET, TYPE_INFO_OFFSET, virtualBaseEntryOffset } from './vtables';

// Moving between a class and its bases, and asking an object for its type.

type ClassConversion = ExpressionOf<'base' | 'derived'>;

function targetOf(type: Type): Type {
  return type.kind === 'pointer' ? type.target : type;
}

function tableEntry(f: Lowering, object: MemoryPlace, offset: number): Operand {
  return loadPointer(f, memoryAt(loadPointer(f, object), offset));
}

function follow(f: Lowering, { kind, path, operand }: ClassConversion, start: MemoryPlace): MemoryPlace {
  const derived = targetOf(operand.type);
  const distance = path.reduce((sum, base) => sum + (base.virtual ? 0 : base.offset), 0);
  if (kind === 'derived') return memoryAt(f.b.offset(start.address, start.offset - distance));
  if (!path[0]?.virtual || derived.kind !== 'class') return shifted(start, distance);
  const toBase = tableEntry(f, start, virtualBaseEntryOffset(derived.entity, path[0].entity));
  return memoryAt(f.b.pointerAdd(addressOf(f, start), toBase, 1), distance);
}

export function convertGlvalue(f: Lowering, it: ClassConversion): MemoryPlace {
  const start = memoryPlace(f, it.operand);
  f.at(it.span);
  return follow(f, it, start);
}

export function convertPointer(f: Lowering, it: ClassConversion): Operand {
  const pointer = value(f, it.operand);
  if (it.path.every((base) => !base.virtual && base.offset === 0)) return pointer;
  f.at(it.span);
  const convert = () => addressOf(f, follow(f, it, memoryAt(pointer)));
  return it.operand.kind === 'this' ? convert() : unlessNull(f, pointer, convert);
}

/** Null if `pointer` is, and otherwise what `emit` gives. */
export function unlessNull(f: Lowering, pointer: Operand, emit: () => Operand): Operand {
  const { b } = f;
  const result = b.newRegister('i64');
  b.assign(result, NULL);
  b.when(b.compare('ne', b.keep(pointer), NULL), () => b.assign(result, emit()));
  return result;
}

function requireHost(f: Lowering, what: string): boolean {
  if (f.side === 'device') f.b.end({ op: 'trap', reason: `device code cannot use \`${what}\`` });
  return f.side === 'host';
}

export function dynamicCast(
  f: Lowering,
  { operand, type, category, span }: ExpressionOf<'dynamic-cast'>,
): Operand {
  const object = category === 'prvalue' ? value(f, operand) : address(f, operand);
  const b = f.at(span);
  if (!requireHost(f, 'dynamic_cast')) return NULL;
  const cast = () => {
    if (targetOf(type).kind === 'void')
      return b.pointerAdd(object, tableEntry(f, memoryAt(object), TO_COMPLETE_OFFSET), 1);
    const types = [operand.type, type].map((it) => typeInfo(f.linker, f.unit, targetOf(it), span));
    return callHelper(f, '__ww_dynamic_cast', [object, ...types]);
  };
  if (category === 'prvalue') return unlessNull(f, object, cast);
  const result = b.keep(cast());
  b.when(b.compare('eq', result, NULL), () => callHelper(f, '__ww_bad_cast', []));
  return result;
}

export function typeIdOf(f: Lowering, { subject, operand, span }: ExpressionOf<'typeid'>): Operand {
  f.at(span);
  if (!requireHost(f, 'typeid')) return NULL;
  if (!operand) return typeInfo(f.linker, f.unit, subject, span);
  const object = f.b.keep(address(f, operand));
  const b = f.at(span);
  if (operand.kind === 'dereference')
    b.when(b.compare('eq', object, NULL), () => callHelper(f, '__ww_bad_typeid', []));
  return tableEntry(f, memoryAt(object), TYPE_INFO_OFFSET);
}
