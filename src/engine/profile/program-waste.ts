// What a program wastes between its kernels.
import type { Observation, Waste } from '../../analysis/profile/types';
import { COSTS, MEGABYTE } from '../../runtime/costs';
import type { LaunchRecord } from '../../runtime/records';
import type { System } from '../../runtime/system';
import type { Activity, DetailedLaunch } from '../../runtime/totals';
import { crossesBus } from './program';

/** So many repeats on one line make a loop worth mentioning. */
const LOOP_REPEATS = 8;
const TINY_LAUNCHES = 16;
const ROUND_TRIP_NS = COSTS.submission + COSTS.wakeSpinning;

function* activityFaults(
  { profile }: System,
  { first, second, count, ns, bytes }: Activity,
): Generator<[Waste, number]> {
  const { kind, name, direction } = first;
  const busNs = bytes / profile.speeds.busBytesPerNs[direction === 'host-to-device' ? 'toDevice' : 'toHost'];
  const repeats = count >= LOOP_REPEATS ? count - 1 : 0;
  if (kind === 'copy' && crossesBus(first)) {
    // Pieces in several streams are a pipeline, and meant to be many.
    if (repeats && second && second.stream === first.stream) {
      const sameData =
        second.to === first.to &&
        second.toOffset === first.toOffset &&
        second.fromOffset === first.fromOffset;
      const eachNs = COSTS.copy + ROUND_TRIP_NS + (sameData ? ns / count : COSTS.copyStart);
      yield [{ kind: 'copy-in-loop', count, bytes, sameData }, repeats * eachNs];
    }
    if (first.pageable && bytes / count >= MEGABYTE)
      yield [{ kind: 'pageable-copy', bytes }, ns - busNs - count * COSTS.copyStart];
  }
  if (kind === 'migration' && first.stream === undefined) yield [{ kind: 'page-faults', bytes }, ns - busNs];
  if (kind === 'call' && repeats && /^cuda(Malloc(Host|Managed|Pitch)?|HostAlloc)$/.test(name))
    yield [{ kind: 'allocation-in-loop', call: name, count }, (ns * repeats) / count];
  if (kind === 'call' && repeats && /^cuda(Device|Thread)Synchronize$/.test(name))
    yield [{ kind: 'sync-in-loop', call: name, count }, repeats * ROUND_TRIP_NS];
}

/** Whether `next` loads, request for request, a range that `launch` stored, and neither shares among threads. */
function feedsElementwise(
  { detail: { workload: a } }: DetailedLaunch,
  { detail: { workload: b } }: DetailedLaunch,
): boolean {
  const alone = [a, b].every(({ counters }) => counters.barriers + counters.globalAtomicRequests === 0);
  if (!alone || `${a.gridDim} ${a.blockDim}` !== `${b.gridDim} ${b.blockDim}`) return false;
  const accesses = (workload: typeof a, field: 'globalStoreRequests' | 'globalLoadRequests') =>
    [...workload.addressesBySite].flatMap(([site, [lowest, highest]]) => {
      const requests = workload.countsBySite.get(site)?.[field];
      return requests ? [{ lowest, highest, requests }] : [];
    });
  const loads = accesses(b, 'globalLoadRequests');
  const pairs = accesses(a, 'globalStoreRequests').flatMap((store) =>
    loads
      .filter((load) => load.lowest <= store.highest + 128 && store.lowest <= load.highest + 128)
      .map((load) => [store, load]),
  );
  return (
    pairs.length > 0 &&
    pairs.every(([store, load]) => Object.values(store).join() === Object.values(load).join())
  );
}

function hasDetail(launch: LaunchRecord): launch is DetailedLaunch {
  return launch.detail !== undefined;
}

function fusablePairs(system: System, names: ReadonlyMap<number, string>): Observation[] {
  const { launches, timeline, totals, profile, machine } = system;
  const byId = new Map(launches.entries.filter(hasDetail).map((launch) => [launch.id, launch]));
  const isOurs = ({ function: id }: LaunchRecord) => !machine.program.functions[id].library;
  const work = timeline.entries.filter(
    ({ kind }) => kind === 'kernel' || kind === 'copy' || kind === 'memset' || kind === 'event',
  );
  const ids = work.flatMap((entry) => entry.work ?? []).sort((a, b) => a - b);
  const pairs = new Map<string, Observation | undefined>();
  ids.forEach((id, index) => {
    const [launch, next] = [byId.get(id), byId.get(ids[index + 1])];
    if (!launch || !next || launch.function === next.function || launch.stream !== next.stream) return;
    const key = `${launch.function} ${next.function}`;
    if (pairs.has(key) || !isOurs(launch) || !isOurs(next)) return;
    const times = Math.min(...[launch, next].map((each) => totals.kernels.get(each.function)?.launches ?? 1));
    const trafficNs = (2 * 32 * launch.counters.globalStoreSectors) / profile.speeds.dramBytesPerNs;
    const observation: Observation = {
      waste: { kind: 'fusable', next: names.get(next.function) ?? next.kernel },
      savingNs: times * Math.min(next.durationNs, profile.speeds.emptyKernelNs + trafficNs),
      span: next.span,
      kernel: { id: launch.function, name: names.get(launch.function) ?? launch.kernel },
      sighting: { step: next.startStep, view: 'timeline' },
    };
    pairs.set(key, feedsElementwise(launch, next) ? observation : undefined);
  });
  return [...pairs.values()].filter((each) => each !== undefined);
}

function tinyLaunches({ totals }: System, names: ReadonlyMap<number, string>): Observation[] {
  return [...totals.kernels].flatMap(([id, { launches: count, workNs, detailed }]): Observation[] => {
    const eachNs = workNs / count;
    if (count < TINY_LAUNCHES || eachNs > COSTS.launch) return [];
    const { span, startStep: step } = detailed[1];
    const kernel = { id, name: names.get(id) ?? '' };
    const savingNs =
      (count - 1) * COSTS.launch - (workNs - (totals.kernels.get(id)?.partsNs.get('launch') ?? 0));
    return [
      {
        waste: { kind: 'tiny-launches', count, eachNs },
        savingNs,
        span,
        kernel,
        sighting: { step, view: 'timeline' },
      },
    ];
  });
}

export function programWaste(system: System, names: ReadonlyMap<number, string>): Observation[] {
  const repeated = system.totals.activities().flatMap((activity) =>
    [...activityFaults(system, activity)].map(([waste, savingNs]): Observation => {
      const { span, startStep, endStep, kind } = activity.second ?? activity.first;
      return {
        waste,
        savingNs,
        span,
        sighting: { step: kind === 'call' ? endStep : startStep, view: 'timeline' },
      };
    }),
  );
  return [...repeated, ...tinyLaunches(system, names), ...fusablePairs(system, names)];
}
