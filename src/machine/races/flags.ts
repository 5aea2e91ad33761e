// Order through memory: a fence and then an atomic or a volatile store release, and reading that word acquires.
import { firstLane } from '../lanes';
import { type Block, type LaneMask, type Warp, WARP_SIZE } from '../state';
import type { BlockView, Flag, Signals, WarpView } from './state';

/**
 * Every release also goes to this flag. It stands in for the others when there are too many to tell apart, which can
 * miss a race but never invents one.
 */
const ANY = 0;
const MOST_FLAGS = 4096;
const MOST_FOLLOWED = 32;

/** Whose accesses a release covers. `Signal` is a thread's own atomic and volatile ones, which need no fence. */
const Scope = { Thread: 0, Signal: 1, Warp: 2, Block: 3 } as const;

/** The key of a release that reaches only its own block. The next one reaches the whole device. */
function keyOf(scope: number, index: number): number {
  return 8 * index + 2 * scope;
}

function flagAt(flags: Signals['flags'], word: number): Flag {
  const at = flags.has(word) || flags.size < MOST_FLAGS ? word : ANY;
  const flag = flags.get(at) ?? { released: new Map(), follows: new Set() };
  flags.set(at, flag);
  return flag;
}

export function addFlag(flags: Set<number>, word: number): void {
  flags.add(flags.has(word) || flags.size < MOST_FOLLOWED ? word : ANY);
}

function acquiredBy({ order }: WarpView, block: BlockView, lane: number): Set<number> {
  const words = new Set(block.order.acquired);
  order.acquired?.forEach((lanes, word) => (lanes >>> lane) & 1 && words.add(word));
  return words;
}

export function acquire(
  { order }: Warp,
  block: Block,
  lanes: LaneMask,
  addresses: Int32Array,
  bytes: number,
): void {
  const { flags } = block.grid.order;
  if (flags.size === 0) return;
  for (let m = lanes; m !== 0; m &= m - 1) {
    const address = addresses[firstLane(m)];
    for (let word = address >>> 2; 4 * word < address + bytes; word++) {
      if (!flags.has(word) && flags.size < MOST_FLAGS) continue;
      const acquired = (order.acquired ??= new Map<number, LaneMask>());
      const at = flags.has(word) && (acquired.has(word) || acquired.size < MOST_FOLLOWED) ? word : ANY;
      acquired.set(at, (acquired.get(at) ?? 0) | (m & -m));
    }
  }
}

export function hasSomethingToRelease({ order }: Warp, block: Block): boolean {
  return order.fenced !== 0 || block.order.fenced || order.acquired !== null || block.order.acquired !== null;
}

/** The lanes pass on what they did before their last fence, and all that they know of others. */
export function release(
  warp: Warp,
  block: Block,
  firstThread: number,
  lanes: LaneMask,
  addresses: Int32Array,
  bytes: number,
): void {
  const { flags } = block.grid.order;
  const any = flagAt(flags, ANY);
  for (let m = lanes; m !== 0; m &= m - 1) {
    const lane = firstLane(m);
    const acquired = acquiredBy(warp, block, lane);
    for (let word = addresses[lane] >>> 2; 4 * word < addresses[lane] + bytes; word++) {
      const flag = flagAt(flags, word);
      for (const earlier of acquired) if (earlier !== word) addFlag(flag.follows, earlier);
      releaseLane(flag, warp, block, firstThread, lane);
    }
    releaseLane(any, warp, block, firstThread, lane);
  }
}

function releaseLane(
  { released }: Flag,
  { order }: Warp,
  block: Block,
  firstThread: number,
  lane: number,
): void {
  const raise = (key: number, epoch = 0) => epoch > (released.get(key) ?? 0) && released.set(key, epoch);
  if (!block.order.fenced && ((order.fenced >>> lane) & 1) === 0) return;
  const device = +block.order.fencedDevice | ((order.fencedDevice >>> lane) & 1);
  raise(keyOf(Scope.Thread, firstThread + lane), order.fences?.[lane]);
  raise(keyOf(Scope.Thread, firstThread + lane) + 1, order.fences?.[WARP_SIZE + lane]);
  raise(keyOf(Scope.Signal, firstThread + lane) + 1, block.order.epoch);
  order.pairs
    ?.subarray(WARP_SIZE * lane, WARP_SIZE * (lane + 1))
    .forEach((seen, other) => raise(keyOf(Scope.Thread, firstThread + other) + device, seen));
  raise(keyOf(Scope.Warp, firstThread >> 5) + device, order.synced);
  raise(keyOf(Scope.Block, block.index) + device, block.order.barrier);
}

/** Whether an access by `thread` was released to a flag that this lane has read, or has heard of. */
export function isAcquired(
  thread: number,
  epoch: number,
  isSignal: boolean,
  warp: WarpView,
  block: BlockView,
  lane: number,
): boolean {
  if (!warp.order.acquired && !block.order.acquired) return false;
  const { flags } = block.grid.order;
  const itsBlock = Math.floor((thread >> 5) / block.warps.length);
  const keys = [keyOf(Scope.Thread, thread), keyOf(Scope.Warp, thread >> 5), keyOf(Scope.Block, itsBlock)];
  if (isSignal) keys.push(keyOf(Scope.Signal, thread));
  const covers = (word: number, blockFenceServes: boolean) => {
    const released = flags.get(word)?.released;
    const before = (key: number) => epoch < (released?.get(key) ?? 0);
    return keys.some((key) => before(key + 1) || (blockFenceServes && before(key)));
  };
  if (!covers(ANY, true)) return false;

  const heard = new Set<number>();
  const hearOf = (word: number) => flags.get(word)?.follows.forEach((earlier) => heard.add(earlier));
  for (const word of acquiredBy(warp, block, lane)) {
    if (covers(word, itsBlock === block.index || word === ANY)) return true;
    hearOf(word);
  }
  // What a block's fence released can still reach other blocks, through a thread that passes it on.
  for (const word of heard) {
    if (heard.size > MOST_FOLLOWED || covers(word, true)) return true;
    hearOf(word);
  }
  return false;
}
