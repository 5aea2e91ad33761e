// What each of a launch's accesses asks of L1, L2, DRAM, the bus and the atomic units.
import type { Counters } from '../../../machine/counters';
import type { GpuProfile, GpuSpeeds } from '../../../machine/profiles';
import { LINE_BYTES, type LoadPattern, loadPatterns, type Region, regionsOf, SECTOR_BYTES } from './reuse';
import type { ProgramText, RunCode, Spread, Workload } from './workload';

export interface AccessDemand {
  readonly site: number;
  /** Cycles of the one data path that L1 and shared memory have on an SM. */
  l1Cycles: number;
  l2ReadBytes: number;
  l2WriteBytes: number;
  l2Ns: number;
  dramBytes: number;
  dramSlowdown: number;
  busReadBytes: number;
  busWriteBytes: number;
  atomicsNs: number;
  /** The cycles that a warp waits for a hit, the further cycles for a miss, and the share of new sectors that miss. */
  hitCycles: number;
  missCycles: number;
  missShare: number;
}

/** DRAM is read in pairs of sectors. */
const DRAM_ATOM_SECTORS = 2;
/** Scattered pairs each open a new row, and come at two thirds of the full rate. */
const SCATTERED_DRAM_SLOWDOWN = 1.5;
/** Scattered lines lie in different banks of L1, which serves about this many of them in a cycle. */
const SCATTERED_LINES_PER_CYCLE = 3;
/** Each further address of a constant read takes the SM's constant cache this long, and its warp this long. */
const CONSTANT_PASS = { cycles: 2, latency: 11 };
/** A constant read whose index must be computed takes the cache this long. Those that follow on come several at once. */
const INDEXED_CONSTANT_CYCLES = 5;
/** Atomics on this many neighbouring bytes queue at one unit of L2. */
const ATOMIC_UNIT_BYTES = 512;

/** For an access that the sketch does not show, such as one made by a routine of the C library. */
const UNKNOWN_LOADS: LoadPattern = {
  order: Number.MAX_SAFE_INTEGER,
  runs: 1,
  passes: 1,
  newToWarp: 1,
  newToBlock: 1,
  scattered: 0,
  obscure: 0,
};
const NO_LOADS: LoadPattern = { ...UNKNOWN_LOADS, runs: 0 };

interface Setting {
  readonly gpu: GpuProfile;
  readonly spread: Spread;
  /** Of the sectors that come back to L2, the share that it has had to drop. */
  readonly evicted: number;
}

function addSharedAndConstant(
  demand: AccessDemand,
  speeds: GpuSpeeds,
  counts: Counters,
  passes: number,
  folds: boolean,
): void {
  const { latencyCycles: latency, sharedFloatAtomicCycles: floatAtomic } = speeds;
  const { sharedLoadRequests, sharedAtomicRequests, sharedAtomicPasses, constantRequests } = counts;
  const replays = counts.constantPasses - constantRequests;
  // A float has no atomic add in shared memory, so each lane that loses the race goes round a loop again.
  const rivals = folds ? 0 : sharedAtomicPasses / sharedAtomicRequests - 1;
  const atomicCycles =
    counts.sharedFloatAtomicPasses > 0
      ? sharedAtomicPasses * (floatAtomic.round + floatAtomic.perRival * rivals)
      : sharedAtomicPasses;
  const sharedCycles = counts.sharedLoadWavefronts * passes + counts.sharedStoreWavefronts + atomicCycles;
  demand.l1Cycles += sharedCycles + replays * CONSTANT_PASS.cycles;
  if (sharedLoadRequests + sharedAtomicRequests > 0)
    demand.hitCycles = latency.shared + (2 * sharedCycles) / (sharedLoadRequests + sharedAtomicRequests);
  if (constantRequests > 0)
    demand.hitCycles = latency.l1 + (replays / constantRequests) * CONSTANT_PASS.latency;
}

function addLoads(
  demand: AccessDemand,
  setting: Setting,
  counts: Counters,
  region: Region,
  pattern: LoadPattern,
  kept: number,
): void {
  const { gpu, spread, evicted } = setting;
  const { limits, speeds } = gpu;
  const { latencyCycles: latency } = speeds;
  const requests = counts.globalLoadRequests * kept;
  const sectors = counts.globalLoadSectors * kept;
  const linesPerSector = counts.globalLines / (counts.globalLoadSectors + counts.globalStoreSectors);
  const lines = sectors * linesPerSector;
  const scattered = pattern.scattered > pattern.runs / 2;
  const passes = scattered ? Math.max(requests, lines / SCATTERED_LINES_PER_CYCLE, sectors / 8) : lines;
  demand.l1Cycles += passes;

  // Every sector of the region comes from L2 at least once, and once for each SM if L1 can keep it all.
  const own = (region.bytes / SECTOR_BYTES) * (counts.globalLoadSectors / region.loadSectors);
  const overflow = Math.max(0, 1 - limits.sharedPerSm / region.bytes);
  const wasteful = scattered || counts.globalLoadBytes < (counts.globalLoadSectors * SECTOR_BYTES) / 2;
  // Coalesced loads at indexes that the sketch cannot follow, such as clamped ones, are taken to reuse a square tile.
  const tiled = !wasteful && pattern.obscure > pattern.runs / 2 ? Math.sqrt(own * sectors) : Infinity;
  const wanted = Math.min(tiled, sectors * (scattered ? 1 : pattern.newToBlock / pattern.runs));
  const mostMisses = own * spread.smsUsed + wanted * overflow;
  const misses = Math.min(sectors, Math.max(own, Math.min(wanted, mostMisses)));
  const onBus = counts.busSectors > 0;
  if (onBus) demand.busReadBytes = misses * SECTOR_BYTES;
  demand.l2ReadBytes = misses * SECTOR_BYTES;
  demand.l2Ns += Math.max(
    (misses * linesPerSector) / speeds.l2LinesPerNs.read,
    demand.l2ReadBytes / speeds.l2BytesPerNs,
  );

  const atom = linesPerSector > 0.75 ? DRAM_ATOM_SECTORS : 1;
  const touched = Math.min(region.bytes / SECTOR_BYTES, misses * atom);
  const firstTouches = Math.min(touched, region.bytes / SECTOR_BYTES - region.fetched);
  region.fetched += firstTouches;
  const returns = wasteful ? Math.max(0, misses - own) * evicted * atom : 0;
  if (scattered && atom > 1) demand.dramSlowdown = SCATTERED_DRAM_SLOWDOWN;
  if (!onBus) demand.dramBytes += (firstTouches + returns) * SECTOR_BYTES;

  // Warps that run side by side all wait for a sector's first fetch, so a warp's own history decides its latency.
  const waves = Math.max(1, spread.waves);
  const newSectors = ((sectors * pattern.newToWarp) / pattern.runs / spread.warps) * waves;
  const unseen = Math.min(1, region.bytes / SECTOR_BYTES / newSectors);
  const farShare = unseen * Math.min(1, firstTouches / touched / waves + (firstTouches + returns) / misses);
  const far = onBus ? latency.host : latency.dram;
  demand.hitCycles = latency.l1 + (2 * passes) / requests;
  demand.missShare = Math.max(unseen, overflow);
  demand.missCycles =
    latency.l2 - latency.l1 + (far - latency.l2) * (onBus ? 1 : farShare / demand.missShare);
}

/** Stores go straight through L1, and stay in L2 while there is room. */
function addStores(demand: AccessDemand, { gpu, evicted }: Setting, counts: Counters, region: Region): void {
  const { speeds } = gpu;
  const sectors = counts.globalStoreSectors;
  const lines = (counts.globalLines * sectors) / (counts.globalLoadSectors + sectors);
  demand.l1Cycles += lines;
  demand.l2WriteBytes = sectors * SECTOR_BYTES;
  demand.l2Ns += Math.max(lines / speeds.l2LinesPerNs.write, demand.l2WriteBytes / speeds.l2WriteBytesPerNs);
  const own = Math.min(sectors, ((region.bytes / SECTOR_BYTES) * sectors) / region.storeSectors);
  const partial = counts.globalStoreBytes < demand.l2WriteBytes / 2;
  if (counts.busSectors > 0) demand.busWriteBytes = demand.l2WriteBytes;
  else demand.dramBytes += (partial ? sectors : own) * evicted * SECTOR_BYTES;
}

function unfoldedAtomics(ran: readonly RunCode[]): Set<unknown> {
  const atomics = ran.flatMap(({ code }) => code.operations).filter(({ access }) => access?.laneByLane);
  return new Set(atomics.map(({ access }) => access?.countedAt));
}

function addAtomics(
  demand: AccessDemand,
  { gpu: { speeds } }: Setting,
  counts: Counters,
  region: Region,
  folds: boolean,
): void {
  const { globalAtomicRequests: requests, globalAtomicSectors: sectors, globalAtomicLanes: lanes } = counts;
  const { atomicsPerNs: rates, latencyCycles: latency } = speeds;
  const onFloats = counts.floatAtomicPasses > 0;
  const passes =
    folds && !onFloats && counts.globalAtomicPasses === lanes ? requests : counts.globalAtomicPasses;
  const sectorOperations = Math.min(lanes, (sectors * passes) / requests);
  // The range is of first lanes only. Lanes that each have a sector are taken to have a line each too.
  const reach = sectors === lanes ? (lanes / requests) * LINE_BYTES : 0;
  const units = Math.max(1, Math.max(region.bytes, reach) / ATOMIC_UNIT_BYTES);
  const queuedNs = Math.max(
    passes / rates[onFloats ? 'float' : 'integer'],
    sectorOperations / rates.unitSectors,
  );
  demand.atomicsNs = queuedNs / units + sectorOperations / rates.allSectors;
  demand.l1Cycles += passes;
  demand.l2WriteBytes += sectors * SECTOR_BYTES;
  if (counts.busSectors > 0) demand.busReadBytes += sectorOperations * SECTOR_BYTES;
  else
    demand.dramBytes +=
      Math.min(sectors, ((region.bytes / SECTOR_BYTES) * sectors) / region.loadSectors) * SECTOR_BYTES;
  demand.hitCycles = counts.busSectors > 0 ? latency.host : latency.l2;
}

export function memoryDemands(
  { sites }: ProgramText,
  gpu: GpuProfile,
  workload: Workload,
  spread: Spread,
  ran: readonly RunCode[],
): AccessDemand[] {
  const patterns = loadPatterns(ran, workload, spread);
  const unfolded = unfoldedAtomics(ran);
  const regions = regionsOf(workload);
  let touchedBytes = 0;
  for (const { bytes, loadSectors, storeSectors } of new Set(regions.values()))
    touchedBytes += Math.min(bytes, (loadSectors + storeSectors) * SECTOR_BYTES);
  // Each half of L2 keeps its own copy of what its SMs use.
  const setting = { gpu, spread, evicted: Math.max(0, 1 - gpu.limits.l2Bytes / 2 / touchedBytes) };

  const accesses = [];
  for (const [site, counts] of workload.countsBySite) {
    const loads = counts.globalLoadRequests + counts.sharedLoadRequests + counts.constantRequests;
    if (!regions.has(site) && loads + counts.sharedStoreRequests + counts.sharedAtomicRequests === 0)
      continue;
    const instruction = site < 0 ? undefined : sites[site].instruction;
    accesses.push({ site, counts, loads, instruction, known: patterns.get(instruction) });
  }
  accesses.sort((a, b) => (a.known ?? UNKNOWN_LOADS).order - (b.known ?? UNKNOWN_LOADS).order);

  const demands: AccessDemand[] = [];
  for (const { site, counts, loads, instruction, known } of accesses) {
    const region = regions.get(site);
    const demand: AccessDemand = {
      site,
      l1Cycles: 0,
      l2ReadBytes: 0,
      l2WriteBytes: 0,
      l2Ns: 0,
      dramBytes: 0,
      dramSlowdown: 1,
      busReadBytes: 0,
      busWriteBytes: 0,
      atomicsNs: 0,
      hitCycles: gpu.speeds.latencyCycles.l1,
      missCycles: 0,
      missShare: 0,
    };
    // A load that the optimiser has hoisted, shared or dropped makes fewer requests than were counted.
    const sketched = instruction?.op === 'load';
    const pattern = known?.runs ? known : sketched ? NO_LOADS : UNKNOWN_LOADS;
    const kept = sketched ? Math.min(1, pattern.runs / loads) : 1;
    const folds = !unfolded.has(instruction);
    addSharedAndConstant(demand, gpu.speeds, counts, kept && (kept * pattern.passes) / pattern.runs, folds);
    if (counts.constantRequests > 0) demand.l1Cycles += pattern.newToWarp * INDEXED_CONSTANT_CYCLES;
    if (region && counts.globalLoadRequests * kept > 0)
      addLoads(demand, setting, counts, region, pattern, kept);
    if (region && counts.globalStoreRequests > 0) addStores(demand, setting, counts, region);
    if (region && counts.globalAtomicRequests > 0) addAtomics(demand, setting, counts, region, folds);
    demands.push(demand);
  }
  return demands;
}
