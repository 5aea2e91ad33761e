// One sentence for what bounds a kernel, and one for where a program's time went.
import type { KernelTime } from '../../runtime/cuda/kernel-time';
import type { KernelBound } from '../../runtime/records';
import { counted, type Hue, say, type Sentence, strong } from '../narrate/sentence';
import { formatBytes, formatDuration } from '../narrate/units';
import { coalescing, conflictWays } from './badges';
import { formatMean, formatShare, type LaunchFacts } from './metrics';
import type { Counts, ProgramPart, ProgramTime } from './types';

export const PARTS: Record<KernelBound, { readonly label: string; readonly hue: Hue }> = {
  launch: { label: 'Starting up', hue: 'host' },
  dispatch: { label: 'Starting blocks', hue: 'device' },
  latency: { label: 'Latency', hue: 'local' },
  issue: { label: 'Instructions', hue: 'device' },
  l1: { label: 'L1 and shared', hue: 'shared' },
  l2: { label: 'L2', hue: 'global' },
  dram: { label: 'DRAM', hue: 'global' },
  atomics: { label: 'Atomics', hue: 'global' },
  bus: { label: 'Bus', hue: 'global' },
};

export const L1_ALONE = { label: 'L1', hue: 'global' } as const;

export interface BoundFacts {
  readonly bound: KernelBound;
  readonly counts: Counts;
  readonly launch: LaunchFacts;
  readonly sms: number;
  /** Of the longest launch. */
  readonly time: KernelTime;
  /** Time beyond the model's own: on pages, on other kernels or on a clock. */
  readonly waitedNs: number;
}

const PIPES = {
  all: 'issuing instructions',
  logic: 'integer arithmetic',
  double: 'double-precision arithmetic',
  special: 'conversions and maths functions',
};

function latency({ time, launch, sms }: BoundFacts): Sentence {
  const { residentBlocks, warpsPerBlock, mostWarps } = launch.occupancy;
  const blocks = launch.blocks / launch.launches;
  const cause =
    time.memoryLatencyShare > 0.5
      ? say`${strong('memory latency', 'local')}: warps wait for their loads`
      : say`${strong('latency', 'local')}: each instruction waits for the one before`;
  const warps = residentBlocks * warpsPerBlock;
  if (blocks < sms)
    return say`${cause}, and ${counted(Math.round(blocks), 'block')} cannot keep ${sms} SMs busy meanwhile.`;
  return warps < mostWarps
    ? say`${cause}, and an SM has only ${counted(warps, 'warp')} to run meanwhile.`
    : say`${cause}, and even a full SM has too little else to do meanwhile.`;
}

function firstLevel({ counts }: BoundFacts): Sentence {
  const shared = counts.sharedLoadWavefronts + counts.sharedStoreWavefronts;
  const atomics = counts.sharedAtomicPasses + 10 * counts.sharedFloatAtomicPasses;
  const constant = 2 * (counts.constantPasses - counts.constantRequests);
  const most = Math.max(shared, atomics, constant, counts.globalLines, counts.collectives);
  if (most === counts.globalLines) {
    const lines = counts.globalLines / (counts.globalLoadRequests + counts.globalStoreRequests);
    return lines >= 3
      ? say`${strong('L1', 'global')}: a warp's access touches ${formatMean(lines)} cache lines on average, and each takes a pass.`
      : say`${strong('L1', 'global')}: there are so many loads that even hits in the cache queue up.`;
  }
  if (most === constant)
    return say`${strong('constant memory', 'constant')}: lanes ask for different addresses, which it serves one at a time.`;
  if (most === atomics) return say`${strong('shared atomics', 'shared')}: lanes on one address take turns.`;
  if (most !== shared) return say`${strong('shuffles', 'device')}: an SM does one in each cycle.`;
  const ways = conflictWays(counts);
  return ways >= 1.5
    ? say`${strong('shared memory', 'shared')}: bank conflicts make it take ${formatMean(ways)} times the passes that it needs.`
    : say`${strong('shared memory', 'shared')}: it serves one request in each cycle, and is given little rest.`;
}

function cause(facts: BoundFacts): Sentence {
  const { bound, counts, launch, time } = facts;
  const { used } = coalescing(counts);
  const waste = used < 0.75 ? `, and lanes use only ${formatShare(used)} of each sector` : '';
  const lanes = counts.laneInstructions / counts.instructions;
  switch (bound) {
    case 'launch':
      return say`${strong('the launch itself', 'host')}: there is too little work to matter beside starting a kernel.`;
    case 'dispatch':
      return say`${strong('starting blocks', 'device')}: each does so little that the GPU cannot hand them out fast enough.`;
    case 'latency':
      return latency(facts);
    case 'issue':
      return say`${strong(PIPES[time.busiestPipe], 'device')}: the SMs compute flat out${lanes < 24 ? `, but with only ${Math.round(lanes)} of 32 lanes` : ''}.`;
    case 'l1':
      return firstLevel(facts);
    case 'l2':
      return say`${strong('L2 bandwidth', 'global')}: ${formatBytes(launch.l2Bytes)} pass between the SMs and L2${waste}.`;
    case 'dram':
      return say`${strong('DRAM bandwidth', 'global')}: ${formatBytes(launch.dramBytes)} must cross it${waste}.`;
    case 'atomics':
      return say`${strong('atomics', 'global')}: ${counted(counts.globalAtomicLanes, 'update')} queue at L2, which does one at a time on each address.`;
    case 'bus':
      return say`${strong('the bus', 'global')}: the kernel works on host memory, far from the GPU.`;
  }
}

export function kernelVerdict(facts: BoundFacts): Sentence {
  const { counts, launch, waitedNs } = facts;
  if (waitedNs <= launch.durationNs / 2) return say`Bound by ${cause(facts)}`;
  return counts.migratedPages > 0
    ? say`Bound by ${strong('page faults', 'global')}: it waits while ${counted(counts.migratedPages, 'page')} of managed memory cross the bus.`
    : say`Bound by ${strong('waiting', 'local')}: for its own clock, or for other work on the GPU.`;
}

const PROGRAM_PARTS: Record<ProgramPart, Sentence> = {
  host: [strong('host code', 'host')],
  copies: [strong('copies', 'global')],
  launches: [strong('launch calls', 'host')],
  kernels: [strong('kernels', 'device')],
  calls: [strong('other CUDA calls', 'host')],
  handover: [strong('handing over', 'host'), { text: ' between host and GPU' }],
};

export function programVerdict({ totalNs, shares }: ProgramTime): Sentence {
  const [largest] = shares.toSorted((a, b) => b.ns - a.ns);
  const kernels = shares.find(({ part }) => part === 'kernels');
  if (!largest || totalNs === 0) return say`Nothing has taken any time yet.`;
  const shareOf = (ns: number) => `${Math.min(100, Math.round((100 * ns) / totalNs)) || 'under 1'}%`;
  const start = say`Of ${formatDuration(totalNs)}, ${shareOf(largest.ns)} goes on ${PROGRAM_PARTS[largest.part]}`;
  if (!kernels) return say`${start}, and no kernel runs.`;
  return kernels === largest
    ? say`${start}.`
    : say`${start} and ${shareOf(kernels.ns)} on ${PROGRAM_PARTS.kernels}.`;
}
