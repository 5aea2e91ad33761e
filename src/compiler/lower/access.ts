import type { MemoryType, Operand, SpecialValue, ValueType } from '../../ir/instruction';
import { alignOf, layoutOf, qualifiersOf, sizeOf, UNSIGNED, VOLATILE } from '../check/model';
import type { FieldEntity, Type } from '../check/model';
import { isSigned, memoryType } from './abi';
import { loadBitField, storeBitField, type BitField } from './bit-fields';
import { memoryAt, type Lowering, type MemoryPlace, type Place } from './context';

// Reading and writing places. Each call is one access, at the builder's span. A scalar that is too wide for a
// register is handled as a pointer to a copy of it.

const COMPONENTS = ['x', 'y', 'z'];

export function shifted(place: MemoryPlace, bytes: number): MemoryPlace {
  return {
    kind: 'memory',
    address: place.address,
    offset: place.offset + bytes,
    bits: undefined,
    packed: place.packed,
  };
}

export function fieldAt(object: MemoryPlace, field: FieldEntity): MemoryPlace {
  const packed =
    object.packed || field.attributes?.packed || alignOf(field.type) > layoutOf(field.parent).align;
  return {
    kind: 'memory',
    address: object.address,
    offset: object.offset + field.offset,
    bits: field.bits,
    packed,
  };
}

export function addressOf(f: Lowering, place: MemoryPlace): Operand {
  return f.b.offset(place.address, place.offset);
}

/** Only `threadIdx` and its kin need the copy: other variables that need an address were given one. */
export function inMemory(f: Lowering, place: Place, type: Type): MemoryPlace {
  if (place.kind === 'memory') return place;
  const copy = f.scratch(type);
  if (place.kind === 'special' && !place.component) copySpecial(f, copy, place.name);
  else store(f, copy, type, load(f, place, type));
  return copy;
}

export function copySpecial(f: Lowering, to: MemoryPlace, name: string): void {
  COMPONENTS.forEach((component, index) => {
    store(
      f,
      shifted(to, index * UNSIGNED.size),
      UNSIGNED,
      load(f, { kind: 'special', name, component }, UNSIGNED),
    );
  });
}

export function loadPointer(f: Lowering, { address, offset }: MemoryPlace): Operand {
  const from = offset < 0 ? { address: f.b.offset(address, offset), offset: 0 } : { address, offset };
  return f.b.compute('i64', (dest) => ({ op: 'load', type: 'i64', dest, ...from }));
}

export function storeRaw(f: Lowering, { address, offset }: MemoryPlace, value: Operand): void {
  const to = offset < 0 ? { address: f.b.offset(address, offset), offset: 0 } : { address, offset };
  f.b.emit({ op: 'store', type: f.b.typeOf(value), value, ...to });
}

export function load(f: Lowering, place: Place, type: Type): Operand {
  const { b } = f;
  if (place.kind === 'register') return place.register;
  if (place.kind === 'value') return place.value;
  if (place.kind === 'special') {
    const value = `${place.name}.${place.component}` as SpecialValue;
    return b.compute('i32', (dest) => ({ op: 'special', dest, value }));
  }
  const register = f.registerType(type);
  if (!register) {
    const copy = f.scratch(type);
    copyBytes(f, copy, place, sizeOf(type), alignOf(type));
    return copy.address;
  }
  const field = bitFieldAt(place, type, register);
  if (field) return loadBitField(b, field);
  return b.compute(register, (dest) => ({ op: 'load', dest, ...access(place, type, register) }));
}

/** Gives the value that the place now holds. */
export function store(f: Lowering, place: Place, type: Type, value: Operand): Operand {
  const { b } = f;
  if (place.kind === 'register') {
    b.assign(place.register, value);
    return place.register;
  }
  if (place.kind !== 'memory') throw new Error('A store to something that is only read');
  const register = f.registerType(type);
  if (!register) {
    copyBytes(f, place, memoryAt(value), sizeOf(type), alignOf(type));
    return value;
  }
  const field = bitFieldAt(place, type, register);
  if (field) return storeBitField(b, field, value);
  b.emit({ op: 'store', value, ...access(place, type, register) });
  return value;
}

function access({ address, offset, packed }: MemoryPlace, type: Type, register: ValueType) {
  const width: MemoryType = memoryType(type, register);
  const volatile = (qualifiersOf(type) & VOLATILE) !== 0;
  if (!volatile && !packed) return { type: width, address, offset };
  return { type: width, address, offset, ...(volatile && { volatile }), ...(packed && { packed }) };
}

function bitFieldAt(place: MemoryPlace, type: Type, register: ValueType): BitField | undefined {
  const { bits } = place;
  return bits && { bits, register, signed: isSigned(type), unit: access(place, type, register) };
}

export function copyBytes(
  f: Lowering,
  to: MemoryPlace,
  from: MemoryPlace,
  bytes: number,
  align: number,
): void {
  if (bytes === 0) return;
  const piece = to.packed || from.packed ? 1 : pieceOf(bytes, align);
  f.b.emit({ op: 'copy', from: addressOf(f, from), to: addressOf(f, to), bytes, align: piece });
}

export function zeroBytes(f: Lowering, to: MemoryPlace, bytes: number, align: number): void {
  if (bytes > 0)
    f.b.emit({ op: 'zero', to: addressOf(f, to), bytes, align: to.packed ? 1 : pieceOf(bytes, align) });
}

/** The alignment, or less if it does not divide the length. */
function pieceOf(bytes: number, align: number): number {
  return Math.min(align, bytes & -bytes);
}

/** Copies an object, but not tail padding that a derived class may be using. */
export function copyObject(f: Lowering, to: MemoryPlace, from: MemoryPlace, type: Type): void {
  copyBytes(
    f,
    to,
    from,
    type.kind === 'class' ? layoutOf(type.entity).baseSize : sizeOf(type),
    alignOf(type),
  );
}
