// What compiled kernels keep in the tier's area.
import { COST_WORDS } from '../../counters';
import { CHUNKS, Fixed, layOut, PAIRS_BYTES, VECTOR_BYTES } from '../area';
import type { Wasm } from '../wasm/code';
import { i32 } from '../wasm/instructions';

export const WarpStatus = {
  Ready: 0,
  /** Only the interpreter can run it. */
  Foreign: 1,
  AtBarrier: 2,
  /** Finished, or foreign and at a barrier. */
  Idle: 3,
} as const;

/** The start of a warp's area. The lanes that wait at each join follow, and then its values. */
export const WarpHead = layOut({
  /** Each an `i64`. Compiled code leaves at the first back edge past either of the last two. */
  instructions: 8,
  turnEnd: 8,
  probeAt: 8,
  probeIn: 4,
  status: 4,
  /** The block at which `mask` goes on. */
  resume: 4,
  mask: 4,
  live: 4,
  index: 4,
  /** The epoch that its last collective of all live lanes began, and whether it has had one of only some. */
  synced: 4,
  hasPairs: 4,
  /** At a barrier that counts: the lanes that said yes, and once it has opened, the outcome. */
  votes: 4,
});

export function pairsOf(warp: Wasm): Wasm {
  return i32.add(Fixed.pairs, i32.mul(i32.load(warp, WarpHead.index), PAIRS_BYTES));
}

/** What the function for one warp gives, if not the index of an exit. */
export const Outcome = { Barrier: -1, Finished: -2, Paused: -3 } as const;

/** How often a block ran, with how many lanes in all, and how often it split them. */
export const BlockCounts = layOut({ runs: 4, lanes: 4, splits: 4 });

export const COST_BYTES = 4 * COST_WORDS;
export const ALIGNMENTS = 32;

/** Who finds an access's cost. */
export const Measured = { ByMachine: 0, AsGlobal: 1, AsShared: 2 } as const;

export const Form = {
  Scattered: 0,
  /** Each chunk is four neighbouring words. */
  Rows: 1,
  /** Each chunk is one word. */
  Broadcasts: 2,
  /** Rows that follow one another. */
  Line: 3,
} as const;

/** How an access's lanes lie relative to its first. Warp after warp tends to repeat it, and then its cost is known. */
export const Pattern = layOut({
  mask: 4,
  /** Grows when the pattern changes, which makes the costs stale. */
  version: 4,
  least: 4,
  most: 4,
  form: 4,
  /** All the offsets' bits together, which show any misalignment. */
  offsetBits: 4,
  /** While these two and the mask match, what follows holds. The key is a linear index's steps, after `threadsKey`. */
  id: 4,
  key: 16,
  /** From a linear index's value in lane 0 to that in the first active lane. */
  toFirst: 4,
  /** The first lane's index and address are good if they are no more than `span` above the lowest. */
  lowestIndex: 4,
  indexSpan: 4,
  lowestAddress: 4,
  addressSpan: 4,
  /** From the first lane's address to the lowest. `compact` if all lie within 128 bytes of that. */
  toLowest: 4,
  compact: 4,
  /** Every lane is active, and each is this many bytes past the one before. Otherwise 0. */
  pitch: 4,
  /** By lane: its index less the first lane's, all ones if it is active, and its offset in bytes. */
  distances: VECTOR_BYTES,
  active: VECTOR_BYTES,
  offsets: VECTOR_BYTES,
  /** By chunk: the offset of its row or its word, and which written bits from there matter. */
  starts: 4 * CHUNKS.length,
  wanted: 4 * CHUNKS.length,
  /** By the first lane's place in its 128-byte line. */
  tags: 4 * ALIGNMENTS,
  costs: COST_BYTES * ALIGNMENTS,
});

/** An access keeps a pattern for each of several masks. With this many, a reduction's halving masks do not collide. */
export const PATTERNS = 11;

export const AccessRecord = layOut({
  /** The allocation last used, when it was looked up, and the first and last address allowed in it. */
  id: 4,
  generation: 4,
  first: 4,
  last: 4,
  /** From a pointer's address to the arena's. */
  shift: 4,
  /** Every byte of it is written. */
  whole: 4,
  /** 0 where nothing in this launch could race with it. */
  shadowed: 4,
  /** The part of a race stamp below the epoch. */
  stamp: 4,
  /** Its same-value stores have had their hint. */
  mayAgree: 4,
  watched: 4,
  measured: 4,
  /** An address is a base plus an index times this. */
  scale: 4,
  leastIndex: 4,
  mostIndex: 4,
  /** Of the latest access: its pattern, its first lane's arena address, and where its cost is. */
  pattern: 4,
  address: 4,
  cost: 4,
  /** Since they were last handed over. */
  lowest: 4,
  highest: 4,
  totals: COST_BYTES,
  /** For a whole warp at one address. */
  broadcastCost: COST_BYTES,
  patterns: PATTERNS * Pattern.end,
});
