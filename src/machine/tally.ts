// A launch's counts, in all and by site. Both tiers add to them through these functions.
import type { Op } from './code/op';
import {
  addRequests,
  addWeight,
  type Counters,
  createCounters,
  type RequestKind,
  type Route,
} from './counters';

export interface Tally {
  readonly counters: Counters;
  /** By site in the student's code. Work in our headers counts where it was called from, or else at `NO_SITE`. */
  readonly countsBySite: Map<number, Counters>;
  /** How often a warp ran each basic block, by its terminator's own site. */
  readonly blockRuns: Map<number, number>;
  /** For global accesses: the lowest and highest address of a request's first lane. */
  readonly addressesBySite: Map<number, [lowest: number, highest: number]>;
  /** The most instructions that a finished warp ran, and their sum. */
  longestWarp: number;
  allWarps: number;
}

function countsAt({ countsBySite }: Tally, site: number): Counters {
  let counters = countsBySite.get(site);
  if (!counters) countsBySite.set(site, (counters = createCounters()));
  return counters;
}

/** `caller` is the student's site that led to the block's function. */
export function tallyBlock(tally: Tally, terminator: Op, caller: number, times: number, lanes: number): void {
  tally.blockRuns.set(terminator.site, (tally.blockRuns.get(terminator.site) ?? 0) + times);
  for (const weight of terminator.weights) {
    addWeight(tally.counters, weight, times, lanes);
    addWeight(countsAt(tally, weight.site ?? caller), weight, times, lanes);
  }
}

export function tallyDivergence(tally: Tally, site: number, times: number): void {
  tally.counters.divergentBranches += times;
  countsAt(tally, site).divergentBranches += times;
}

export function tallyRequests(
  tally: Tally,
  site: number,
  route: Route,
  kind: RequestKind,
  onFloats: boolean,
  cost: Int32Array,
): void {
  addRequests(tally.counters, route, kind, onFloats, cost);
  addRequests(countsAt(tally, site), route, kind, onFloats, cost);
}

export function tallyAddress({ addressesBySite }: Tally, site: number, address: number): void {
  const range = addressesBySite.get(site);
  if (!range) addressesBySite.set(site, [address, address]);
  else if (address < range[0]) range[0] = address;
  else if (address > range[1]) range[1] = address;
}

export function tallyFinishedWarp(tally: Tally, instructions: number): void {
  tally.longestWarp = Math.max(tally.longestWarp, instructions);
  tally.allWarps += instructions;
}
