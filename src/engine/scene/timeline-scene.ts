// The run's timeline as bars.

import { volume } from '../../machine/lanes';
import type { Span } from '../../ir/span';
import type { TimelineEntry, TimelineKind } from '../../runtime/records';
import type { System } from '../../runtime/system';
import { glyphOf, GRAPH_LAUNCH, labelsOf } from './bar-labels';
import { sharesOf, thin } from './merge-bars';
import { sourceText } from './source-text';
import { depthsWithin, eventBrackets, eventLinks, queueDepths } from './stream-order';
import type { Bar, BarKind, Period, Selection, TimelineScene, TrackName } from './types';
import { launchConfiguration } from './warps-scene';

type Run = Omit<TimelineScene, 'nowNs' | 'totalNs' | 'queuedNow'>;

/** Setup that is shorter than this share of everything else is drawn to scale. */
const FOLD_ABOVE = 0.1;
const MOST_LINKS = 64;

const KINDS: Record<Exclude<TimelineKind, 'mixed'>, BarKind> = {
  working: 'work',
  call: 'call',
  setup: 'setup',
  spinning: 'spin',
  asleep: 'sleep',
  kernel: 'kernel',
  copy: 'copy',
  memset: 'copy',
  migration: 'copy',
  event: 'event',
  'host-function': 'work',
  range: 'range',
};

function trackOf({ kind, track, stream, direction }: TimelineEntry): TrackName {
  if (track === 'second process') return 'other';
  if (track === 'NVTX') return 'range';
  if (kind === 'event' || kind === 'host-function') return 'stream';
  if (stream === undefined && kind !== 'migration') return 'host';
  if (kind === 'kernel' || kind === 'mixed') return 'kernel';
  return direction === 'device-to-host' ? 'copy-out' : 'copy-in';
}

function kindOf({ kind }: TimelineEntry, track: TrackName): BarKind {
  if (track === 'other' || track === 'range') return track;
  if (kind === 'mixed') return track === 'host' ? 'call' : 'kernel';
  return KINDS[kind];
}

function toBars({ timeline, launches, machine }: System): Bar[] {
  const sources = new Map<Span | undefined, string>();
  const sourceOf = ({ span }: TimelineEntry) => {
    if (span && !sources.has(span)) sources.set(span, sourceText(machine.program.module, span));
    return sources.get(span) ?? '';
  };
  const configurations = new Map<number | undefined, string>(
    launches.entries.map(({ id, grid, block }) => [id, launchConfiguration(grid, block)]),
  );
  const calls = timeline.entries.filter(({ kind, work }) => kind === 'call' && work !== undefined);
  const callOf = new Map(calls.toReversed().map((call) => [call.work, call]));
  // A graph's nodes are all queued by its one launch, which names only the first.
  const graphs = calls.some(({ name }) => name === GRAPH_LAUNCH) ? calls : [];
  const callerOf = ({ work = 0, stream = 0 }: TimelineEntry) => {
    const own = callOf.get(work);
    const before = own || stream < 0 ? undefined : graphs.findLast((call) => (call.work ?? 0) < work);
    return own ?? (before?.name === GRAPH_LAUNCH ? before : undefined);
  };
  const workOf = new Map(
    timeline.entries.filter(({ stream }) => stream !== undefined).map((entry) => [entry.work, entry]),
  );
  const blocksOf = new Map(
    launches.entries.map(({ id, grid, occupancy }) => [
      id,
      { count: volume(grid), perSm: occupancy.blocksPerSm },
    ]),
  );
  const bars = timeline.entries
    .filter(({ awaits }) => !awaits)
    .map((entry): Bar => {
      const { startNs, endNs, stream, work, count = 1 } = entry;
      const track = trackOf(entry);
      const [label, short] =
        track === 'other'
          ? [entry.track, 'other']
          : labelsOf(entry, configurations.get(work) ?? '', () => sourceOf(entry));
      const call = stream === undefined || track === 'stream' ? undefined : callerOf(entry);
      const queuedNs = call && Math.min(call.endNs, startNs);
      const hostTrack = track === 'host' ? entry.track : call?.track;
      const thread = hostTrack === 'host' ? undefined : hostTrack;
      return {
        kind: kindOf(entry, track),
        track,
        thread,
        label,
        short,
        startNs,
        endNs,
        stream,
        queuedNs,
        count,
        blocks: track === 'kernel' && work !== undefined ? blocksOf.get(work) : undefined,
        glyph: glyphOf(entry, work === undefined ? undefined : workOf.get(work)),
      };
    });
  return bars.sort((a, b) => a.startNs - b.startNs);
}

/** Setup entries that follow one another on a thread become one bar. */
function joinSetup(bars: readonly Bar[]): Bar[] {
  const joined: Bar[] = [];
  const latest = new Map<string | undefined, number>();
  for (const bar of bars) {
    const at = latest.get(bar.thread) ?? -1;
    if (bar.kind === 'setup' && at >= 0 && joined[at].kind === 'setup') {
      joined[at] = { ...joined[at], label: 'CUDA setup', short: 'setup', endNs: bar.endNs };
      continue;
    }
    if (bar.track === 'host') latest.set(bar.thread, joined.length);
    joined.push(bar);
  }
  return joined;
}

/** One thread may wait through another's setup, which the totals leave out. */
function withoutFolds(bar: Bar, folds: readonly Period[]): Bar {
  const overlaps = folds.map(([start, end]) =>
    Math.max(0, Math.min(end, bar.endNs) - Math.max(start, bar.startNs)),
  );
  return { ...bar, endNs: overlaps.reduce((end, ns) => end - ns, bar.endNs) };
}

function summarise(system: System): Run {
  const bars = joinSetup(toBars(system));
  const setup = bars.filter(({ kind }) => kind === 'setup');
  const gpu = bars.filter(({ kind }) => kind === 'kernel' || kind === 'copy');
  const endOf = (some: readonly Bar[]) => some.reduce((end, { endNs }) => Math.max(end, endNs), 0);
  const restNs = setup.reduce((rest, { startNs, endNs }) => rest - (endNs - startNs), endOf(bars));
  const folds: Period[] = [];
  const drawn = bars.map((bar): Bar => {
    if (bar.kind !== 'setup') return bar;
    // GPU work that runs on into the setup stays to scale.
    const overlapping = gpu.filter(({ startNs, endNs }) => startNs < bar.endNs && endNs > bar.startNs);
    const start = Math.max(bar.startNs, endOf(overlapping), folds.at(-1)?.[1] ?? 0);
    if (bar.endNs - start <= restNs * FOLD_ABOVE) return { ...bar, kind: 'call' };
    folds.push([start, bar.endNs]);
    return bar;
  });
  return {
    bars: drawn,
    folds,
    gpuNs: gpu.length > 0 ? [gpu[0].queuedNs ?? gpu[0].startNs, endOf(gpu)] : undefined,
    links: eventLinks(system.timeline.entries),
    brackets: eventBrackets(system.timeline.entries),
    depths: queueDepths(gpu),
    smCount: system.profile.limits.sms,
    streams: [...new Set(bars.flatMap(({ stream }) => stream ?? []))].sort((a, b) => a - b),
    threads: [...new Set(bars.flatMap(({ thread }) => thread ?? []))],
    tracks: [...new Set(bars.map(({ track }) => track))],
    hostShares: sharesOf(
      drawn
        .filter(({ track, kind }) => track === 'host' && kind !== 'setup')
        .map((bar) => withoutFolds(bar, folds)),
    ),
    gpuShares: sharesOf(gpu),
  };
}

/** Entries are made as things end, so an endless loop has none: it is drawn as far as the run has got. */
function unfinished({ state, machine }: System, known: readonly Bar[], reachedNs: number): Bar[] {
  const open = (track: TrackName, kind: BarKind, label: string, startNs: number): Bar[] =>
    known.some((bar) => bar.track === track && bar.endNs > startNs) || reachedNs <= startNs
      ? []
      : [{ kind, track, label, short: label, startNs, endNs: reachedNs, count: 1 }];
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

/** Nothing, for the whole run, or for a stored period that this run does not reach. */
function periodOf(zoom: Selection['period'], { gpuNs, folds }: Run, totalNs: number): Period | undefined {
  if (zoom !== 'gpu')
    return zoom && zoom[0] < Math.min(zoom[1], totalNs)
      ? [Math.max(0, zoom[0]), Math.min(zoom[1], totalNs)]
      : undefined;
  if (!gpuNs) return undefined;
  const [start, end] = gpuNs;
  const foldedNs = folds.reduce(
    (sum, fold) => sum + Math.max(0, Math.min(fold[1], end) - Math.max(fold[0], start)),
    0,
  );
  const margin = (end - start - foldedNs) * 0.08;
  return [Math.max(0, start - margin), Math.min(totalNs, end + margin)];
}

/** A run's timeline only grows, so what was worked out stands until there is more of it. */
const summaries = new WeakMap<
  System,
  { readonly entries: number; readonly run: Run; readonly whole: readonly Bar[] }
>();

export function timelineScene(
  system: System,
  nowNs: number,
  knownNs: number,
  zoom?: Selection['period'],
): TimelineScene {
  const entries = system.timeline.entries.length;
  let summary = summaries.get(system);
  const endOf = ({ bars }: Pick<Run, 'bars'>) => bars.reduce((end, { endNs }) => Math.max(end, endNs), 0);
  if (summary?.entries !== entries) {
    const run = summarise(system);
    summary = { entries, run, whole: thin(run, [0, endOf(run)]) };
    summaries.set(system, summary);
  }
  const { run, whole } = summary;
  const reachedNs = Math.max(nowNs, knownNs);
  const totalNs = Math.max(reachedNs, endOf({ bars: whole }));
  const period = periodOf(zoom, run, totalNs);
  const [from, to] = period ?? [0, totalNs];
  const open = unfinished(system, whole, reachedNs);
  const orOpen = (shares: Run['hostShares'], track: TrackName) =>
    shares.length > 0 ? shares : sharesOf(open.filter((bar) => bar.track === track));
  return {
    ...run,
    bars: [...(period ? thin(run, period) : whole), ...open],
    hostShares: orOpen(run.hostShares, 'host'),
    gpuShares: orOpen(run.gpuShares, 'kernel'),
    period,
    links: run.links.filter(({ fromNs, toNs }) => fromNs >= from && toNs <= to).slice(0, MOST_LINKS),
    depths: depthsWithin(run.depths, [from, to]),
    queuedNow: run.depths.findLast(([ns]) => ns <= nowNs)?.[1] ?? 0,
    nowNs,
    totalNs,
  };
}
