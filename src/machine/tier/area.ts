// The part of the arena that is the tier's own. It holds nothing between two calls that a snapshot would need.
import { type Arena, TIER_END, TIER_START } from '../memory/arena';
import { WARP_SIZE } from '../state';
import type { Wasm } from './wasm/code';
import { i32 } from './wasm/instructions';
import { TooLarge } from './wasm/module';

/** A vector holds one word for each lane. Compiled code works on it in chunks of four lanes. */
export const VECTOR_BYTES = 4 * WARP_SIZE;
export const CHUNK_BYTES = 16;
export const CHUNKS = Array.from({ length: VECTOR_BYTES / CHUNK_BYTES }, (_, chunk) => chunk);
export const MOST_WARP_BYTES = 256 << 10;
export const PAIRS_BYTES = WARP_SIZE * VECTOR_BYTES;
export const CACHED_PAGES = 4096;

/** Gives each field its offset, from their sizes. `end` is past the last. */
export function layOut<Name extends string>(
  sizes: Record<Name, number>,
  start = 0,
): Record<Name | 'end', number> {
  const offsets: Record<string, number> = {};
  let end = start;
  for (const [name, size] of Object.entries<number>(sizes)) {
    offsets[name] = end = size >= CHUNK_BYTES ? Math.ceil(end / CHUNK_BYTES) * CHUNK_BYTES : end;
    end += size;
  }
  return { ...offsets, end: Math.ceil(end / CHUNK_BYTES) * CHUNK_BYTES } as Record<Name | 'end', number>;
}

/** The same fields as indexes of words, for JavaScript. */
export function inWords<Name extends string>(fields: Record<Name, number>): Record<Name, number> {
  return Object.fromEntries(
    Object.entries<number>(fields).map(([name, offset]) => [name, offset >> 2]),
  ) as Record<Name, number>;
}

/** Words that JavaScript and compiled code pass each other. */
export const Control = layOut(
  {
    /** Of finished warps: the most instructions and their sum, each an `i64`. */
    longestWarp: 8,
    allWarps: 8,
    /** What this call has done, and how far it may go. */
    ticks: 4,
    steps: 4,
    changed: 4,
    mostTicks: 4,
    stepsLeft: 4,
    /** What was looked up in an earlier generation is stale. */
    generation: 4,
    table: 4,
    tableRows: 4,
    /** The part of an allocation that the host may use without telling the runtime. */
    quietStart: 4,
    quietEnd: 4,
    probeIn: 4,
    blockIdx: 12,
    blockDim: 12,
    gridDim: 12,
    /** For each coordinate, the least and the most that any lane's differs from its lane 0's. */
    leastSteps: 12,
    mostSteps: 12,
    sm: 4,
    dynamicSharedBytes: 4,
    packet: 4,
    packetId: 4,

    epoch: 4,
    barrierEpoch: 4,
    firstThread: 4,
    warps: 4,
    /** Warps that only the interpreter can run. */
    foreignWarps: 4,
    liveThreads: 4,
    threadsAtBarrier: 4,
    /** The block that follows the barrier at which they wait, or -1 if there are several. */
    pastBarrier: 4,
    nextWarp: 4,
    /** The area of the warp whose turn it is, or 0. */
    running: 4,
    /** Changes with the generation, and with how that warp's threads are laid out. */
    threadsKey: 4,
  },
  TIER_START,
);

export const CONTROL = inWords(Control);

export const Fixed = layOut(
  {
    /** For each four bits of a mask, a chunk with all ones in those lanes. */
    laneMasks: 16 * CHUNK_BYTES,
    zeros: VECTOR_BYTES,
    lanes: VECTOR_BYTES,
    /** See `threads.ts`. */
    threadSteps: 3 * 32 * VECTOR_BYTES,
    warpOrigins: 32 * CHUNK_BYTES,
    /** A linear index, spelled out. */
    indexes: VECTOR_BYTES,
    /** An access's addresses, and then a count for each bank. */
    measuring: 2 * VECTOR_BYTES,
    /** Vectors on their way to or from memory, or another lane. */
    staging: 16 * VECTOR_BYTES,
    /** Four registers as the interpreter has them, for the operations that it lends. */
    borrowed: 4 * (16 + 2 * VECTOR_BYTES),
    /** For pages of the race shadow: a tag and three planes. */
    planes: CACHED_PAGES * 16,
    /** Each warp's `WarpOrder.pairs`. */
    pairs: 32 * PAIRS_BYTES,
    warps: 32 * MOST_WARP_BYTES,
  },
  Control.end,
);

export const read = (address: number): Wasm => i32.load(0, address);
export const write = (address: number, value: Wasm): Wasm => i32.store(0, value, address);

/** Replaces the word at `offset` from `base` with `change` of it. */
export function update(base: Wasm, offset: number, change: (word: Wasm) => Wasm): Wasm {
  return i32.store(base, change(i32.load(base, offset)), offset);
}

export const addTo = (address: number, amount: Wasm): Wasm =>
  update(0, address, (word) => i32.add(word, amount));

/** Hands out zeroed room for what each piece of compiled code keeps. */
export class Records {
  private next = Fixed.end;

  constructor({ i32: words }: Arena) {
    for (let bit = 0; bit < 64; bit++) words[(Fixed.laneMasks >> 2) + bit] = -(((bit >> 2) >> (bit & 3)) & 1);
    for (let lane = 0; lane < WARP_SIZE; lane++) words[(Fixed.lanes >> 2) + lane] = lane;
  }

  get end(): number {
    return this.next > Fixed.end ? this.next : 0;
  }

  take(bytes: number): number {
    const address = this.next;
    if (address + bytes > TIER_END) throw new TooLarge();
    this.next += Math.ceil(bytes / CHUNK_BYTES) * CHUNK_BYTES;
    return address;
  }
}
