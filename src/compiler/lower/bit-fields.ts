import type { MemoryType, Operand, ValueType } from '../../ir/instruction';
import type { FieldEntity } from '../check/model';
import type { Builder } from './builder';
import { constantOf, i32 } from './operands';

// A bit-field is accessed through just the bytes that hold it. Its declared unit may also hold an ordinary
// member, which another thread is free to write.

const PIECE_TYPES: Record<number, MemoryType> = { 1: 'u8', 2: 'u16', 4: 'i32', 8: 'i64' };

export interface BitField {
  readonly bits: NonNullable<FieldEntity['bits']>;
  readonly register: ValueType;
  readonly signed: boolean;
  /** Where its unit is. */
  readonly unit: {
    readonly address: Operand;
    readonly offset: number;
    readonly volatile?: boolean;
    readonly packed?: boolean;
  };
}

/** The fewest aligned accesses that cover a field. `start` is the field's bit that lands on a piece's bit 0. */
function piecesOf({ bits: { shift, width }, unit }: BitField) {
  const end = Math.ceil((shift + width) / 8);
  const pieces = [];
  for (let at = Math.floor(shift / 8), size; at < end; at += size) {
    for (size = 8; at % size !== 0 || at + size > end;) size /= 2;
    const register: ValueType = size === 8 ? 'i64' : 'i32';
    const access = { ...unit, offset: unit.offset + at, type: PIECE_TYPES[size] };
    pieces.push({ access, register, start: at * 8 - shift });
  }
  return pieces;
}

function shiftLeft(b: Builder, value: Operand, count: number): Operand {
  return count === 0 ? value : b.binary(count > 0 ? 'shl' : 'shrU', value, i32(Math.abs(count)));
}

/** Cuts a value down to the field's width, and extends it again. */
function fit(b: Builder, value: Operand, { bits, register, signed }: BitField): Operand {
  const spare = (register === 'i32' ? 32 : 64) - bits.width;
  return b.binary(signed ? 'shr' : 'shrU', shiftLeft(b, value, spare), i32(spare));
}

export function loadBitField(b: Builder, field: BitField): Operand {
  const parts = piecesOf(field).map(({ access, register, start }) => {
    const piece = b.compute(register, (dest) => ({ op: 'load', dest, ...access }));
    return shiftLeft(b, b.convert(field.register, 'unsigned', piece), start);
  });
  return fit(
    b,
    parts.reduce((all, part) => b.binary('or', all, part)),
    field,
  );
}

/** Gives the value that the field now holds. */
export function storeBitField(b: Builder, field: BitField, value: Operand): Operand {
  const ones = (1n << BigInt(field.bits.width)) - 1n;
  for (const { access, register, start } of piecesOf(field)) {
    const mask = ones >> BigInt(start);
    const before = b.compute(register, (dest) => ({ op: 'load', dest, merge: true, ...access }));
    const kept = b.binary('and', before, constantOf(register, ~mask));
    const moved = b.convert(register, 'unsigned', shiftLeft(b, value, -start));
    b.emit({
      op: 'store',
      value: b.binary('or', kept, b.binary('and', moved, constantOf(register, mask))),
      ...access,
    });
  }
  return fit(b, value, field);
}
