/** What a launch did. Requests, sectors and wavefronts follow Nsight Compute's definitions. */
export function createCounters() {
  return {
    warps: 0,
    globalLoadRequests: 0,
    globalLoadSectors: 0,
    globalStoreRequests: 0,
    globalStoreSectors: 0,
    sharedLoadRequests: 0,
    sharedLoadWavefronts: 0,
    sharedStoreRequests: 0,
    sharedStoreWavefronts: 0,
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
    divergentBranches: 0,
    /** Warp-wide IR instructions, apart from copies between registers and bookkeeping. */
    instructions: 0,
    /** The same, times the lanes that were active. */
    laneInstructions: 0,
    floatInstructions: 0,
    doubleInstructions: 0,
    /** Divisions, square roots and maths calls, which each stand for many machine instructions. */
    slowInstructions: 0,
  };
}

export type Counters = ReturnType<typeof createCounters>;
