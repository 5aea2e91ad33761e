import { isNull, NULL_POINTER, offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall, ScalarValues } from '../../machine/native';
import type { Exact } from '../math/exact';
import { loadExtended } from '../math/extended';

/** Walks a `va_list`. */
export class VariadicArguments {
  taken = 0;
  private next: Pointer;

  constructor(
    private readonly call: NativeCall,
    list: Pointer,
  ) {
    this.next = list;
  }

  /** A separate walk that starts `count` arguments on. None of those may be a `long double`. */
  skipping(count: number): VariadicArguments {
    return new VariadicArguments(this.call, offsetPointer(this.next, 8 * count));
  }

  int(): number {
    return this.load('i32', 0);
  }

  long(): bigint {
    return this.load('i64', 0n);
  }

  pointer(): Pointer {
    return this.load('pointer', NULL_POINTER);
  }

  /** The sign comes from the bits, since a JavaScript NaN need not keep one. */
  double(): { magnitude: number; negative: boolean } {
    const cell = this.next;
    const value = this.load('f64', 0);
    const negative =
      value === value ? value < 0 || 1 / value < 0 : this.call.load('i32', offsetPointer(cell, 4)) < 0;
    return { magnitude: Math.abs(value), negative };
  }

  longDouble(): Exact {
    const value = loadExtended(this.call, this.next);
    this.advance(16);
    return value;
  }

  private load<Type extends keyof ScalarValues>(type: Type, missing: ScalarValues[Type]): ScalarValues[Type] {
    if (isNull(this.next)) {
      // A real program does not crash here: it takes whatever is in a register.
      this.call.report('uninitialized-read', {
        type: 'unwritten',
        name: 'the argument that the format asks for',
      });
      return missing;
    }
    const value = this.call.load(type, this.next);
    this.advance(8);
    return value;
  }

  private advance(bytes: number): void {
    this.next = offsetPointer(this.next, bytes);
    this.taken++;
  }
}
