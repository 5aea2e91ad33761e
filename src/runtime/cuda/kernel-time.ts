// How long a kernel takes: its launch, and then whichever part of the GPU its counts keep busy longest.
import type { Counters } from '../../machine/counters';
import { volume } from '../../machine/lanes';
import type { GpuProfile } from '../../machine/profiles';
import { type LaunchShape, WARP_SIZE } from '../../machine/state';
import type { KernelBound } from '../records';

export interface KernelTime {
  readonly durationNs: number;
  readonly bound: KernelBound;
  /** How long it would take with its work spread over every SM, which kernels beside it cannot use. */
  readonly wholeGpuNs: number;
}

const SECTOR_BYTES = 32;
const SECTORS_PER_LINE = 4;
/** The IR is not optimised: the real compiler fuses, hoists and unrolls about half of it away. */
const MACHINE_INSTRUCTIONS_PER_IR = 0.5;
/** A division, a square root or a maths call. */
const SLOW_INSTRUCTIONS = 16;
/** Independent loads or instructions that a warp has under way at once. */
const LOADS_IN_FLIGHT = 4;
const INSTRUCTIONS_IN_FLIGHT = 2;
/** L2 takes a write's sectors at about a quarter of the rate at which it serves a read's. */
const L2_WRITE_COST = 4;

function machineInstructions(counts: Counters): number {
  return counts.instructions * MACHINE_INSTRUCTIONS_PER_IR + counts.slowInstructions * SLOW_INSTRUCTIONS;
}

/** Passes through the one data path that L1, shared memory and shuffles have on each SM. */
function l1Passes(counts: Counters): number {
  const requests = counts.globalLoadRequests + counts.globalStoreRequests;
  const lines = (counts.globalLoadSectors + counts.globalStoreSectors) / SECTORS_PER_LINE;
  const shared = counts.sharedLoadWavefronts + counts.sharedStoreWavefronts + counts.sharedAtomicPasses;
  return (
    Math.max(requests, lines) + shared + counts.collectives + counts.constantPasses - counts.constantRequests
  );
}

/** The cycles that an average warp takes with its SM to itself. */
function warpCycles(
  { speeds }: GpuProfile,
  counts: Counters,
  warpsPerBlock: number,
  missRate: number,
): number {
  const latency = speeds.latencyCycles;
  const farLatency = counts.busSectors > 0 ? latency.host : latency.dram;
  const loadLatency = missRate * farLatency + (1 - missRate) * (latency.l2 + latency.l1) * 0.5;
  const loads = counts.globalLoadRequests / counts.warps;
  const memory = Math.min(loads, 1) * farLatency + (Math.max(0, loads - 1) * loadLatency) / LOADS_IN_FLIGHT;
  const rest =
    (machineInstructions(counts) * latency.arithmetic) / INSTRUCTIONS_IN_FLIGHT +
    counts.doubleInstructions * (latency.double - latency.arithmetic) +
    (counts.sharedLoadRequests * latency.shared) / LOADS_IN_FLIGHT +
    counts.collectives * latency.shuffle +
    counts.barriers * (latency.barrier + 2 * warpsPerBlock);
  return memory + rest / counts.warps;
}

/** `footprintBytes` bounds what comes from DRAM: the rest of the loads find their data in a cache. */
export function kernelTime(
  profile: GpuProfile,
  shape: LaunchShape,
  counts: Counters,
  footprintBytes: number,
): KernelTime {
  const { speeds, limits } = profile;
  const blocks = volume(shape.gridDim);
  const warpsPerBlock = Math.ceil(volume(shape.blockDim) / WARP_SIZE);
  const waves = Math.ceil(blocks / (limits.sms * shape.blocksPerSm));
  const busiestShare = Math.ceil(blocks / limits.sms) / blocks;

  const loadBytes = counts.globalLoadSectors * SECTOR_BYTES;
  const storeBytes = counts.globalStoreSectors * SECTOR_BYTES;
  const fetchedBytes = Math.min(loadBytes, footprintBytes);
  // Stores stay in L2 while the data fits there.
  const dramBytes =
    footprintBytes > limits.l2Bytes ? Math.min(loadBytes + storeBytes, 2 * footprintBytes) : fetchedBytes;
  const l2Bytes = fetchedBytes + storeBytes * L2_WRITE_COST;
  const issueCycles = Math.max(
    machineInstructions(counts) / speeds.issuePerCycle,
    counts.doubleInstructions / speeds.doubleIssuePerCycle,
  );
  const cycles = warpCycles(
    profile,
    { ...counts, warps: blocks * warpsPerBlock },
    warpsPerBlock,
    fetchedBytes / (loadBytes || 1),
  );

  const times: [KernelBound, number][] = [
    ['dispatch', blocks * speeds.blockDispatchNs],
    ['latency', (waves * cycles) / speeds.cyclesPerNs],
    ['issue', (issueCycles * busiestShare) / speeds.cyclesPerNs],
    ['l1', (l1Passes(counts) * busiestShare) / speeds.cyclesPerNs],
    ['l2', Math.max(l2Bytes / speeds.l2BytesPerNs, (fetchedBytes * busiestShare) / speeds.l2BytesPerNsPerSm)],
    ['dram', dramBytes / speeds.dramBytesPerNs],
    ['bus', (counts.busSectors * SECTOR_BYTES) / speeds.busBytesPerNs.toDevice],
    ['atomics', counts.globalAtomicPasses / speeds.atomicsPerNs.integer],
  ];
  const [bound, workNs] = times.reduce((longest, time) => (time[1] > longest[1] ? time : longest));
  const throughputNs = Math.max(...times.filter(([name]) => name !== 'latency').map(([, ns]) => ns));
  return {
    durationNs: speeds.emptyKernelNs + workNs,
    bound: workNs < speeds.emptyKernelNs ? 'launch' : bound,
    wholeGpuNs: throughputNs / (busiestShare * limits.sms),
  };
}
