// Which tracks the Timeline view has, and how they share its height.
import type { Bar, TimelineScene, TrackName } from '../../../engine/scene/types';
import { bottom, clamp, type Box } from '../parts/geometry';
import type { Track } from './timeline-layout';

const MOST_STREAMS = 8;
const MOST_THREADS = 4;
export const MOST_SM_ROWS = 4;
const SM_ROW = 15;
const RANGE_ROW = 17;
/** In a tall view, rows grow past their usual most. */
const MOST_STRETCH = 2.6;

/** A row's height and the gap under it, each at its least and at its most. */
interface Row extends Omit<Track, 'box'> {
  readonly role: 'host' | 'queue' | 'engine' | 'sms' | 'stream' | 'brackets' | 'ranges';
  readonly height: readonly [number, number];
  readonly gap: readonly [number, number];
}

const MAIN = { height: [20, 34], gap: [5, 16] } as const;
const MINOR = { height: [16, 20], gap: [4, 6] } as const;
const nothing = () => false;

function capitalised(name: string): string {
  return name[0].toUpperCase() + name.slice(1);
}

export function streamName(stream: number): string {
  return stream === 0 ? 'Default stream' : stream < 0 ? 'Child grids' : `Stream ${stream}`;
}

/** Threads beyond the last row share it. */
function hostRows({ threads }: TimelineScene): Row[] {
  const count = Math.min(threads.length, MOST_THREADS);
  const rowOf = ({ thread }: Bar) => (thread ? Math.min(threads.indexOf(thread) + 1, count) : 0);
  return ['host', ...threads.slice(0, count)].map((thread, index) => ({
    role: 'host',
    name: index === count && threads.length > count ? 'Other threads' : capitalised(thread),
    short: capitalised(thread.replace(/ ?thread/, '')),
    hue: 'host',
    height: index === 0 ? MAIN.height : MINOR.height,
    gap: [5, 8],
    holds: (bar) => bar.track === 'host' && rowOf(bar) === index,
  }));
}

function rowsOf(timeline: TimelineScene, roomy: boolean): Row[] {
  const { tracks, streams, smCount, brackets } = timeline;
  const on = (name: TrackName) => ({ holds: ({ track }: Bar) => track === name });
  const only = (wanted: boolean, row: Row) => (wanted ? [row] : []);
  const listed = streams.length > 1 || tracks.includes('stream') ? streams.slice(0, MOST_STREAMS) : [];
  const ranges = timeline.bars.filter(({ track }) => track === 'range');
  const depths = ranges.map(
    ({ startNs }) => ranges.filter((range) => range.startNs <= startNs && startNs <= range.endNs).length,
  );
  const rangeHeight = clamp(Math.max(...depths), 1, 4) * RANGE_ROW;
  const smHeight = smCount <= MOST_SM_ROWS ? smCount * SM_ROW : 24;
  return [
    ...only(tracks.includes('range'), {
      role: 'ranges',
      name: 'NVTX ranges',
      short: 'NVTX',
      height: [rangeHeight, rangeHeight],
      gap: MINOR.gap,
      ...on('range'),
    }),
    ...hostRows(timeline),
    { role: 'queue', name: 'Launch queue', short: 'Queue', height: [26, 76], gap: [7, 12], holds: nothing },
    ...only(roomy || tracks.includes('copy-in'), {
      role: 'engine',
      name: 'Copy in',
      short: 'In',
      hue: 'global',
      ...MAIN,
      ...on('copy-in'),
    }),
    { role: 'engine', name: 'Kernels', hue: 'device', height: MAIN.height, gap: [5, 6], ...on('kernel') },
    ...only(roomy && tracks.includes('kernel'), {
      role: 'sms',
      name: '',
      height: [smHeight, smHeight + 8],
      gap: MAIN.gap,
      holds: nothing,
    }),
    ...only(tracks.includes('other'), {
      role: 'engine',
      name: 'Other process',
      short: 'Other',
      height: MINOR.height,
      gap: MAIN.gap,
      ...on('other'),
    }),
    ...only(roomy || tracks.includes('copy-out'), {
      role: 'engine',
      name: 'Copy out',
      short: 'Out',
      hue: 'global',
      height: MAIN.height,
      gap: [13, 18],
      ...on('copy-out'),
    }),
    ...listed.map((stream): Row => ({
      role: 'stream',
      name: streamName(stream),
      short: stream === 0 ? 'Default' : stream < 0 ? 'Child' : `S${stream}`,
      stream,
      height: MINOR.height,
      gap: timeline.links.length > 0 ? [8, 12] : MINOR.gap,
      holds: (bar) => bar.stream === stream,
    })),
    ...only(brackets.length > 0, {
      role: 'brackets',
      name: 'Event to event',
      short: 'Events',
      ...MINOR,
      holds: nothing,
    }),
  ];
}

const heightOf = (rows: readonly Row[], end: 0 | 1) =>
  rows.reduce((sum, { height, gap }) => sum + height[end] + gap[end], 0);

/** Fills `box` as nearly as the rows' limits allow, and leaves what is `wanted` of it over, from least to most, if they can spare that. */
export function arrangeTracks(timeline: TimelineScene, box: Box, [wanted, ample]: readonly [number, number]) {
  const full = rowsOf(timeline, true);
  const rows = heightOf(full, 0) + 6 <= box.height ? full : rowsOf(timeline, false);
  const [least, most] = [heightOf(rows, 0), heightOf(rows, 1)];
  const room = box.height - 6 - (box.height - 6 - wanted >= least + 30 ? wanted : 0);
  const stretchIn = (height: number) => (height - least) / (most - least);
  const stretch = Math.max(
    clamp(stretchIn(room), 0, 1),
    Math.min(MOST_STRETCH, stretchIn(box.height - 6 - ample)),
  );
  const sized = ([low, high]: Row['height']) => Math.round(low + (high - low) * stretch);
  let y = box.y + 6;
  const tracks = rows.map((row) => {
    const track = { ...row, box: { ...box, y, height: sized(row.height) } };
    y = bottom(track.box) + sized(row.gap);
    return track;
  });
  const withRole = (role: Row['role']) => tracks.filter((track) => track.role === role);
  const hosts = withRole('host');
  return {
    tracks,
    /** The tracks on which work has its arrow from the queue. */
    engines: withRole('engine'),
    streams: withRole('stream'),
    callerOf: (bar: Bar) => (hosts.find(({ holds }) => holds({ ...bar, track: 'host' })) ?? hosts[0]).box,
    queue: withRole('queue')[0].box,
    sms: withRole('sms').at(0)?.box,
    brackets: withRole('brackets').at(0)?.box,
    area: { ...box, height: y - box.y },
  };
}
