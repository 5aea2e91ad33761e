// Sums up bars: by name for the totals, and by nearness until there are few enough to draw.
import { grouped } from '../../analysis/narrate/sentence';
import type { Bar, Period, TimelineScene, TimeShare } from './types';

const MOST_BARS = 150;
/** When there are more, bars merge until they are this share of the period long. */
const MERGED_SHARE = 1 / 12;
const MOST_SHARES = 7;

export function sharesOf(bars: readonly Bar[]): TimeShare[] {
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

/** One bar for many, named after the ones that took most of its time. */
function mergeGroup(group: readonly Bar[]): Bar {
  if (group.length === 1) return group[0];
  const shares = sharesOf(group);
  const [main] = shares;
  const { startNs, track } = group[0];
  const endNs = group.reduce((end, bar) => Math.max(end, bar.endNs), 0);
  const busy = Math.round((100 * shares.reduce((sum, { ns }) => sum + ns, 0)) / (endNs - startNs));
  const more = shares.some((share) => share !== main && share.kind !== 'work') ? ' and more' : '';
  const short = main.count > 1 ? `${main.label} × ${grouped(main.count)}${more}` : main.label + more;
  const label = track !== 'host' && busy < 100 ? `${short}, busy ${busy}% of the time` : short;
  const count = group.reduce((sum, bar) => sum + bar.count, 0);
  return {
    ...group[0],
    kind: main.kind,
    label,
    short,
    endNs,
    queuedNs: undefined,
    blocks: group.every(({ blocks }) => blocks?.count === group[0].blocks?.count)
      ? group[0].blocks
      : undefined,
    glyph: undefined,
    count,
    busy: track === 'host' ? undefined : Math.min(1, busy / 100),
  };
}

/** Puts each group with the one before it on its track, where `joins` says so and no long gap lies between. */
function gather(
  groups: readonly Bar[][],
  gapNs: number,
  joins: (earlier: Bar[], next: Bar[]) => boolean,
): Bar[][] {
  const gathered: Bar[][] = [];
  const open = new Map<string, Bar[]>();
  for (const next of groups) {
    const { track, thread, stream, kind, startNs } = next[0];
    const key = `${track} ${stream ?? thread}`;
    const earlier = open.get(key);
    const near = earlier && startNs - earlier[earlier.length - 1].endNs < gapNs;
    if (near && kind !== 'setup' && earlier[0].kind !== 'setup' && joins(earlier, next)) {
      for (const bar of next) earlier.push(bar);
    } else {
      gathered.push([...next]);
      open.set(key, gathered[gathered.length - 1]);
    }
  }
  return gathered;
}

export function thin({ bars, folds }: Pick<TimelineScene, 'bars' | 'folds'>, [from, to]: Period): Bar[] {
  const inside = bars.filter(({ startNs, endNs }) => endNs >= from && startNs <= to);
  if (inside.length <= MOST_BARS) return inside;
  const foldedNs = folds.reduce(
    (sum, [start, end]) => sum + Math.max(0, Math.min(end, to) - Math.max(start, from)),
    0,
  );
  const longestNs = (to - from - foldedNs) * MERGED_SHARE;
  const single = inside.map((bar) => [bar]);
  const short = gather(single, longestNs / 8, ([first], [next]) => next.endNs - first.startNs <= longestNs);
  const names = new Map(
    short.map((group) => [group[0], group.length > 1 ? sharesOf(group)[0].label : undefined]),
  );
  const repeats = ([first]: Bar[], [next]: Bar[]) =>
    names.get(first) !== undefined && names.get(first) === names.get(next);
  return gather(short, longestNs / 8, repeats).map(mergeGroup);
}
