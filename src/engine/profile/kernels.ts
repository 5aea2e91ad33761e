// The profile of a kernel's launches, or of one of them.
import { formatBytes } from '../../analysis/narrate/units';
import { figuresOf, type LaunchFacts } from '../../analysis/profile/metrics';
import type {
  Basis,
  Counts,
  KernelProfile,
  OccupancyProfile,
  RooflinePoint,
  Traffic,
} from '../../analysis/profile/types';
import { kernelVerdict, L1_ALONE, PARTS } from '../../analysis/profile/verdicts';
import { volume } from '../../machine/lanes';
import { occupancyBounds } from '../../machine/profiles/occupancy';
import { type Dim3, WARP_SIZE } from '../../machine/state';
import { type KernelTime, kernelTime } from '../../runtime/cuda/kernel-time';
import type { AccessDemand } from '../../runtime/cuda/timing/memory-demand';
import type { Workload } from '../../runtime/cuda/timing/workload';
import type { KernelBound, LaunchRecord } from '../../runtime/records';
import type { System } from '../../runtime/system';
import { type DetailedLaunch, LaunchTotals } from '../../runtime/totals';
import { countsOf, Lines, spanOfSite } from './lines';

const MOST_SAMPLES = 16;
const SECTOR_BYTES = 32;
const WAVEFRONT_BYTES = 128;
/** A division or a maths call stands for about this many instructions. */
const SLOW_INSTRUCTIONS = 20;

export interface Sample {
  readonly launch: DetailedLaunch;
  readonly time: KernelTime;
  /** How many launches like it it stands for. */
  readonly weight: number;
}

export function timeOf({ machine, profile }: System, workload: Workload): KernelTime {
  return kernelTime(machine.program, profile, workload);
}

/** A few launches, evenly spaced, that stand for all of them wherever the model must run again. */
export function samplesOf(system: System, { detailed, workNs }: LaunchTotals): Sample[] {
  const spacing = Math.ceil(detailed.length / MOST_SAMPLES);
  const timed = detailed
    .filter((_, index) => index % spacing === 0)
    .map((launch) => ({ launch, time: timeOf(system, launch.detail.workload) }));
  const weight = workNs / timed.reduce((sum, { time }) => sum + time.durationNs, 0);
  return timed.map((sample) => ({ ...sample, weight }));
}

export function totalsOfLaunch(system: System, launch: DetailedLaunch): LaunchTotals {
  const totals = new LaunchTotals();
  totals.add(launch, launch.detail, timeOf(system, launch.detail.workload));
  return totals;
}

/** By function. Instances of one template share a name, so the later ones are numbered. */
export function kernelNames({ totals, machine }: System): Map<number, string> {
  const seen = new Map<string, number>();
  return new Map(
    [...totals.kernels.keys()].map((id) => {
      const { name } = machine.program.functions[id];
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return [id, seen.get(name) === 1 ? name : `${name} (${seen.get(name)})`];
    }),
  );
}

function configurationOf({ grid, block }: LaunchRecord): string {
  const spell = ([x, y, z]: Dim3) => (z > 1 ? `(${x}, ${y}, ${z})` : y > 1 ? `(${x}, ${y})` : `${x}`);
  return `<<<${spell(grid)}, ${spell(block)}>>>`;
}

export function occupancyOf(
  { profile: { limits }, registers: given }: System,
  launch: LaunchRecord,
): OccupancyProfile {
  const { grid, block, registers, sharedBytes, occupancy, kernel } = launch;
  const threads = volume(block);
  const bounds = occupancyBounds(limits, { threads, registersPerThread: registers, sharedBytes });
  return {
    ...occupancy,
    warpsPerBlock: Math.ceil(threads / WARP_SIZE),
    mostWarps: limits.warpsPerSm,
    registers,
    registersGiven: Object.hasOwn(given, kernel),
    sharedBytes,
    bounds: bounds.filter(({ limitedBy }) => limitedBy !== 'shared' || sharedBytes > 0),
    residentBlocks: Math.min(occupancy.blocksPerSm, Math.ceil(volume(grid) / limits.sms)),
    waves: volume(grid) / (limits.sms * occupancy.blocksPerSm),
  };
}

export function factsOf(system: System, kernels: readonly LaunchTotals[]): LaunchFacts | undefined {
  const [longest] = kernels
    .flatMap((totals) => totals.longest ?? [])
    .sort((a, b) => b.durationNs - a.durationNs);
  if (!longest) return undefined;
  const sum = (field: 'launches' | 'blocks' | 'threads' | 'durationNs' | 'l2Bytes' | 'dramBytes') =>
    kernels.reduce((total, totals) => total + totals[field], 0);
  return {
    launches: sum('launches'),
    blocks: sum('blocks'),
    threads: sum('threads'),
    durationNs: sum('durationNs'),
    l2Bytes: Math.round(sum('l2Bytes')),
    dramBytes: Math.round(sum('dramBytes')),
    threadsPerBlock: volume(longest.block),
    occupancy: occupancyOf(system, longest),
  };
}

/** Each part of the GPU blames the lines that use it, and counts by the square of its time, as the longest hides the rest. */
function addHeat(system: System, lines: Lines, { launch, time, weight }: Sample): void {
  const { partsNs, accesses, memoryLatencyShare } = time;
  const { countsBySite } = launch.detail.workload;
  const ofAccesses = (use: (demand: AccessDemand) => number) =>
    accesses.map((demand) => [demand.site, use(demand)]);
  const instructions = [...countsBySite].map(([site, counts]) => [
    site,
    counts.instructions + SLOW_INSTRUCTIONS * counts.slowInstructions,
  ]);
  const waits = ofAccesses(
    ({ site, hitCycles, missShare, missCycles }) =>
      (countsBySite.get(site)?.globalLoadRequests ?? 0) * (hitCycles + missShare * missCycles),
  );
  const latency = partsNs.latency ** 2;
  const blames: [number, number[][]][] = [
    [partsNs.issue ** 2 + latency * (1 - memoryLatencyShare), instructions],
    [latency * memoryLatencyShare, waits],
    [partsNs.l1 ** 2, ofAccesses(({ l1Cycles }) => l1Cycles)],
    [partsNs.l2 ** 2, ofAccesses(({ l2Ns }) => l2Ns)],
    [partsNs.dram ** 2, ofAccesses(({ dramBytes }) => dramBytes)],
    [partsNs.bus ** 2, ofAccesses(({ busReadBytes, busWriteBytes }) => busReadBytes + busWriteBytes)],
    [partsNs.atomics ** 2, ofAccesses(({ atomicsNs }) => atomicsNs)],
  ];
  const all = blames.reduce((sum, [part]) => sum + part, 0);
  const workNs = (time.durationNs - partsNs.launch) * weight;
  for (const [part, uses] of blames) {
    const total = uses.reduce((sum, [, use]) => sum + use, 0);
    for (const [site, use] of uses)
      if (part * use > 0)
        lines.addTime(spanOfSite(system, site, launch.span), (workNs * part * use) / all / total);
  }
}

function trafficOf(counts: Counts, { l2Bytes, dramBytes }: LaunchFacts): Traffic {
  const flow = (bytes: number, basis: Basis = 'counted') => ({ bytes, text: formatBytes(bytes), basis });
  return {
    used: flow(counts.globalLoadBytes + counts.globalStoreBytes),
    l1: flow(
      (counts.globalLoadSectors + counts.globalStoreSectors + counts.globalAtomicSectors) * SECTOR_BYTES,
    ),
    shared: flow(
      (counts.sharedLoadWavefronts + counts.sharedStoreWavefronts + counts.sharedAtomicPasses) *
        WAVEFRONT_BYTES,
    ),
    l2: flow(l2Bytes, 'modelled'),
    dram: flow(dramBytes, 'modelled'),
    bus: flow(counts.busSectors * SECTOR_BYTES + counts.migratedBytes),
  };
}

function rooflineOf(
  { floatOperations, doubleOperations }: Counts,
  { dramBytes, durationNs }: LaunchFacts,
): RooflinePoint | undefined {
  const operations = floatOperations + doubleOperations;
  if (operations === 0) return undefined;
  const precision = doubleOperations > floatOperations ? 'double' : 'float';
  return {
    precision,
    intensity: operations / Math.max(SECTOR_BYTES, dramBytes),
    rate: operations / durationNs,
  };
}

export function profileKernel(
  system: System,
  name: string,
  totals: LaunchTotals,
  samples: readonly Sample[],
): KernelProfile {
  const { longest, durationNs, workNs, launches } = totals;
  const launch = factsOf(system, [totals]);
  if (!longest || !launch) throw new Error('a kernel in the totals has no launch');
  const counts = countsOf(totals);
  const lines = new Lines(system).addKernel(totals);
  for (const sample of samples) addHeat(system, lines, sample);
  const [bound] = [...totals.boundNs].reduce((most, each) => (each[1] > most[1] ? each : most));
  const { time } = samples.reduce((most, each) =>
    each.time.durationNs > most.time.durationNs ? each : most,
  );
  const { sms } = system.profile.limits;
  const traffic = trafficOf(counts, launch);
  const usesShared = traffic.shared.bytes > 0;
  return {
    id: longest.function,
    name,
    sourceName: longest.kernel,
    grid: longest.grid,
    block: longest.block,
    configuration: configurationOf(longest),
    launches,
    listed: totals.detailed.map((each) => ({
      id: each.id,
      durationNs: each.durationNs,
      configuration: configurationOf(each),
    })),
    durationNs,
    bound,
    verdict: kernelVerdict({ bound, counts, launch, sms, time, waitedNs: durationNs - workNs }),
    parts: (Object.keys(PARTS) as KernelBound[])
      .map((part) => ({
        part,
        ...(part === 'l1' && !usesShared ? L1_ALONE : PARTS[part]),
        ns: totals.partsNs.get(part) ?? 0,
      }))
      .filter(({ ns }) => ns > 0),
    occupancy: launch.occupancy,
    traffic,
    roofline: rooflineOf(counts, launch),
    figures: figuresOf({ counts, launch }),
    lines: lines.profiles(),
  };
}
