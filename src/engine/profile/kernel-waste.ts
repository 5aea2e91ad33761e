// What a kernel wastes. Each saving is the time model's answer for the same launch without that fault.
import { coalescing, conflictWays } from '../../analysis/profile/badges';
import type { Observation, Sighting, Waste } from '../../analysis/profile/types';
import type { Span } from '../../ir/span';
import type { Counters } from '../../machine/counters';
import { volume } from '../../machine/lanes';
import { WARP_SIZE } from '../../machine/state';
import type { Workload } from '../../runtime/cuda/timing/workload';
import type { System } from '../../runtime/system';
import { occupancyOf, type Sample, timeOf } from './kernels';
import { spanOfSite } from './lines';

/** A fault is listed if it takes this share of its kernel's time, or is `plain` in the counts at any size. */
const WORTH_LISTING = 0.1;
/** A few split warps or queued atomics are part of most kernels. This many make a pattern. */
const A_PATTERN = 16;

interface Candidate {
  readonly waste: Waste;
  readonly savingNs: number;
  readonly plain?: boolean;
  readonly span?: Span;
  readonly search?: Pick<NonNullable<Sighting['search']>, 'event' | 'cost'>;
  readonly view: Sighting['view'];
}

type Saving = (change: Partial<Workload>) => number;

function* accessFaults(
  counts: Counters,
  without: (change: Partial<Counters>) => number,
): Generator<Candidate> {
  const view = 'memory';
  const { sectors, needed, used } = coalescing(counts);
  if (sectors >= 3 && sectors >= 1.2 * needed) {
    const verb = counts.globalStoreSectors > counts.globalLoadSectors ? 'store' : 'load';
    const { globalLoadRequests: loads, globalStoreRequests: stores } = counts;
    const savingNs = without({
      globalLoadSectors: loads * needed,
      globalStoreSectors: stores * needed,
      globalLines: (loads + stores) * Math.max(1, needed / 4),
    });
    const waste = { kind: 'uncoalesced', verb, sectors, needed, used } as const;
    yield { waste, savingNs, plain: sectors >= 2 * needed, search: { event: verb, cost: sectors }, view };
  }
  const ways = conflictWays(counts);
  if (ways >= 1.2) {
    const { sharedLoadWavefronts: loads, sharedStoreWavefronts: stores } = counts;
    const savingNs = without({
      sharedLoadWavefronts: loads - counts.sharedLoadConflicts,
      sharedStoreWavefronts: stores - counts.sharedStoreConflicts,
    });
    const cost = (loads + stores) / (counts.sharedLoadRequests + counts.sharedStoreRequests);
    const search = { event: stores > loads ? 'store' : 'load', cost } as const;
    yield { waste: { kind: 'bank-conflict', ways }, savingNs, plain: ways >= 1.9, search, view };
  }
  const addresses = counts.constantPasses / counts.constantRequests;
  if (addresses >= 2) {
    const savingNs = without({ constantPasses: counts.constantRequests });
    yield {
      waste: { kind: 'constant-serialised', addresses },
      savingNs,
      plain: true,
      search: { event: 'load', cost: addresses },
      view,
    };
  }
  const requests = counts.globalAtomicRequests + counts.sharedAtomicRequests;
  if (requests > 0) {
    const space = counts.globalAtomicRequests > 0 ? 'global' : 'shared';
    const together = (counts.globalAtomicPasses + counts.sharedAtomicPasses) / requests;
    const savingNs = without({ globalAtomicRequests: 0, sharedAtomicPasses: counts.sharedAtomicRequests });
    const waste = { kind: 'atomic-contention', space, lanes: counts.globalAtomicLanes, together } as const;
    yield {
      waste,
      savingNs,
      plain: together >= 16 && requests >= A_PATTERN,
      search: { event: 'atomic', cost: 0 },
      view,
    };
  }
}

function* laneFaults(system: System, { launch, time }: Sample, saving: Saving): Generator<Candidate> {
  const { counters, countsBySite, blockRuns } = launch.detail.workload;
  const threads = volume(launch.block);
  const blocks = volume(launch.grid);
  const withRuns = (share: number) =>
    saving({ blockRuns: new Map([...blockRuns].map(([site, runs]) => [site, runs * share])) });
  const filled = threads / (WARP_SIZE * Math.ceil(threads / WARP_SIZE));
  if (filled < 0.8 && blocks > 1) {
    const savingNs = (time.durationNs - time.partsNs.launch) * (1 - filled);
    yield { waste: { kind: 'partial-warps', threads, blocks }, savingNs, view: 'warps' };
  }

  const activeLanes = counters.laneInstructions / counters.instructions;
  const busyShare = activeLanes / WARP_SIZE / filled;
  const [[site, { divergentBranches: divergent }]] = [...countsBySite].sort(
    ([a, first], [b, second]) =>
      second.divergentBranches - first.divergentBranches || lineOf(system, a) - lineOf(system, b),
  );
  if (divergent > 0 && busyShare < 0.8) {
    const span = spanOfSite(system, site, launch.span);
    const search = { event: 'branch', cost: 0 } as const;
    const plain = divergent >= Math.max(counters.warps, A_PATTERN);
    yield {
      waste: { kind: 'divergence', activeLanes, divergent },
      savingNs: withRuns(busyShare),
      plain,
      span,
      search,
      view: 'warps',
    };
  }
}

function lineOf(system: System, site: number): number {
  return spanOfSite(system, site)?.line ?? 0;
}

/** Lines that widen a float and narrow the result again. */
function* precisionFaults(system: System, { launch, time }: Sample): Generator<Candidate> {
  const { counters, countsBySite, blockRuns } = launch.detail.workload;
  if (counters.doubleInstructions === 0 || counters.conversionInstructions === 0) return;
  const { sites } = system.machine.program;
  const conversions = [...new Set([...blockRuns.keys()].map((site) => sites[site].function))].flatMap(
    ({ blocks, registers, library }) =>
      blocks.flatMap(({ instructions }) =>
        instructions.flatMap((each) =>
          !library && each.op === 'convert' && typeof each.value === 'number'
            ? [{ span: each.span, types: `${registers[each.value]} ${registers[each.dest]}` }]
            : [],
        ),
      ),
  );
  for (const [site, counts] of countsBySite) {
    const span = spanOfSite(system, site);
    const converts = (types: string) =>
      conversions.some(
        (each) => each.types === types && each.span.line === span?.line && each.span.file === span.file,
      );
    if (counts.doubleInstructions === 0 || !converts('f32 f64') || !converts('f64 f32')) continue;
    const { launch: startNs, issue, latency, dispatch, ...memory } = time.partsNs;
    const computeShare = counts.conversionInstructions / counters.conversionInstructions;
    const floorNs = Math.max(
      dispatch,
      latency * time.memoryLatencyShare,
      issue / 4,
      ...Object.values(memory),
    );
    const savingNs =
      Math.max(0, time.durationNs - startNs - floorNs) * computeShare * (time.busiestPipe === 'all' ? 0 : 1);
    yield {
      waste: { kind: 'accidental-double' },
      savingNs,
      span,
      search: { event: 'store', cost: 0 },
      view: 'warps',
    };
  }
}

function* shapeFaults(system: System, { launch, time }: Sample, saving: Saving): Generator<Candidate> {
  const { counters, countsBySite, blockRuns, longestWarp, allWarps } = launch.detail.workload;
  const { limits } = system.profile;
  const { launch: startNs, dispatch, ...parts } = time.partsNs;
  const workNs = time.durationNs - startNs;
  const [threads, blocks] = [volume(launch.block), volume(launch.grid)];
  const view = 'machine';
  if (time.bound === 'dispatch')
    yield {
      waste: { kind: 'small-blocks', threads, blocks },
      savingNs: dispatch - Math.max(parts.dram, parts.l2, parts.l1),
      view,
    };
  if (blocks < limits.sms && workNs > startNs) {
    // More blocks shorten a warp's own path only by sharing out the rounds of its loops.
    const loops =
      counters.barriers > 0
        ? [...countsBySite.values()].map((counts) => counts.globalLoadRequests)
        : blockRuns.values();
    const rounds = Math.max(counters.warps, ...loops) / counters.warps;
    const spreadNs = Math.max(
      (workNs * blocks) / limits.sms,
      parts.latency / rounds,
      parts.dram,
      parts.bus,
      parts.atomics,
    );
    yield { waste: { kind: 'too-few-blocks', blocks, sms: limits.sms }, savingNs: workNs - spreadNs, view };
  }
  const { blocksPerSm, warpsPerBlock, limitedBy, waves } = occupancyOf(system, launch);
  const share = (blocksPerSm * warpsPerBlock) / limits.warpsPerSm;
  if (share < 0.7 && waves > 1)
    yield {
      waste: { kind: 'low-occupancy', share, limitedBy },
      savingNs: saving({ blocksPerSm: blocksPerSm / share }),
      view,
    };
  const times = (longestWarp * counters.warps) / allWarps;
  if (times >= 3)
    yield { waste: { kind: 'uneven-work', times }, savingNs: saving({ longestWarp: 0 }), view: 'warps' };
  if (counters.busSectors > 0) {
    const onDevice = new Map([...countsBySite].map(([site, counts]) => [site, { ...counts, busSectors: 0 }]));
    yield {
      waste: { kind: 'zero-copy', bytes: 32 * counters.busSectors },
      savingNs: saving({ countsBySite: onDevice }),
      view: 'memory',
    };
  }
}

function* faultsOf(system: System, sample: Sample): Generator<Candidate> {
  const { launch, time } = sample;
  const { workload } = launch.detail;
  if (workload.countsBySite.size === 0) return;
  const saving: Saving = (change) => time.durationNs - timeOf(system, { ...workload, ...change }).durationNs;
  for (const [site, counts] of workload.countsBySite) {
    const span = spanOfSite(system, site, launch.span);
    const without = (change: Partial<Counters>) =>
      saving({ countsBySite: new Map(workload.countsBySite).set(site, { ...counts, ...change }) });
    for (const fault of accessFaults(counts, without)) yield { ...fault, span };
  }
  yield* laneFaults(system, sample, saving);
  yield* precisionFaults(system, sample);
  yield* shapeFaults(system, sample, saving);
}

/** One for each kind of fault on each line, with the figures and the step of its costliest case. */
export function kernelWaste(system: System, name: string, samples: readonly Sample[]): Observation[] {
  const merged = new Map<string, { worst: Candidate; sample: Sample; savingNs: number; plain: boolean }>();
  for (const sample of samples) {
    for (const fault of faultsOf(system, sample)) {
      const key = `${fault.waste.kind} ${fault.span?.file} ${fault.span?.line}`;
      const known = merged.get(key) ?? { worst: fault, sample, savingNs: 0, plain: false };
      merged.set(key, {
        ...known,
        ...(fault.savingNs > known.worst.savingNs && { worst: fault, sample }),
        savingNs: known.savingNs + Math.max(0, fault.savingNs) * sample.weight,
        plain: known.plain || fault.plain === true,
      });
    }
  }
  const workNs = samples.reduce((sum, { time, weight }) => sum + time.durationNs * weight, 0);
  return [...merged.values()]
    .filter(({ savingNs, plain }) => plain || savingNs >= workNs * WORTH_LISTING)
    .map(({ worst: { waste, span, search, view }, sample: { launch }, savingNs }) => ({
      waste,
      savingNs: Math.min(savingNs, workNs),
      span: span ?? launch.span,
      kernel: { id: launch.function, name },
      sighting: {
        step: launch.startStep,
        view,
        search: span && search && { ...search, span, lastStep: launch.endStep },
      },
    }));
}
