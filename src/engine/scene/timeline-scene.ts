// The run's timeline as bars, merged until there are few enough to draw.
import { grouped } from '../../analysis/narrate/sentence';
import { formatBytes } from '../../analysis/narrate/units';
import type { TimelineEntry, TimelineKind } from '../../runtime/records';
import type { System } from '../../runtime/system';
import type { Bar, BarKind, TimelineScene, TimeShare, TrackName } from './types';
import { launchConfiguration } from './warps-scene';

type Period = readonly [number, number];
type Run = Pick<TimelineScene, 'bars' | 'folds' | 'gpuNs' | 'streams' | 'hostShares' | 'gpuShares'>;

const MOST_BARS = 150;
/** When there are more, bars merge until they are this share of the period long. */
const THINNEST_SHARE = 1 / 12;
const MOST_SHARES = 7;
/** Setup that is shorter than this share of everything else is drawn to scale. */
const FOLD_ABOVE = 0.1;

const KINDS: Partial<Record<TimelineKind, BarKind>> = {
  working: 'work',
  call: 'call',
  setup: 'setup',
  spinning: 'spin',
  asleep: 'sleep',
  kernel: 'kernel',
  copy: 'copy',
  memset: 'copy',
  migration: 'copy',
};

function trackOf({ kind, stream, direction }: TimelineEntry): TrackName {
  if (stream === undefined && kind !== 'migration') return 'host';
  if (kind === 'kernel' || kind === 'mixed') return 'kernel';
  return direction === 'device-to-host' ? 'copy-out' : 'copy-in';
}

function labelsOf(
  entry: TimelineEntry,
  configurations: ReadonlyMap<number | undefined, string>,
): [string, string] {
  const { kind, name, bytes, fromName, toName } = entry;
  const size = bytes === undefined ? name : formatBytes(bytes);
  switch (kind) {
    case 'kernel':
      return [name + (configurations.get(entry.work) ?? ''), name];
    case 'copy':
      return [fromName && toName ? `${fromName} → ${toName}` : name, size];
    case 'memset':
      return [`fill ${toName ?? size}`, 'fill'];
    case 'migration':
      return [entry.direction === 'device-to-host' ? 'pages to host' : 'pages to GPU', size];
    case 'spinning':
      return [`spin-waiting in ${name}`, 'spin-waiting'];
    case 'asleep':
      return [`asleep in ${name}`, 'asleep'];
    default:
      return [name, name.replace(/^cuda(Device)?/, '').replace(/^launch .*/, 'launch')];
  }
}

function toBars({ timeline, launches }: System): Bar[] {
  const configurations = new Map(
    launches.entries.map(({ id, grid, block }) => [id, launchConfiguration(grid, block)]),
  );
  const calls = timeline.entries.filter(({ kind, work }) => kind === 'call' && work !== undefined);
  const queuedAt = new Map(
    calls.toReversed().map(({ work, startNs, endNs }) => [work, (startNs + endNs) / 2]),
  );
  const bars = timeline.entries.flatMap((entry): Bar[] => {
    const { startNs, endNs, stream, count = 1 } = entry;
    const kind = entry.kind === 'mixed' ? (stream === undefined ? 'call' : 'kernel') : KINDS[entry.kind];
    if (!kind) return [];
    const [label, short] = labelsOf(entry, configurations);
    const called = stream === undefined ? undefined : queuedAt.get(entry.work);
    const queuedNs = called === undefined ? undefined : Math.min(called, startNs);
    return [{ kind, track: trackOf(entry), label, short, startNs, endNs, stream, queuedNs, count }];
  });
  return bars.sort((a, b) => a.startNs - b.startNs);
}

function sharesOf(bars: readonly Bar[]): TimeShare[] {
  const shares = new Map<string, TimeShare>();
  for (const { kind, label: full, short, count, startNs, endNs } of bars) {
    const label = kind === 'kernel' ? short : full.replace('spin-', '');
    const known = shares.get(`${kind} ${label}`);
    const counted = kind === 'work' ? 1 : count + (known?.count ?? 0);
    shares.set(`${kind} ${label}`, { label, kind, count: counted, ns: endNs - startNs + (known?.ns ?? 0) });
  }
  const ranked = [...shares.values()].sort((a, b) => b.ns - a.ns);
  if (ranked.length <= MOST_SHARES) return ranked;
  const rest = ranked.splice(MOST_SHARES - 1);
  return [
    ...ranked,
    { ...rest[0], label: 'everything else', count: 1, ns: rest.reduce((sum, { ns }) => sum + ns, 0) },
  ];
}

/** Setup entries that follow one another become one bar. */
function joinSetup(bars: readonly Bar[]): Bar[] {
  const joined: Bar[] = [];
  for (const bar of bars) {
    const last = joined.at(-1);
    if (bar.kind !== 'setup' || last?.kind !== 'setup') joined.push(bar);
    else
      joined[joined.length - 1] = {
        ...last,
        label: 'CUDA setup',
        short: 'setup',
        endNs: Math.max(last.endNs, bar.endNs),
      };
  }
  return joined;
}

function summarise(system: System): Run {
  const bars = joinSetup(toBars(system));
  const setup = bars.filter(({ kind }) => kind === 'setup');
  const gpu = bars.filter(({ track }) => track !== 'host');
  const endOf = (some: readonly Bar[]) => some.reduce((end, { endNs }) => Math.max(end, endNs), 0);
  const restNs = setup.reduce((rest, { startNs, endNs }) => rest - (endNs - startNs), endOf(bars));
  const long = setup.filter(({ startNs, endNs }) => endNs - startNs > restNs * FOLD_ABOVE);
  const folded = long.filter(({ startNs }, index) => index === 0 || startNs >= long[index - 1].endNs);
  return {
    bars: bars.map((bar) => (bar.kind === 'setup' && !folded.includes(bar) ? { ...bar, kind: 'call' } : bar)),
    folds: folded.map(({ startNs, endNs }) => [startNs, endNs]),
    gpuNs: gpu.length > 0 ? [gpu[0].queuedNs ?? gpu[0].startNs, endOf(gpu)] : undefined,
    streams: [...new Set(gpu.flatMap(({ stream }) => stream ?? []))].sort((a, b) => a - b),
    hostShares: sharesOf(bars.filter((bar) => bar.track === 'host' && !folded.includes(bar))),
    gpuShares: sharesOf(gpu),
  };
}

/** One bar for many, named after the ones that took most of its time. */
function mergeGroup(group: readonly Bar[]): Bar {
  if (group.length === 1) return group[0];
  const [main] = sharesOf(group);
  const count = group.reduce((sum, bar) => sum + (bar.kind === 'work' ? 0 : bar.count), 0);
  const times = `× ${grouped(main.count)}`;
  const label = main.kind === 'work' ? main.label : `${main.label} ${times}`;
  return {
    ...group[0],
    kind: main.kind,
    label: count > main.count ? `${label} and more` : label,
    short: main.kind === 'work' ? main.label : count > main.count ? '' : times,
    endNs: group.reduce((end, { endNs }) => Math.max(end, endNs), 0),
    queuedNs: undefined,
    count,
  };
}

function thin({ bars, folds }: Run, [from, to]: Period): Bar[] {
  const inside = bars.filter(({ startNs, endNs }) => endNs >= from && startNs <= to);
  if (inside.length <= MOST_BARS) return inside;
  const foldedNs = folds.reduce(
    (sum, [start, end]) => sum + Math.max(0, Math.min(end, to) - Math.max(start, from)),
    0,
  );
  const longestNs = (to - from - foldedNs) * THINNEST_SHARE;
  const groups: Bar[][] = [];
  const open = new Map<string, Bar[]>();
  for (const bar of inside) {
    const key = `${bar.track} ${bar.stream}`;
    const group = open.get(key);
    const joins =
      group && bar.kind !== 'setup' && group[0].kind !== 'setup' && bar.endNs - group[0].startNs <= longestNs;
    // A long idle gap stays a gap.
    if (joins && bar.startNs - group[group.length - 1].endNs < longestNs / 8) {
      group.push(bar);
    } else {
      groups.push([bar]);
      open.set(key, groups[groups.length - 1]);
    }
  }
  return groups.map(mergeGroup);
}

/** Entries are made as things end, so an endless loop has none: it is drawn as far as the present. */
function unfinished({ state, machine }: System, known: readonly Bar[], nowNs: number): Bar[] {
  const open = (track: TrackName, kind: BarKind, label: string, startNs: number): Bar[] =>
    known.some((bar) => bar.track === track && bar.endNs > startNs) || nowNs <= startNs
      ? []
      : [{ kind, track, label, short: label, startNs, endNs: nowNs, count: 1 }];
  const host = state.hosts.get(0);
  const kernels = state.cuda.unblocked.flatMap(({ task, run, startNs }) =>
    task.kind === 'kernel' && run
      ? open('kernel', 'kernel', machine.program.functions[task.shape.kernel].name, startNs)
      : [],
  );
  const waits = host?.wait?.kind === 'gpu';
  return [
    ...(host
      ? open('host', waits ? 'spin' : 'work', waits ? 'spin-waiting' : 'host code', host.sinceNs)
      : []),
    ...kernels,
  ];
}

/** A run's timeline only grows, so what was worked out stands until there is more of it. */
const summaries = new WeakMap<
  System,
  { readonly entries: number; readonly run: Run; readonly whole: readonly Bar[] }
>();

export function timelineScene(system: System, nowNs: number, period?: Period): TimelineScene {
  const entries = system.timeline.entries.length;
  let summary = summaries.get(system);
  const endOf = ({ bars }: Pick<Run, 'bars'>) => bars.reduce((end, { endNs }) => Math.max(end, endNs), 0);
  if (summary?.entries !== entries) {
    const run = summarise(system);
    summary = { entries, run, whole: thin(run, [0, endOf(run)]) };
    summaries.set(system, summary);
  }
  const { run, whole } = summary;
  const bars = [...(period ? thin(run, period) : whole), ...unfinished(system, whole, nowNs)];
  return { ...run, bars, nowNs, totalNs: Math.max(nowNs, endOf({ bars: whole })) };
}
