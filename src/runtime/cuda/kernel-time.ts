// How long a kernel takes: its launch, the part of the GPU that its counts keep busy longest, and its latency.
import type { Counters } from '../../machine/counters';
import { volume } from '../../machine/lanes';
import type { GpuProfile, GpuSpeeds } from '../../machine/profiles';
import { type LaunchShape, WARP_SIZE } from '../../machine/state';
import type { KernelBound } from '../records';

export interface KernelTime {
  readonly durationNs: number;
  readonly bound: KernelBound;
  /** How long it would take with its work spread over every SM, which kernels beside it cannot use. */
  readonly wholeGpuNs: number;
}

const SECTOR_BYTES = 32;
/** The IR is not optimised: the real compiler fuses, hoists and unrolls about half of it away. */
const MACHINE_INSTRUCTIONS_PER_IR = 0.5;
/** A division, a square root or a maths call. */
const SLOW_INSTRUCTIONS = 16;
/** Independent loads or instructions that a warp has under way at once. */
const LOADS_IN_FLIGHT = 4;
const INSTRUCTIONS_IN_FLIGHT = 2;
/** L2 takes a write's sectors at about a quarter of the rate at which it serves a read's. */
const L2_WRITE_COST = 4;
/** Atomics on this many neighbouring bytes queue at one unit of L2. */
const ATOMIC_UNIT_BYTES = 512;

function machineInstructions(counts: Counters): number {
  return counts.instructions * MACHINE_INSTRUCTIONS_PER_IR + counts.slowInstructions * SLOW_INSTRUCTIONS;
}

function issueCycles(speeds: GpuSpeeds, counts: Counters): number {
  const accesses =
    counts.globalLoadRequests +
    counts.globalStoreRequests +
    counts.sharedLoadRequests +
    counts.sharedStoreRequests;
  const others = accesses + counts.floatInstructions + counts.doubleInstructions;
  const integers = machineInstructions(counts) - others * MACHINE_INSTRUCTIONS_PER_IR;
  return Math.max(
    machineInstructions(counts) / speeds.issuePerCycle,
    integers / speeds.integerIssuePerCycle,
    counts.doubleInstructions / speeds.doubleIssuePerCycle,
  );
}

/** Passes through the one data path that L1, shared memory and shuffles have on each SM. */
function l1Cycles(speeds: GpuSpeeds, counts: Counters): number {
  const shared = counts.sharedLoadWavefronts + counts.sharedStoreWavefronts + counts.sharedAtomicPasses;
  // A float has no atomic add in shared memory, so each lane that loses the race goes round a loop again.
  const retries = counts.sharedFloatAtomicPasses * speeds.sharedFloatAtomicCycles;
  return (
    counts.globalLines +
    shared +
    retries +
    counts.collectives +
    counts.constantPasses -
    counts.constantRequests
  );
}

/** The counts do not say where the atomics went, so this takes the smallest array that one request would fit in. */
function atomicsNs({ atomicsPerNs }: GpuSpeeds, counts: Counters, arrays: readonly number[]): number {
  const { globalAtomicRequests: requests, globalAtomicSectors: sectors, floatAtomicPasses } = counts;
  if (requests === 0) return 0;
  const fitting = arrays.filter((bytes) => Math.ceil(bytes / SECTOR_BYTES) >= sectors / requests);
  const units = sectors === requests ? 1 : Math.max(1, Math.min(...fitting) / ATOMIC_UNIT_BYTES);
  // The compiler folds a warp's integer adds to one address into a single add.
  const folded = floatAtomicPasses === 0 && counts.globalAtomicPasses === counts.globalAtomicLanes;
  const integerPasses = folded ? requests : counts.globalAtomicPasses - floatAtomicPasses;
  const sameAddressNs = integerPasses / atomicsPerNs.integer + floatAtomicPasses / atomicsPerNs.float;
  const queuedNs = Math.max(sameAddressNs, sectors / atomicsPerNs.unitSectors) / units;
  return Math.max(queuedNs, sectors / atomicsPerNs.allSectors);
}

/** The cycles that an average warp takes with its SM to itself. */
function warpCycles(
  speeds: GpuSpeeds,
  counts: Counters,
  warps: number,
  warpsPerBlock: number,
  missRate: number,
): number {
  const latency = speeds.latencyCycles;
  const farLatency = counts.busSectors > 0 ? latency.host : latency.dram;
  const loadLatency = missRate * farLatency + ((1 - missRate) * (latency.l2 + latency.l1)) / 2;
  const loads = counts.globalLoadRequests / warps;
  const memory = Math.min(loads, 1) * farLatency + (Math.max(0, loads - 1) * loadLatency) / LOADS_IN_FLIGHT;
  const rest =
    (machineInstructions(counts) * latency.arithmetic) / INSTRUCTIONS_IN_FLIGHT +
    counts.doubleInstructions * (latency.double - latency.arithmetic) +
    (counts.sharedLoadRequests * latency.shared) / LOADS_IN_FLIGHT +
    counts.collectives * latency.shuffle +
    counts.barriers * (latency.barrier + 2 * warpsPerBlock);
  return memory + rest / warps;
}

/** `arrays` has the size of each allocation that the kernel can reach. Loads beyond their sum are cache hits. */
export function kernelTime(
  profile: GpuProfile,
  shape: LaunchShape,
  counts: Counters,
  arrays: readonly number[],
): KernelTime {
  const { speeds, limits } = profile;
  const blocks = volume(shape.gridDim);
  const warpsPerBlock = Math.ceil(volume(shape.blockDim) / WARP_SIZE);
  const busiestShare = Math.ceil(blocks / limits.sms) / blocks;

  const footprint = arrays.reduce((sum, bytes) => sum + bytes, 0);
  const loadBytes = counts.globalLoadSectors * SECTOR_BYTES;
  const storeBytes = counts.globalStoreSectors * SECTOR_BYTES;
  const fetchedBytes = Math.min(loadBytes, footprint);
  // Stores stay in L2 while the data fits there.
  const dramBytes =
    footprint > limits.l2Bytes ? Math.min(loadBytes + storeBytes, 2 * footprint) : fetchedBytes;
  const l2Bytes = fetchedBytes + storeBytes * L2_WRITE_COST;
  const busy: [KernelBound, number][] = [
    ['dispatch', blocks * speeds.blockDispatchNs],
    ['issue', (issueCycles(speeds, counts) * busiestShare) / speeds.cyclesPerNs],
    ['l1', (l1Cycles(speeds, counts) * busiestShare) / speeds.cyclesPerNs],
    ['l2', Math.max(l2Bytes / speeds.l2BytesPerNs, (fetchedBytes * busiestShare) / speeds.l2BytesPerNsPerSm)],
    ['dram', dramBytes / speeds.dramBytesPerNs],
    ['bus', (counts.busSectors * SECTOR_BYTES) / speeds.busBytesPerNs.toDevice],
    ['atomics', atomicsNs(speeds, counts, arrays)],
  ];
  const [busiest, busyNs] = busy.reduce((longest, part) => (part[1] > longest[1] ? part : longest));

  const waves = Math.ceil(blocks / (limits.sms * shape.blocksPerSm));
  const cycles = warpCycles(
    speeds,
    counts,
    blocks * warpsPerBlock,
    warpsPerBlock,
    fetchedBytes / (loadBytes || 1),
  );
  const latencyNs = (waves * cycles) / speeds.cyclesPerNs;
  // The longer of the two hides the other, but not perfectly when they are close.
  const workNs = Math.sqrt(busyNs * busyNs + latencyNs * latencyNs);
  return {
    durationNs: speeds.emptyKernelNs + workNs,
    bound: workNs < speeds.emptyKernelNs ? 'launch' : latencyNs > busyNs ? 'latency' : busiest,
    wholeGpuNs: busyNs / (busiestShare * limits.sms),
  };
}
