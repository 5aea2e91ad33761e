// What the timeline says about order: who waits for which event, the time between events, and the queue's depth.
import type { TimelineEntry } from '../../runtime/records';
import type { Bar, EventLink, Period } from './types';

const MOST_TIMING_EVENTS = 8;
const DEPTH_BINS = 240;

export function eventLinks(entries: readonly TimelineEntry[]): EventLink[] {
  const records = new Map(entries.filter(({ kind }) => kind === 'event').map((entry) => [entry.work, entry]));
  const links: EventLink[] = [];
  // Entries are made as work ends, so a stream's next one is the work that its waits held up.
  const waiting = new Map<number, TimelineEntry[]>();
  for (const { awaits, stream, startNs } of entries) {
    if (stream === undefined) continue;
    const [awaited, record] = [waiting.get(stream) ?? [], awaits ? records.get(awaits) : undefined];
    if (awaits) {
      if (record) waiting.set(stream, [...awaited, record]);
      continue;
    }
    for (const from of awaited)
      links.push({ fromStream: from.stream ?? 0, fromNs: from.startNs, toStream: stream, toNs: startNs });
    waiting.delete(stream);
  }
  return links;
}

/** Events that no stream waits for are there to time something. Only those of the first stream with any are paired. */
export function eventBrackets(entries: readonly TimelineEntry[]): Period[] {
  const awaited = new Set(entries.flatMap(({ awaits }) => awaits ?? []));
  const events = entries.filter(
    ({ kind, awaits, work = 0, count }) => kind === 'event' && !awaits && !count && !awaited.has(work),
  );
  const own = events.filter(({ stream }) => stream === events[0].stream);
  return own.length > MOST_TIMING_EVENTS
    ? []
    : own.slice(1).map(({ endNs }, index) => [own[index].endNs, endNs]);
}

/** Each time at which the count of queued work changes, with the new count. */
export function queueDepths(bars: readonly Bar[]): [number, number][] {
  const changes = bars.flatMap(({ queuedNs, startNs }) =>
    queuedNs !== undefined && startNs > queuedNs
      ? [
          [queuedNs, 1],
          [startNs, -1],
        ]
      : [],
  );
  let depth = 0;
  return changes.sort((a, b) => a[0] - b[0] || a[1] - b[1]).map(([ns, change]) => [ns, (depth += change)]);
}

/** Few enough to draw. Where several changes merge, the deepest stands for them. */
export function depthsWithin(depths: readonly Period[], [from, to]: Period): Period[] {
  const first = Math.max(
    0,
    depths.findLastIndex(([ns]) => ns <= from),
  );
  const inside = depths.slice(first, depths.findLastIndex(([ns]) => ns <= to) + 1);
  const size = Math.ceil(inside.length / DEPTH_BINS);
  if (size <= 1) return inside;
  const bins = Array.from({ length: Math.ceil(inside.length / size) }, (_, bin) =>
    inside.slice(bin * size, (bin + 1) * size),
  );
  return [
    ...bins.map((bin): Period => [bin[0][0], Math.max(...bin.map(([, depth]) => depth))]),
    inside[inside.length - 1],
  ];
}
