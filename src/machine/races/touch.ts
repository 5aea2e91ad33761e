import type { RacingAccess } from '../finding';

export const Touch = {
  Read: 0,
  Write: 1,
  Atomic: 2,
  CompareExchange: 3,
  VolatileRead: 4,
  VolatileWrite: 5,
  /** Atomic only for the threads of one block. */
  BlockAtomic: 6,
  BlockCompareExchange: 7,
} as const;
export type Touch = (typeof Touch)[keyof typeof Touch];

export const ACTIONS: readonly RacingAccess['action'][] = [
  'reads',
  'writes',
  'updates',
  'updates',
  'reads',
  'writes',
  'updates',
  'updates',
];
export const ATOMIC = (1 << Touch.Atomic) | (1 << Touch.CompareExchange);
export const VOLATILE = (1 << Touch.VolatileRead) | (1 << Touch.VolatileWrite);
const READS = (1 << Touch.Read) | (1 << Touch.VolatileRead);

/** For each kind, the kinds that need no ordering with it. A compare-and-swap loop starts from a plain read. */
export const COMPATIBLE: readonly number[] = [
  READS | (1 << Touch.CompareExchange),
  0,
  ATOMIC | VOLATILE,
  ATOMIC | VOLATILE | READS,
  ATOMIC | READS,
  ATOMIC,
  0,
  0,
];

/** What a kind amounts to between two threads of one block. */
export function withinBlock(touch: number): number {
  return touch >= Touch.BlockAtomic ? touch - Touch.BlockAtomic + Touch.Atomic : touch;
}

/** A stamp is an epoch, an index into a list of sites, and a `Touch`. */
const TOUCH_BITS = 3;
const SITE_BITS = 10;
export const EPOCH_SHIFT = TOUCH_BITS + SITE_BITS;
const LAST_SITE = (1 << SITE_BITS) - 1;
/** A block or a host thread that synchronises more often than this is no longer checked. */
export const LAST_EPOCH = (1 << (32 - EPOCH_SHIFT)) - 1;

export function makeStamp(epoch: number, sites: number[], site: number, touch: Touch): number {
  const known = sites.indexOf(site);
  const index = known >= 0 ? known : sites.length < LAST_SITE ? sites.push(site) - 1 : LAST_SITE;
  return (epoch << EPOCH_SHIFT) | (index << TOUCH_BITS) | touch;
}

export function siteOf(stamp: number, sites: readonly number[]): number {
  return sites.at((stamp >>> TOUCH_BITS) & LAST_SITE) ?? -1;
}

/** One bit for each byte of the word at `address` that an access ending at `end` touches. */
export function bytesInWord(address: number, end: number): number {
  return (((1 << Math.min(4, end - address)) - 1) << (address & 3)) & 15;
}

/** Whether a lane's store leaves the bytes as they are. */
export type SameValue = (lane: number) => boolean;
