// Values of the paused program, as expressions and the variables tree see them.
import type { DataType, Field } from '../../ir/data-type';
import { readScalar, type VariableLocation } from '../../machine/inspect';
import type { Machine } from '../../machine/machine';
import {
  isNull,
  offsetPointer,
  type Pointer,
  pointerBits,
  pointerFromBits,
} from '../../machine/memory/pointer';
import { isWritten } from '../../machine/memory/written';
import type { Warp } from '../../machine/state';

/** Why an expression has no value, in words for the student. */
export class EvaluationError extends Error {}

/** The expression is sound, but what it reads is not. */
export class Unreadable extends EvaluationError {}

export function attempt<T>(task: () => T, otherwise: (reason: string) => T): T {
  try {
    return task();
  } catch (error) {
    if (error instanceof EvaluationError) return otherwise(error.message);
    throw error;
  }
}

/** Whose eyes memory is seen through, which matters for shared and local memory. */
export interface Viewer {
  readonly machine: Machine;
  readonly warp: Warp;
  readonly lane: number;
}

export interface Value {
  readonly type: DataType;
  /** For an object in memory. */
  readonly pointer?: Pointer;
  readonly bits?: Field['bits'];
  /** For a register or a result. Anything but a floating value is a `bigint`. */
  readonly scalar?: number | bigint;
  /** For an aggregate that is in no memory, such as `threadIdx`. */
  readonly members?: readonly Member[];
}

export interface Member {
  readonly name: string;
  readonly value: Value;
}

const integer = (name: string, size: number): DataType => ({
  kind: 'integer',
  name,
  size,
  signed: !name.startsWith('unsigned'),
});

export const TYPES = {
  bool: { kind: 'bool', name: 'bool', size: 1 },
  char: { kind: 'char', name: 'char', size: 1, signed: true },
  'unsigned char': { kind: 'char', name: 'unsigned char', size: 1, signed: false },
  short: integer('short', 2),
  'unsigned short': integer('unsigned short', 2),
  int: integer('int', 4),
  'unsigned int': integer('unsigned int', 4),
  long: integer('long', 8),
  'unsigned long': integer('unsigned long', 8),
  float: { kind: 'float', name: 'float', size: 4 },
  double: { kind: 'float', name: 'double', size: 8 },
} satisfies Record<string, DataType>;

export function typeOf({ machine }: Viewer, id: number): DataType {
  return machine.program.module.types[id];
}

/** Converts as C does. */
export function scalarValue(type: DataType, scalar: number | bigint | boolean): Value {
  if (type.kind === 'bool') return { type, scalar: Number(scalar) === 0 ? 0n : 1n };
  if (type.kind === 'float')
    return { type, scalar: type.size === 4 ? Math.fround(Number(scalar)) : Number(scalar) };
  if (typeof scalar === 'number' && !Number.isFinite(scalar))
    throw new EvaluationError(`${scalar} does not fit an integer`);
  const whole = BigInt(typeof scalar === 'number' ? Math.trunc(scalar) : scalar);
  const wrap = 'signed' in type && type.signed ? BigInt.asIntN : BigInt.asUintN;
  return { type, scalar: wrap(type.size * 8, whole) };
}

export function valueAt(location: VariableLocation, type: DataType): Value {
  if (location.kind === 'memory') return { type, pointer: location.pointer };
  return location.written ? scalarValue(type, location.value) : { type };
}

/** How many bytes of its allocation lie at and after a pointer. */
export function bytesAfter({ machine, warp }: Viewer, pointer: Pointer): number {
  if (isNull(pointer)) throw new Unreadable('null pointer');
  const allocation = machine.memory.describe(pointer.id);
  if (!allocation) throw new Unreadable('invalid pointer');
  if (!allocation.live) throw new Unreadable('freed memory');
  const dynamic = allocation.space === 'shared' && allocation.size === 0;
  const size = dynamic ? (warp.block?.grid.dynamicSharedBytes ?? 0) : allocation.size;
  const offset = pointer.address - allocation.base;
  return offset < 0 ? -1 : size - offset;
}

/** Where an object's bytes are in the arena. */
export function addressOf(viewer: Viewer, pointer: Pointer, bytes: number): number {
  if (bytesAfter(viewer, pointer) < bytes) throw new Unreadable('out of bounds');
  const address = viewer.machine.memory.locate(pointer, viewer.warp, viewer.lane);
  if (address < 0) throw new EvaluationError('shared memory of no running block');
  return address;
}

export function read(viewer: Viewer, { type, pointer, bits, scalar }: Value): number | bigint {
  if (scalar !== undefined) return scalar;
  if (type.kind === 'record' || type.kind === 'array' || type.kind === 'opaque' || type.size > 8)
    throw new EvaluationError(`\`${type.name}\` is not a number that can be read here`);
  const address = pointer && addressOf(viewer, pointer, type.size);
  const stored = address === undefined ? undefined : readScalar(viewer.machine, address, type);
  const written =
    bits && address ? isWritten(viewer.machine.arena.u8, address + (bits.shift >>> 3), 1) : stored?.written;
  if (!stored || !written) throw new Unreadable('never written');
  if (type.kind === 'float') return stored.value;
  const wrap = 'signed' in type && type.signed ? BigInt.asIntN : BigInt.asUintN;
  return bits ? wrap(bits.width, BigInt(stored.value) >> BigInt(bits.shift)) : BigInt(stored.value);
}

export function readPointer(viewer: Viewer, value: Value): Pointer {
  return pointerFromBits(BigInt(read(viewer, value)));
}

export function pointerValue(viewer: Viewer, target: DataType, pointer: Pointer): Value {
  const id = viewer.machine.program.module.types.indexOf(target);
  if (id < 0) throw new EvaluationError('that has no address');
  return {
    type: { kind: 'pointer', name: `${target.name} *`, size: 8, target: id },
    scalar: pointerBits(pointer),
  };
}

/** A reference stands for what it refers to. */
export function referent(viewer: Viewer, value: Value): Value {
  const { type } = value;
  return type.kind === 'reference'
    ? { type: typeOf(viewer, type.target), pointer: readPointer(viewer, value) }
    : value;
}

export function membersOf(viewer: Viewer, { type, pointer, members }: Value): readonly Member[] {
  if (members || type.kind !== 'record' || !pointer) return members ?? [];
  return type.fields.map(({ name, type: id, offset, bits }) => ({
    name,
    value: { type: typeOf(viewer, id), pointer: offsetPointer(pointer, offset), bits },
  }));
}

export function memberOf(viewer: Viewer, object: Value, name: string): Value {
  const member = membersOf(viewer, object).findLast((each) => each.name === name);
  if (!member) throw new EvaluationError(`\`${object.type.name}\` has no member \`${name}\``);
  return referent(viewer, member.value);
}

/** What an array or a pointer gives for `[index]`. Nothing is read yet. */
export function elementOf(viewer: Viewer, value: Value, index: number): Value {
  const { type } = value;
  const inArray = type.kind === 'array' && value.pointer;
  if (!inArray && type.kind !== 'pointer')
    throw new EvaluationError(`\`${type.name}\` is not a pointer or an array`);
  const element = typeOf(viewer, type.kind === 'array' ? type.element : type.target);
  return {
    type: element,
    pointer: offsetPointer(inArray || readPointer(viewer, value), index * element.size),
  };
}
