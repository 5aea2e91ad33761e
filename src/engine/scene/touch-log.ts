// A stretch of one launch's accesses, kept small enough to hold millions: 16 bytes for each, and each pattern of lanes once.
import type { EventOf } from '../../analysis/narrate/facts';
import type { MachineObserver } from '../../machine/observer';
import { WARP_SIZE } from '../../machine/state';
import type { Session } from '../session';

/** How a warp's lanes lie from the lowest byte that they touch. Most accesses of a kernel share a few. */
export interface Pattern {
  readonly bytes: number;
  readonly reads: boolean;
  readonly writes: boolean;
  /** By lane, and -1 for a lane that took no part. */
  readonly offsets: Int32Array;
  readonly lanes: number;
  /** From the lowest byte to just past the highest. */
  readonly reach: number;
}

/** One warp's access to one allocation. */
export interface Touch {
  readonly block: number;
  readonly warp: number;
  readonly lowest: number;
  readonly pattern: Pattern;
}

const FIELDS = 4;
const PATTERN_BYTES = 400;
const MOST_INSTRUCTIONS = 400_000;

export class TouchLog {
  /** False if the steps held more instructions than one replay may take. */
  readonly whole: boolean;
  private readonly patterns: Pattern[] = [];
  private readonly byHash = new Map<number, number>();
  private readonly offsets = new Int32Array(WARP_SIZE);
  /** By allocation. Each touch is its step and warp, its block, its lowest byte and its pattern. */
  private readonly rows = new Map<number, Uint32Array>();

  /** Replays the steps after `from` up to `to`, and leaves the run there. */
  constructor(
    session: Session,
    gridId: number,
    readonly from: number,
    readonly to: number,
  ) {
    const rows = new Map<number, number[]>();
    let step = from;
    const note = (access: EventOf<'access'>, block: number, warp: number, id: number) => {
      const row = rows.get(id) ?? [];
      rows.set(id, row);
      const lowest = access.lanes.reduce(
        (low, { allocation, offset }) => (allocation === id && offset < low ? offset : low),
        Infinity,
      );
      row.push((step - from) * WARP_SIZE + warp, block, lowest, this.patternOf(access, id, lowest));
    };
    const machine: MachineObserver = (event) => {
      const { actor } = event;
      if (event.kind === 'step') step = event.step;
      if (event.kind !== 'access' || actor.side !== 'device' || actor.grid !== gridId) return;
      if (event.space === 'local' || event.space === 'packet') return;
      const ids: number[] = [];
      for (const { allocation } of event.lanes) if (!ids.includes(allocation)) ids.push(allocation);
      for (const id of ids) note(event, actor.block, actor.warp, id);
    };
    session.scan(from + 1, to, { machine }, MOST_INSTRUCTIONS);
    this.whole = session.system.machine.state.step >= to;
    for (const [id, row] of rows) this.rows.set(id, Uint32Array.from(row));
    this.byHash.clear();
  }

  /** Roughly the memory that it takes. */
  get bytes(): number {
    const rows = [...this.rows.values()].reduce((sum, { byteLength }) => sum + byteLength, 0);
    return rows + this.patterns.length * PATTERN_BYTES;
  }

  /** In the order in which they happened. */
  each(allocation: number, lastStep: number, visit: (touch: Touch) => void): void {
    const row = this.rows.get(allocation) ?? [];
    const end = (lastStep - this.from + 1) * WARP_SIZE;
    for (let at = 0; at < row.length && row[at] < end; at += FIELDS) {
      const pattern = this.patterns[row[at + 3]];
      visit({ warp: row[at] % WARP_SIZE, block: row[at + 1], lowest: row[at + 2], pattern });
    }
  }

  private patternOf({ operation, bytes, lanes }: EventOf<'access'>, id: number, lowest: number): number {
    const [reads, writes] = [operation !== 'store', operation !== 'load'];
    const offsets = this.offsets.fill(-1);
    let hash = bytes * 4 + Number(reads) * 2 + Number(writes);
    for (const { lane, allocation, offset } of lanes) {
      if (allocation !== id) continue;
      offsets[lane] = offset - lowest;
      hash = (Math.imul(hash, 31) + offsets[lane] * WARP_SIZE + lane) & 0x3fffffff;
    }
    const index = this.byHash.get(hash);
    if (index !== undefined) {
      const known = this.patterns[index];
      const alike = known.bytes === bytes && known.reads === reads && known.writes === writes;
      if (alike && known.offsets.every((offset, lane) => offset === offsets[lane])) return index;
    }
    const taking = offsets.filter((offset) => offset >= 0);
    const reach = Math.max(...taking) + bytes;
    this.byHash.set(hash, this.patterns.length);
    return (
      this.patterns.push({ bytes, reads, writes, offsets: offsets.slice(), lanes: taking.length, reach }) - 1
    );
  }
}
