// Happens-before within one launch. A thread is numbered across the grid, 32 to a warp.
import type { Span } from '../../ir/span';
import { firstLane, lanesOf } from '../lanes';
import { type Block, type LaneMask, type Warp, WARP_SIZE } from '../state';
import { acquire, addFlag, hasSomethingToRelease, isAcquired, release } from './flags';
import type { BlockView, Launcher, WarpView } from './state';
import { EPOCH_SHIFT, LAST_EPOCH, Touch } from './touch';

const THREAD_MASK = (1 << 28) - 1;

export function firstThreadOf(block: BlockView, warpIndex: number): number {
  return firstThread(block.index, block.warps.length, warpIndex);
}

export function firstThread(block: number, warpsPerBlock: number, warpIndex = 0): number {
  return ((block * warpsPerBlock + warpIndex) * WARP_SIZE) & THREAD_MASK;
}

function nextEpoch({ order }: Block): number {
  return (order.epoch = Math.min(order.epoch + 1, LAST_EPOCH));
}

export function orderByBarrier(block: Block): void {
  const { order, warps } = block;
  order.barrier = nextEpoch(block);
  for (const { order: own } of warps) {
    order.fenced ||= own.fenced !== 0;
    order.fencedDevice ||= own.fencedDevice !== 0;
    if (!own.acquired) continue;
    for (const word of own.acquired.keys()) addFlag((order.acquired ??= new Set()), word);
    own.acquired = null;
  }
}

/** A grid barrier orders all that any block has done. One that has ended counts from the next barrier on. */
export function orderByGridBarrier(block: Block): void {
  const { gridBarrier, exited } = block.grid.order;
  orderByBarrier(block);
  exited.set(block.index, block.order.barrier);
  if (block.liveThreads === 0) return;
  exited.forEach((epoch, index) => gridBarrier.set(index, epoch));
  exited.clear();
}

export function orderByCollective({ order, live }: Warp, block: Block, lanes: LaneMask): void {
  const epoch = nextEpoch(block);
  if (order.fenced & lanes) order.fenced |= lanes;
  if (order.fencedDevice & lanes) order.fencedDevice |= lanes;
  order.acquired?.forEach(
    (readers, word, acquired) => readers & lanes && acquired.set(word, readers | lanes),
  );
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

/** Every access takes effect at once, so a fence matters only to the race check. */
export function orderByFence({ order, block }: Warp, lanes: LaneMask, wholeDevice: boolean): void {
  if (!block) return;
  const epoch = nextEpoch(block);
  const fences = (order.fences ??= new Int32Array(2 * WARP_SIZE));
  order.fenced |= lanes;
  if (wholeDevice) order.fencedDevice |= lanes;
  for (let m = lanes; m !== 0; m &= m - 1) {
    fences[firstLane(m)] = epoch;
    if (wholeDevice) fences[WARP_SIZE + firstLane(m)] = epoch;
  }
}

/** After an atomic or a volatile store. */
export function orderBySignal(
  warp: Warp,
  block: Block,
  touch: Touch,
  lanes: LaneMask,
  addresses: Int32Array,
  bytes: number,
): void {
  if (!hasSomethingToRelease(warp, block)) return;
  if (warp.order.fenced !== 0 || block.order.fenced) nextEpoch(block);
  release(warp, block, firstThreadOf(block, warp.index), lanes, addresses, bytes);
  // The lanes of one atomic take turns, so each may have seen the others.
  if (touch !== Touch.VolatileWrite) acquire(warp, block, lanes, addresses, bytes);
}

/** A child grid follows only what its launching thread has done and seen so far. */
export function noteChildLaunch({ block, index, order }: Warp, lane: number, span?: Span): void {
  if (!block) return;
  const {
    kernel,
    gridDim,
    blockDim,
    order: { planes, slabs, sites, flags, gridBarrier, launchers },
  } = block.grid;
  nextEpoch(block);
  launchers.push({
    warp: { index, order: structuredClone(order) },
    block: {
      index: block.index,
      warps: { length: block.warps.length },
      order: structuredClone(block.order),
      grid: { order: { flags, gridBarrier } },
    },
    lane,
    shadow: { planes, slabs, sites },
    shape: { kernel, gridDim, blockDim },
    span,
  });
}

/** Whether an access in the parent grid happens before the child that this thread launched. */
export function happensBeforeLaunch(thread: number, stamp: number, { warp, block, lane }: Launcher): boolean {
  const own = thread === firstThreadOf(block, warp.index) + lane;
  return (
    (own && stamp >>> EPOCH_SHIFT < block.order.epoch) || happensBefore(thread, stamp, warp, block, lane)
  );
}

/** Whether another thread's access happens before what this lane does now. */
export function happensBefore(
  thread: number,
  stamp: number,
  warp: WarpView,
  block: BlockView,
  lane: number,
): boolean {
  const epoch = stamp >>> EPOCH_SHIFT;
  const warpInBlock = (thread - firstThreadOf(block, 0)) >> 5;
  if (epoch === LAST_EPOCH) return true;
  if (warpInBlock >= 0 && warpInBlock < block.warps.length && epoch < block.order.barrier) return true;
  const { synced, pairs } = warp.order;
  if (
    warpInBlock === warp.index &&
    epoch < Math.max(synced, pairs ? pairs[WARP_SIZE * lane + (thread & 31)] : 0)
  )
    return true;
  const { gridBarrier } = block.grid.order;
  if (gridBarrier.size > 0 && epoch < (gridBarrier.get(Math.floor((thread >> 5) / block.warps.length)) ?? 0))
    return true;
  return isAcquired(thread, epoch, (stamp & 7) > Touch.Write, warp, block, lane);
}
