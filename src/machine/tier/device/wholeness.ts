// Finds the allocations that are written throughout, whose loads need not look at the written bits.
import { volume } from '../../lanes';
import { ROW_MASK } from '../../memory/allocations';
import type { Arena } from '../../memory/arena';
import { isWritten } from '../../memory/written';
import type { Grid } from '../../state';

/** Looking costs time in step with the size, which a small launch on a large array would not win back. */
const MOST_BYTES_PER_THREAD = 1024;

export class Wholeness {
  /** By row of the table, since a row's ids come round again when it is used often enough. */
  private readonly known = new Map<number, { id: number; whole: boolean; grid: number }>();
  private erasures = 0;

  constructor(private readonly arena: Arena) {}

  isWritten(id: number, address: number, bytes: number, grid: Grid): boolean {
    const { u8, erasures } = this.arena;
    if (this.erasures !== erasures) this.known.clear();
    this.erasures = erasures;
    const known = this.known.get(id & ROW_MASK);
    if (known?.id === id && (known.whole || known.grid === grid.id)) return known.whole;
    if (bytes > MOST_BYTES_PER_THREAD * grid.blockCount * volume(grid.blockDim)) return false;
    const whole = isWritten(u8, address, bytes);
    this.known.set(id & ROW_MASK, { id, whole, grid: grid.id });
    return whole;
  }
}
