// Values in memory and in registers, as the views spell them.
import type { DataType, Field } from '../../ir/data-type';
import { readScalar, type VariableLocation } from '../../machine/inspect';
import type { Machine } from '../../machine/machine';
import { pointerFromBits, type Pointer } from '../../machine/memory/pointer';
import { isWritten } from '../../machine/memory/written';

/** Says what a pointer points at, such as `→ d_in[4]`. */
export type PointerSpeller = (pointer: Pointer) => string;

const MOST_MEMBERS = 4;

/** The fewest digits that give the same `float` back. */
function spellFloat(value: number): string {
  for (let digits = 6; digits < 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return `${shorter}`;
  }
  return `${Number(value.toPrecision(9))}`;
}

export function isPointer(type: DataType): type is DataType & { readonly kind: 'pointer' | 'reference' } {
  return type.kind === 'pointer' || type.kind === 'reference';
}

/** A class such as `std::vector`, whose members are ours and not the student's. */
export function isLibraryObject({ kind, name }: DataType): boolean {
  return kind === 'record' && /^(const )?(std|thrust|cuda|cooperative_groups)::/.test(name);
}

/** A `std::array` is drawn as the plain array inside it. */
export function unwrapped(types: readonly DataType[], type: DataType): DataType {
  const wraps = type.kind === 'record' && /^(const )?(cuda::)?std::array</.test(type.name);
  return wraps && type.fields.length === 1 ? types[type.fields[0].type] : type;
}

export class Speller {
  constructor(
    private readonly machine: Machine,
    private readonly spellPointer: PointerSpeller,
  ) {}

  scalar(value: number | bigint, type: DataType): string {
    if (isPointer(type)) {
      const [handle, spelt] = [this.handleKind(type), this.spellPointer(pointerFromBits(BigInt(value)))];
      return handle && value ? `${handle} ${spelt}` : spelt;
    }
    if (type.kind === 'bool') return value ? 'true' : 'false';
    if (type.kind === 'enum') return type.names[`${value}`] ?? `${value}`;
    if (type.name === 'char' && value >= 32 && value < 127) return `'${String.fromCharCode(Number(value))}'`;
    if (type.kind !== 'float' || typeof value === 'bigint') return `${value}`;
    if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
    return type.size === 4 && !(Number.isInteger(value) && Math.abs(value) < 1e9)
      ? spellFloat(value)
      : `${value}`;
  }

  /** `stream`, for a `cudaStream_t`.   */
  handleKind(type: DataType): string | undefined {
    const target = isPointer(type) ? this.machine.program.module.types[type.target].name : '';
    return /\bCU(stream|event|graph)\w*_st$/.exec(target)?.[1];
  }

  /** Nothing, if no part of it has been written. */
  at(address: number, type: DataType): string | undefined {
    const { types } = this.machine.program.module;
    if (type.kind === 'record') {
      const shown = type.fields.slice(0, MOST_MEMBERS).map((field) => this.field(address, field));
      if (/^(const )?dim3$/.test(type.name) && shown.every(Boolean))
        return shown.slice(0, Math.max(1, shown.findLastIndex((length) => length !== '1') + 1)).join(' × ');
      return braced(shown, type.fields.length);
    }
    if (type.kind === 'array') {
      const element = types[type.element];
      const length = Math.min(type.count, MOST_MEMBERS);
      return braced(
        Array.from({ length }, (_, index) => this.at(address + index * element.size, element)),
        type.count,
      );
    }
    const scalar = readScalar(this.machine, address, type);
    if (!scalar) return isWritten(this.machine.arena.u8, address, 1) ? '…' : undefined;
    return scalar.written ? this.scalar(scalar.value, type) : undefined;
  }

  field(recordAddress: number, { type: id, offset, bits }: Field): string | undefined {
    const type = this.machine.program.module.types[id];
    if (!bits) return this.at(recordAddress + offset, type);
    const unit = readScalar(this.machine, recordAddress + offset, type);
    if (!unit || !isWritten(this.machine.arena.u8, recordAddress + offset + (bits.shift >>> 3), 1))
      return undefined;
    const narrow = 'signed' in type && type.signed ? BigInt.asIntN : BigInt.asUintN;
    return this.scalar(narrow(bits.width, BigInt(unit.value) >> BigInt(bits.shift)), type);
  }

  variable(location: VariableLocation, type: DataType): string | undefined {
    if (location.kind === 'memory') return this.at(location.address, type);
    return location.written ? this.scalar(location.value, type) : undefined;
  }
}

function braced(members: readonly (string | undefined)[], count: number): string | undefined {
  if (count > 0 && members.every((member) => member === undefined)) return undefined;
  return `{${members.map((member) => member ?? '?').join(', ')}${count > members.length ? ', …' : ''}}`;
}
