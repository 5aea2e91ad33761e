// How long a kernel takes: its launch, the parts of the GPU that it keeps busy, and the latency of its warps.
import type { GpuProfile, GpuSpeeds } from '../../machine/profiles';
import { pow } from '../math/exponential';
import type { KernelBound } from '../records';
import { type Pace, type Path, warpPath } from './timing/latency';
import { localArrayDemand } from './timing/local-arrays';
import { type AccessDemand, memoryDemands } from './timing/memory-demand';
import {
  codeThatRan,
  type ProgramText,
  type RunCode,
  type Spread,
  spreadOf,
  type Workload,
} from './timing/workload';

export interface KernelTime {
  readonly durationNs: number;
  readonly bound: KernelBound;
  /** How long each part would take if nothing else held the kernel up. */
  readonly partsNs: Readonly<Record<KernelBound, number>>;
  /** How long it would take with its work spread over every SM, which kernels beside it cannot use. */
  readonly wholeGpuNs: number;
  /** The share of the latency that is waiting for global memory. */
  readonly memoryLatencyShare: number;
  /** The pipe that decides `partsNs.issue`, and the warp instructions that an optimising compiler would leave. */
  readonly busiestPipe: Pipe;
  readonly machineInstructions: number;
  readonly accesses: readonly AccessDemand[];
}

export type Pipe = keyof GpuSpeeds['pipesPerCycle'];

/** How well the GPU's parts work side by side: two equal times come to 2 ** (1 / this) of one. It was fitted. */
const OVERLAP = 2.5;
/** A warp that is no more than this much longer than the average is not worth a second look. */
const EVEN_WORK = 1.2;

function pipeLoads(ran: readonly RunCode[]): Record<Pipe, number> {
  const loads = { all: 0, logic: 0, double: 0, special: 0 };
  for (const { code, runs } of ran) {
    for (const { cost, block } of code.operations) {
      const times = runs[block.index];
      loads.all += cost.issue * times;
      loads.logic += cost.logic * times;
      loads.double += cost.doubles * times;
      loads.special += cost.special * times;
    }
  }
  return loads;
}

/** A block keeps its place until its slowest warp ends, and the kernel lasts as long as the slowest of all. */
function latencyPath(ran: readonly RunCode[], workload: Workload, spread: Spread, pace: Pace): Path {
  const { counters, longestWarp, allWarps } = workload;
  const { warps, warpsPerBlock } = spread;
  const together = counters.barriers > 0 ? warpsPerBlock : 1;
  const block = warpPath(ran, warps, { ...pace, chance: together });
  const waves = Math.ceil(spread.waves);
  const turnover = (waves - 1) * pace.speeds.latencyCycles.nextBlock;
  const even = { cycles: block.cycles * waves + turnover, memoryCycles: block.memoryCycles * waves };
  const skew = (longestWarp * warps) / allWarps / together;
  if (!(skew > EVEN_WORK)) return even;
  const slowest = warpPath(ran, warps, { ...pace, chance: skew * together, rounds: skew });
  return slowest.cycles > even.cycles ? slowest : even;
}

export function kernelTime(program: ProgramText, gpu: GpuProfile, workload: Workload): KernelTime {
  const { speeds, limits } = gpu;
  const { counters } = workload;
  const spread = spreadOf(gpu, workload);
  const ran = codeThatRan(program, workload);
  const accesses = memoryDemands(program, gpu, workload, spread, ran);
  const total = (part: (demand: AccessDemand) => number) =>
    accesses.reduce((sum, each) => sum + part(each), 0);
  const onBusiestSm = (cycles: number) => (cycles * spread.busiestShare) / speeds.cyclesPerNs;

  const local = localArrayDemand(ran, speeds);
  const loads = pipeLoads(ran);
  const pipeCycles = (pipe: Pipe) => loads[pipe] / speeds.pipesPerCycle[pipe];
  const pipes: Pipe[] = ['all', 'logic', 'double', 'special'];
  const busiestPipe = pipes.reduce((most, pipe) => (pipeCycles(pipe) > pipeCycles(most) ? pipe : most));

  const demands = new Map(
    accesses.map((each) => [each.site < 0 ? undefined : program.sites[each.site].instruction, each]),
  );
  const path = latencyPath(ran, workload, spread, {
    speeds,
    warpsPerBlock: spread.warpsPerBlock,
    demandOf: ({ access }) =>
      access?.address?.space === 'slot' ? undefined : demands.get(access?.countedAt),
    chance: 1,
    rounds: 1,
  });

  const portBytes = total(({ l2ReadBytes, l2WriteBytes }) => l2ReadBytes + l2WriteBytes);
  const busy = {
    issue: onBusiestSm(pipeCycles(busiestPipe)),
    l1: onBusiestSm(total(({ l1Cycles }) => l1Cycles) + local.l1Cycles + counters.collectives),
    l2: Math.max(
      total(({ l2Ns }) => l2Ns) + local.l2Ns,
      (portBytes * spread.busiestShare) / speeds.l2BytesPerNsPerSm,
    ),
    dram: total(({ dramBytes, dramSlowdown }) => dramBytes * dramSlowdown) / speeds.dramBytesPerNs,
    bus: Math.max(
      total(({ busReadBytes }) => busReadBytes) / speeds.busBytesPerNs.toDevice,
      total(({ busWriteBytes }) => busWriteBytes) / speeds.busBytesPerNs.toHost,
    ),
    atomics: total(({ atomicsNs }) => atomicsNs),
  };
  const latency = path.cycles / speeds.cyclesPerNs;
  const dispatch = spread.blocks * speeds.blockDispatchNs;
  // Warps that meet at barriers wait together and work together, so only other blocks can fill their waits.
  const resident = Math.min(workload.blocksPerSm, spread.blocks * spread.busiestShare);
  const independent = resident * (counters.barriers > 0 ? 1 : spread.warpsPerBlock);
  const hiding = 1 + (OVERLAP - 1) * (1 - 1 / Math.sqrt(independent));
  const overlapped = overlap([overlap(Object.values(busy), OVERLAP), latency], hiding);
  const launch = speeds.emptyKernelNs + (counters.globalLoadRequests > 0 ? speeds.coldStartNs : 0);
  const workNs = Math.max(dispatch, overlapped);

  const partsNs = { launch, dispatch, latency, ...busy };
  const limiting = (Object.keys(busy) as KernelBound[]).reduce(
    (most, part) => (partsNs[part] > partsNs[most] ? part : most),
    'latency',
  );
  return {
    durationNs: Math.round(launch + workNs),
    bound: workNs < speeds.emptyKernelNs / 2 ? 'launch' : dispatch > overlapped ? 'dispatch' : limiting,
    partsNs,
    wholeGpuNs: Math.round(Math.max(dispatch, ...Object.values(busy)) / (spread.busiestShare * limits.sms)),
    memoryLatencyShare: path.memoryCycles / (path.cycles || 1),
    busiestPipe,
    machineInstructions: loads.all,
    accesses,
  };
}

/** The time of parts that run side by side: their sum at an `ease` of 1, and ever nearer the longest as it grows. */
function overlap(parts: readonly number[], ease: number): number {
  // The power is our own, since `Math.pow` differs between browsers.
  return pow(
    parts.reduce((sum, ns) => sum + (ns > 0 ? pow(ns, ease) : 0), 0),
    1 / ease,
  );
}
