// Happens-before between host threads. It exists only from a second thread's start until the last is joined.
import type { Machine } from '../machine';
import { blockSize } from '../memory/heap';
import type { Warp } from '../state';
import { SHADOW_PAGE_SHIFT } from './shadow';
import type { HostOrder } from './state';
import { LAST_EPOCH } from './touch';

/** For each word: its allocation's id, then a record of two words for its writer and for two readers. */
export const HOST_RECORD_WORDS = 7;
export const HOST_PAGE_BYTES = blockSize(HOST_RECORD_WORDS << SHADOW_PAGE_SHIFT);

export function mergeClock(into: number[], from: readonly number[]): void {
  from.forEach((epoch, thread) => (into[thread] = Math.max(into[thread] ?? 0, epoch)));
}

/** Hands a thread's past to `into`. What it does next is not part of that. */
export function releaseClock(clock: number[], thread: number, into: number[]): void {
  mergeClock(into, clock);
  clock[thread] = Math.min(clock[thread] + 1, LAST_EPOCH);
}

function addThread(order: HostOrder, thread: Warp, follows: (other: number) => boolean): void {
  const clock: number[] = [];
  order.clocks.forEach((earlier, other) => follows(other) && releaseClock(earlier, other, clock));
  clock[thread.index] = 1;
  order.clocks.set(thread.index, clock);
  thread.order.host = order;
}

export function orderByStart(parent: Warp, child: Warp): void {
  const order = parent.order.host ?? {
    clocks: new Map(),
    drivers: new Set(),
    flags: new Map(),
    pages: new Map(),
    sites: [],
  };
  if (!parent.order.host) addThread(order, parent, () => false);
  addThread(order, child, (other) => other === parent.index);
}

/** Any thread may have queued the host function, so it follows them all. */
export function orderDriverThread({ state }: Machine, thread: Warp): void {
  const order = state.threads[0].order.host;
  if (!order) return;
  addThread(order, thread, () => true);
  order.drivers.add(thread.index);
}

export function endDriverThread({ index, order: { host } }: Warp): void {
  host?.clocks.delete(index);
  host?.drivers.delete(index);
}

export function orderByJoin({ state, memory }: Machine, joiner: Warp, joined: number): void {
  const order = joiner.order.host;
  if (!order) return;
  mergeClock(order.clocks.get(joiner.index) ?? [], order.clocks.get(joined) ?? []);
  order.clocks.delete(joined);
  if (order.clocks.size > 1) return;
  for (const page of order.pages.values()) memory.scratch.give(page, HOST_PAGE_BYTES);
  for (const thread of state.threads) if (thread.order.host === order) thread.order.host = null;
}
