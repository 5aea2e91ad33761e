import type { Span } from '../../../ir/span';
import { integerOf, sizeOf } from '../model';
import type { ClassEntity, Expression, FieldEntity, FunctionEntity, Type, VariableEntity } from '../model';

/** Thrown when an expression is not constant. It is routine, so it is no `Error` and captures no stack. */
export class Refusal {
  readonly reason: string;
  span?: Span;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** Without `storage` it is a plain number, as a null pointer is. */
export interface Pointer {
  readonly kind: 'pointer';
  readonly storage?: Storage;
  readonly offset: number;
  readonly bits?: FieldEntity['bits'];
}

export type Value =
  | bigint
  | number
  | Pointer
  | { readonly kind: 'function'; readonly function: FunctionEntity }
  | { readonly kind: 'member'; readonly member?: FieldEntity | FunctionEntity; readonly offset: number }
  /** The `index`th of the virtual tables of a complete `entity`. */
  | { readonly kind: 'table'; readonly entity: ClassEntity; readonly index: number };

export const NULL_POINTER: Pointer = { kind: 'pointer', offset: 0 };

export interface Cell {
  readonly value: Value;
  readonly type: Type;
  /** Set for a bit-field. */
  readonly width?: number;
}

export type Origin =
  | { readonly kind: 'variable'; readonly variable: VariableEntity }
  | { readonly kind: 'string'; readonly literal: Expression & { readonly kind: 'string' } }
  /** Made during the evaluation, and gone after it. */
  | { readonly kind: 'transient' };

const WIDEST_SCALAR = 16;

/** An object being evaluated, as scalars keyed by their offset in bits. What has no cell is zero. */
export class Storage {
  readonly cells = new Map<number, Cell>();
  readonly origin: Origin;
  readonly size: number;
  /** A variable's value is worked out when it is first read. After that it cannot change. */
  state: 'unknown' | 'writable' | 'fixed';

  constructor(origin: Origin, size: number) {
    this.origin = origin;
    this.size = size;
    this.state = origin.kind === 'variable' ? 'unknown' : 'writable';
  }

  get start(): Pointer {
    return { kind: 'pointer', storage: this, offset: 0 };
  }

  read({ offset, bits }: Pointer, type: Type): Value {
    const size = sizeOf(type);
    this.checkBounds(offset, size);
    const cell = this.cells.get(offset * 8 + (bits?.shift ?? 0));
    if (cell && cell.width === bits?.width && storedAlike(cell.type, type)) return cell.value;
    if (cell || (!bits && this.overlaps(offset, size))) throw new Refusal('it reads one type as another');
    return zeroOf(type);
  }

  write({ offset, bits }: Pointer, type: Type, value: Value): void {
    this.checkBounds(offset, sizeOf(type));
    this.cells.set(offset * 8 + (bits?.shift ?? 0), { value, type, width: bits?.width });
  }

  clear(offset: number, size: number): void {
    for (const [key] of this.cellsIn(offset, size)) this.cells.delete(key);
  }

  copyFrom(offset: number, source: Storage, from: number, size: number): void {
    source.checkBounds(from, size);
    this.checkBounds(offset, size);
    const cells = source.cellsIn(from, size);
    this.clear(offset, size);
    for (const [key, cell] of cells) this.cells.set(key + (offset - from) * 8, cell);
  }

  private cellsIn(offset: number, size: number): [number, Cell][] {
    const [start, end] = [offset * 8, (offset + size) * 8];
    if (this.cells.size < end - start) return [...this.cells].filter(([key]) => key >= start && key < end);
    const found: [number, Cell][] = [];
    for (let key = start; key < end; key++) {
      const cell = this.cells.get(key);
      if (cell) found.push([key, cell]);
    }
    return found;
  }

  private overlaps(offset: number, size: number): boolean {
    for (let at = offset - WIDEST_SCALAR + 1; at < offset + size; at++) {
      const cell = this.cells.get(at * 8);
      if (cell && at + (cell.width === undefined ? sizeOf(cell.type) : 1) > offset) return true;
    }
    return false;
  }

  private checkBounds(offset: number, size: number): void {
    if (offset < 0 || offset + size > this.size) throw new Refusal('it reaches outside the array');
  }
}

function storedAlike(a: Type, b: Type): boolean {
  const kindOf = (type: Type) => (type.kind === 'float' ? 'float' : integerOf(type)?.signed);
  return sizeOf(a) === sizeOf(b) && kindOf(a) === kindOf(b);
}

export function zeroOf(type: Type): Value {
  if (type.kind === 'float') return 0;
  if (type.kind === 'member-pointer') return { kind: 'member', offset: 0 };
  return integerOf(type) ? 0n : NULL_POINTER;
}

export function advance({ storage, offset }: Pointer, bytes: number): Pointer {
  return { kind: 'pointer', storage, offset: offset + bytes };
}

export function fieldOf(object: Pointer, field: FieldEntity): Pointer {
  return { ...advance(object, field.offset), bits: field.bits };
}

export function asPointer(value: Value): Pointer {
  if (typeof value === 'object' && value.kind === 'pointer') return value;
  throw new Refusal('it does not point to an object');
}

export function asInteger(value: Value): bigint {
  if (typeof value === 'bigint') return value;
  throw new Refusal('it is not an integer');
}

export function isTrue(value: Value): boolean {
  if (typeof value !== 'object') return value !== 0n && value !== 0;
  if (value.kind === 'pointer') return value.storage !== undefined || value.offset !== 0;
  return value.kind !== 'member' || value.member !== undefined;
}
