// Finds the allocations that are written throughout, whose loads need not look at the written bits.
import { ROW_MASK } from '../memory/allocations';
import type { Arena } from '../memory/arena';
import { isByteWritten, isWritten } from '../memory/written';

export class Wholeness {
  /** By row of the table, since a row's ids come round again when it is used often enough. */
  private readonly known = new Map<
    number,
    { id: number; whole: boolean; erasures: number; occasion: number }
  >();

  constructor(private readonly arena: Arena) {}

  /** Looking costs time in step with the size, so it looks at most once on each `occasion`, and errs towards no. */
  isWritten(id: number, address: number, bytes: number, occasion: number): boolean {
    const { u8, erasures } = this.arena;
    const known = this.known.get(id & ROW_MASK);
    if (known?.id === id && known.whole && known.erasures === erasures) return true;
    if (known?.id === id && known.occasion === occasion) return false;
    // An array that is still being filled fails at its end.
    const whole = isByteWritten(u8, address + bytes - 1) && isWritten(u8, address, bytes);
    this.known.set(id & ROW_MASK, { id, whole, erasures, occasion });
    return whole;
  }
}
