// Sums over a whole run, which stay exact after the timeline has begun to merge and launches are no longer listed.
import { COUNTER_NAMES, type Counters, createCounters, readCounters } from '../machine/counters';
import { volume } from '../machine/lanes';
import type { KernelTime } from './cuda/kernel-time';
import type { Workload } from './cuda/timing/workload';
import type { KernelBound, LaunchDetail, LaunchRecord, Migrated, TimelineEntry } from './records';
import type { System } from './system';

const MOST_PENDING = 8;

export type DetailedLaunch = LaunchRecord & { readonly detail: LaunchDetail };

/** The launches of one kernel, or just one of them. */
export class LaunchTotals {
  launches = 0;
  longest?: LaunchRecord;
  blocks = 0;
  threads = 0;
  durationNs = 0;
  /** Without waits for pages, for other kernels and on the kernel's own clock. */
  workNs = 0;
  l2Bytes = 0;
  dramBytes = 0;
  readonly partsNs = new Map<KernelBound, number>();
  /** The time of the launches that each part bounded. */
  readonly boundNs = new Map<KernelBound, number>();
  readonly migrated = new Map<number, Migrated>();
  /** The launches that kept their detail, in order of their end. */
  readonly detailed: DetailedLaunch[] = [];
  /** By site, in the order of `COUNTER_NAMES`: adding up arrays is several times as quick as adding up records. */
  private readonly sums = new Map<number, Float64Array>();
  private readonly all = new Float64Array(COUNTER_NAMES.length);
  /** How often each workload has run since the sums were made. A loop mostly repeats one or two. */
  private readonly pending = new Map<Workload, number>();

  add(launch: LaunchRecord, { workload, migrated }: LaunchDetail, time: KernelTime): void {
    const { grid, block, durationNs, detail } = launch;
    this.launches++;
    if (!this.longest || durationNs > this.longest.durationNs) this.longest = launch;
    this.blocks += volume(grid);
    this.threads += volume(grid) * volume(block);
    this.durationNs += durationNs;
    this.workNs += time.durationNs;
    if (detail) this.detailed.push({ ...launch, detail });
    for (const { l2ReadBytes, l2WriteBytes, dramBytes } of time.accesses) {
      this.l2Bytes += l2ReadBytes + l2WriteBytes;
      this.dramBytes += dramBytes;
    }
    for (const [part, ns] of Object.entries(time.partsNs)) increase(this.partsNs, part as KernelBound, ns);
    increase(this.boundNs, time.bound, durationNs);
    for (const [site, { pages, bytes }] of migrated) addMigrated(this.migrated, site, pages, bytes);
    increase(this.pending, workload, 1);
    if (this.pending.size > MOST_PENDING) this.addPending();
  }

  counters(): Counters {
    this.addPending();
    return toCounters(this.all);
  }

  countsBySite(): Map<number, Counters> {
    this.addPending();
    return new Map([...this.sums].map(([site, sums]) => [site, toCounters(sums)]));
  }

  private addPending(): void {
    for (const [{ counters, countsBySite }, times] of this.pending) {
      addTo(this.all, counters, times);
      for (const [site, counts] of countsBySite) {
        let sums = this.sums.get(site);
        if (!sums) this.sums.set(site, (sums = new Float64Array(COUNTER_NAMES.length)));
        addTo(sums, counts, times);
      }
    }
    this.pending.clear();
  }
}

const values = new Float64Array(COUNTER_NAMES.length);

function addTo(sums: Float64Array, counts: Counters, times: number): void {
  readCounters(counts, values);
  for (let index = 0; index < values.length; index++) sums[index] += times * values[index];
}

function toCounters(sums: Float64Array): Counters {
  const counters = createCounters();
  COUNTER_NAMES.forEach((name, index) => (counters[name] = sums[index]));
  return counters;
}

function increase<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

export function addMigrated(bySite: Map<number, Migrated>, site: number, pages: number, bytes: number): void {
  const known = bySite.get(site);
  bySite.set(site, { pages: (known?.pages ?? 0) + pages, bytes: (known?.bytes ?? 0) + bytes });
}

/** All the timeline's entries of one kind and name that one line caused. */
export interface Activity {
  readonly first: TimelineEntry;
  /** The first repeat, if there was one. */
  second?: TimelineEntry;
  count: number;
  ns: number;
  bytes: number;
  endNs: number;
}

/** Like a journal it holds the known future, whatever step is shown. Add to it only through `newTotals`. */
export class Totals {
  added = 0;
  /** By function. */
  readonly kernels = new Map<number, LaunchTotals>();
  readonly migratedToHost = new Map<number, Migrated>();
  /** By line, which most entries share with few others. */
  private readonly byLine = new Map<number, Activity[]>();

  addLaunch(launch: LaunchRecord, detail: LaunchDetail, time: KernelTime): void {
    let totals = this.kernels.get(launch.function);
    if (!totals) this.kernels.set(launch.function, (totals = new LaunchTotals()));
    totals.add(launch, detail, time);
  }

  addActivity(entry: TimelineEntry): void {
    const { kind, name, span, track, startNs, endNs, bytes = 0 } = entry;
    // A program names its own ranges, and so may have any number of them.
    if (track === 'NVTX') return;
    let activities = this.byLine.get(span?.line ?? 0);
    if (!activities) this.byLine.set(span?.line ?? 0, (activities = []));
    const onMainThread = track === 'host';
    const known = activities.find(
      ({ first }) =>
        first.kind === kind &&
        first.name === name &&
        first.direction === entry.direction &&
        first.span?.file === span?.file &&
        (first.track === 'host') === onMainThread,
    );
    if (!known) return void activities.push({ first: entry, count: 1, ns: endNs - startNs, bytes, endNs });
    known.second ??= entry;
    known.count++;
    known.ns += endNs - startNs;
    known.bytes += bytes;
    known.endNs = Math.max(known.endNs, endNs);
  }

  /** In order of their first start. */
  activities(): Activity[] {
    return [...this.byLine.values()].flat().sort((a, b) => a.first.startNs - b.first.startNs);
  }
}

/** Gives nothing during a replay, since what the caller is about to add is already there. */
export function newTotals({ state, totals }: System): Totals | undefined {
  if (++state.cuda.totalled <= totals.added) return undefined;
  totals.added++;
  return totals;
}
