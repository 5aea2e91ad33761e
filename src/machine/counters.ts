import type { Weight } from './code/op';

/** What a launch did. Requests, sectors and wavefronts follow Nsight Compute's definitions. */
export function createCounters() {
  return {
    warps: 0,
    globalLoadRequests: 0,
    globalLoadSectors: 0,
    globalStoreRequests: 0,
    globalStoreSectors: 0,
    /** The distinct bytes that the lanes of each request asked for. */
    globalLoadBytes: 0,
    globalStoreBytes: 0,
    sharedLoadRequests: 0,
    sharedLoadWavefronts: 0,
    sharedStoreRequests: 0,
    sharedStoreWavefronts: 0,
    /** Of the wavefronts, those that a request without bank conflicts would not need. */
    sharedLoadConflicts: 0,
    sharedStoreConflicts: 0,
    /** Distinct 128-byte lines, summed over global loads and stores. */
    globalLines: 0,
    /** Of the global sectors, those in pinned host memory, which cross the bus. */
    busSectors: 0,
    constantRequests: 0,
    /** Distinct addresses, which constant memory serves one after another. */
    constantPasses: 0,
    globalAtomicRequests: 0,
    globalAtomicSectors: 0,
    /** For each request, the most lanes on any one address. */
    globalAtomicPasses: 0,
    globalAtomicLanes: 0,
    /** Of the global and the shared atomic passes, those on floating-point values. */
    floatAtomicPasses: 0,
    sharedFloatAtomicPasses: 0,
    sharedAtomicRequests: 0,
    sharedAtomicPasses: 0,
    /** Arrivals of a warp at a barrier. */
    barriers: 0,
    collectives: 0,
    branches: 0,
    divergentBranches: 0,
    /** Warp-wide IR instructions, apart from copies between registers and bookkeeping. */
    instructions: 0,
    /** The same, times the lanes that were active. */
    laneInstructions: 0,
    /** Address arithmetic included. */
    integerInstructions: 0,
    floatInstructions: 0,
    doubleInstructions: 0,
    /** To or from a floating-point type. */
    conversionInstructions: 0,
    /** Divisions, square roots and maths calls, which each stand for many machine instructions. */
    slowInstructions: 0,
    /** Additions, multiplications and divisions by single lanes. A fused multiply-add is two. */
    floatOperations: 0,
    doubleOperations: 0,
  };
}

export type Counters = ReturnType<typeof createCounters>;

export const COUNTER_NAMES = Object.keys(createCounters()) as (keyof Counters)[];

/** Code of this weight ran `times` times, with `lanes` lanes active in all. */
export function addWeight(counters: Counters, weight: Weight, times: number, lanes: number): void {
  counters.instructions += weight.issued * times;
  counters.laneInstructions += weight.issued * lanes;
  counters.integerInstructions += weight.integers * times;
  counters.floatInstructions += weight.floats * times;
  counters.doubleInstructions += weight.doubles * times;
  counters.conversionInstructions += weight.conversions * times;
  counters.slowInstructions += weight.slow * times;
  counters.floatOperations += weight.floatOperations * lanes;
  counters.doubleOperations += weight.doubleOperations * lanes;
  counters.barriers += weight.barriers * times;
  counters.collectives += weight.collectives * times;
  counters.branches += weight.branches * times;
}

export type RequestKind = 'load' | 'store' | 'atomic';

/** The memory that serves a request. `pinned` is global memory across the bus. */
export type Route = 'global' | 'pinned' | 'shared' | 'constant';

/** The words that say what some requests cost. The compiled tier adds them up in this form too. */
export const Cost = {
  Requests: 0,
  /** Sectors of global memory, wavefronts of shared memory, or addresses of constant memory. */
  Units: 1,
  /** Lines of global memory, or bank conflicts. For a global atomic, the most lanes on one address. */
  Spread: 2,
  /** Distinct bytes of global memory. For a global atomic, its lanes. */
  Used: 3,
} as const;
export const COST_WORDS = 4;

export function addRequests(
  counters: Counters,
  route: Route,
  kind: RequestKind,
  onFloats: boolean,
  cost: Int32Array,
): void {
  const requests = cost[Cost.Requests];
  const units = cost[Cost.Units];
  const spread = cost[Cost.Spread];
  if (route === 'constant') {
    counters.constantRequests += requests;
    counters.constantPasses += units;
  } else if (route !== 'shared') {
    if (route === 'pinned') counters.busSectors += units;
    addGlobalRequests(counters, kind, onFloats, cost);
  } else if (kind === 'load') {
    counters.sharedLoadRequests += requests;
    counters.sharedLoadWavefronts += units;
    counters.sharedLoadConflicts += spread;
  } else if (kind === 'store') {
    counters.sharedStoreRequests += requests;
    counters.sharedStoreWavefronts += units;
    counters.sharedStoreConflicts += spread;
  } else {
    counters.sharedAtomicRequests += requests;
    counters.sharedAtomicPasses += units;
    if (onFloats) counters.sharedFloatAtomicPasses += units;
  }
}

function addGlobalRequests(counters: Counters, kind: RequestKind, onFloats: boolean, cost: Int32Array): void {
  if (kind === 'atomic') {
    counters.globalAtomicRequests += cost[Cost.Requests];
    counters.globalAtomicSectors += cost[Cost.Units];
    counters.globalAtomicPasses += cost[Cost.Spread];
    counters.globalAtomicLanes += cost[Cost.Used];
    if (onFloats) counters.floatAtomicPasses += cost[Cost.Spread];
    return;
  }
  counters.globalLines += cost[Cost.Spread];
  if (kind === 'load') {
    counters.globalLoadRequests += cost[Cost.Requests];
    counters.globalLoadSectors += cost[Cost.Units];
    counters.globalLoadBytes += cost[Cost.Used];
  } else {
    counters.globalStoreRequests += cost[Cost.Requests];
    counters.globalStoreSectors += cost[Cost.Units];
    counters.globalStoreBytes += cost[Cost.Used];
  }
}

/** Gives them in the order of `createCounters`. This loop is several times as quick as `Object.values`. */
export function readCounters(counters: Counters, into: Float64Array): Float64Array {
  let index = 0;
  for (const name in counters) into[index++] = counters[name as keyof Counters];
  return into;
}
