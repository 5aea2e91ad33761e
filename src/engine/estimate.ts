import type { MachineState } from '../machine/state';

/** For the launch that is running. What the host does afterwards cannot be foreseen. */
export interface Estimate {
  readonly fraction: number;
  readonly remainingMs: number;
}

/** A shorter stretch is mostly warming up. */
const LEAST_MS = 300;

/** Times a long launch by the rate at which its blocks finish. */
export class Estimator {
  private first?: { readonly grid: number; readonly blocksDone: number; readonly atMs: number };

  /** Call it at the frontier, after each slice. */
  update({ grids }: MachineState): Estimate | undefined {
    const grid = grids.at(0);
    if (!grid) return undefined;
    const { id, blocksDone, blockCount } = grid;
    const now = performance.now();
    if (this.first?.grid !== id) this.first = { grid: id, blocksDone, atMs: now };
    const [blocks, ms] = [blocksDone - this.first.blocksDone, now - this.first.atMs];
    if (blocks === 0 || ms < LEAST_MS) return undefined;
    return { fraction: blocksDone / blockCount, remainingMs: ((blockCount - blocksDone) * ms) / blocks };
  }
}
