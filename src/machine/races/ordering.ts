// Happens-before within one launch. A thread is numbered across the grid, 32 to a warp.
import { firstLane, lanesOf } from '../lanes';
import { type Block, type LaneMask, type Warp, WARP_SIZE } from '../state';

/** A block that synchronises more often than this is no longer checked. */
const LAST_EPOCH = (1 << 19) - 1;
const THREAD_MASK = (1 << 28) - 1;

export function firstThreadOf(block: Block, warpIndex: number): number {
  return ((block.index * block.warps.length + warpIndex) * WARP_SIZE) & THREAD_MASK;
}

function nextEpoch({ order }: Block): number {
  return (order.epoch = Math.min(order.epoch + 1, LAST_EPOCH));
}

export function orderByBarrier(block: Block): void {
  const { order, warps } = block;
  order.barrier = nextEpoch(block);
  order.fenced ||= warps.some((warp) => warp.order.fenced !== 0);
  order.acquired ||= warps.some((warp) => warp.order.acquired !== 0);
}

/** A grid barrier releases all that the block has done, and acquires all that the others have. */
export function orderByGridBarrier(block: Block): void {
  orderByBarrier(block);
  block.grid.order.released.block.set(block.index, block.order.barrier);
  block.order.acquired = true;
}

export function orderByCollective({ order, live }: Warp, block: Block, lanes: LaneMask): void {
  const epoch = nextEpoch(block);
  if (order.fenced & lanes) order.fenced |= lanes;
  if (order.acquired & lanes) order.acquired |= lanes;
  if (lanes === live) {
    order.synced = epoch;
    return;
  }
  const pairs = (order.pairs ??= new Int32Array(WARP_SIZE * WARP_SIZE));
  const members = lanesOf(lanes);
  for (let other = 0; other < WARP_SIZE; other++) {
    let known = (lanes >>> other) & 1 ? epoch : 0;
    for (const lane of members) known = Math.max(known, pairs[WARP_SIZE * lane + other]);
    for (const lane of members) pairs[WARP_SIZE * lane + other] = known;
  }
}

/** An atomic or a volatile store, by lanes that have fenced, releases what they have done and seen. */
export function release(warp: Warp, block: Block, lanes: LaneMask): void {
  const releasing = block.order.fenced ? lanes : lanes & warp.order.fenced;
  if (releasing === 0) return;
  const { released } = block.grid.order;
  const first = firstThreadOf(block, warp.index);
  const epoch = nextEpoch(block);
  const { pairs } = warp.order;
  for (let m = releasing; m !== 0; m &= m - 1) {
    const lane = firstLane(m);
    pairs?.subarray(WARP_SIZE * lane, WARP_SIZE * (lane + 1)).forEach((seen, other) => {
      if (seen > (released.thread.get(first + other) ?? 0)) released.thread.set(first + other, seen);
    });
    released.thread.set(first + lane, epoch);
  }
  released.warp.set(first / WARP_SIZE, warp.order.synced);
  released.block.set(block.index, block.order.barrier);
}

/**
 * Whether another thread's access, made in `epoch`, happens before what this lane does now. Any release followed by
 * any acquire counts, whichever flags they used: that can miss a race, but never invents one.
 */
export function happensBefore(
  thread: number,
  epoch: number,
  warp: Warp,
  block: Block,
  lane: number,
): boolean {
  const warpInBlock = (thread - firstThreadOf(block, 0)) >> 5;
  if (epoch === LAST_EPOCH) return true;
  if (warpInBlock >= 0 && warpInBlock < block.warps.length && epoch < block.order.barrier) return true;
  const { synced, pairs, acquired } = warp.order;
  if (
    warpInBlock === warp.index &&
    epoch < Math.max(synced, pairs ? pairs[WARP_SIZE * lane + (thread & 31)] : 0)
  )
    return true;
  if (!block.order.acquired && ((acquired >>> lane) & 1) === 0) return false;
  const { released } = block.grid.order;
  return (
    epoch < (released.thread.get(thread) ?? 0) ||
    epoch < (released.warp.get(thread >> 5) ?? 0) ||
    epoch < (released.block.get(Math.floor((thread >> 5) / block.warps.length)) ?? 0)
  );
}
