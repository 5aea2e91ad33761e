import type { Bar, Hue, TimelineScene } from '../../../engine/scene/types';
import { bottom, clamp, middleY, right, type Box } from '../parts/geometry';
import { firstFitting } from '../parts/text';
import type { TimeAxis } from './time-scale';

export interface Track {
  readonly name: string;
  /** For where the name does not fit. */
  readonly short?: string;
  readonly hue?: Hue;
  readonly stream?: number;
  readonly box: Box;
  readonly holds: (bar: Bar) => boolean;
}

export interface PlacedBar {
  readonly bar: Bar;
  readonly box: Box;
  readonly label: string;
  /** For GPU work too short to hold its label: where the label goes instead. */
  readonly beside?: { readonly text: string; readonly x: number; readonly side: 'left' | 'right' };
}

const THINNEST = 3;

export const BAR_HUES = {
  work: 'host',
  call: 'host',
  setup: 'host',
  spin: 'host',
  sleep: 'host',
  copy: 'global',
  kernel: 'device',
  event: 'ink',
  other: 'ink',
  range: 'ink',
} as const satisfies Record<Bar['kind'], Hue | 'ink'>;

/** A second process never shares the SMs, so its slices cover the kernel that they hold up. */
export function secondProcessOver(box: Box): Track {
  return { name: '', box, holds: ({ track }) => track === 'other' };
}

/** Where an arrow leaves the call that queued some work: just inside the call's end. */
export function callX({ queuedNs, startNs }: Bar, axis: TimeAxis): number {
  return axis.x(queuedNs ?? startNs) - 6;
}

/** Gives each interval the lowest level that is free, sharing the last where there are too few. */
function levelsOf(intervals: readonly (readonly [number, number])[], most: number): number[] {
  const ends: number[] = [];
  return intervals.map(([start, end]) => {
    const free = ends.findIndex((taken) => taken <= start);
    const level = free >= 0 ? free : Math.min(ends.length, most - 1);
    ends[level] = Math.max(end, ends[level] ?? end);
    return level;
  });
}

/** Bars are cut at the track's ends. Those that run at the same time share its height. */
export function layoutTrack({ bars }: TimelineScene, { box, holds }: Track, axis: TimeAxis): PlacedBar[] {
  const [left, end] = [box.x, right(box)];
  const shown = bars.filter((bar) => holds(bar) && axis.x(bar.endNs) >= left && axis.x(bar.startNs) <= end);
  // An event takes no room of its own.
  const levels = levelsOf(
    shown.map(({ kind, startNs, endNs }) => [
      kind === 'event' ? Infinity : startNs,
      kind === 'event' ? 0 : endNs - 1,
    ]),
    4,
  );
  const height = box.height / (Math.max(0, ...levels) + 1);
  const placed = shown.map((bar, index) => {
    const x = clamp(axis.x(bar.startNs), left, end - THINNEST);
    const width = Math.max(THINNEST, Math.min(end, axis.x(bar.endNs)) - x - 1);
    return {
      bar,
      box: { x, y: box.y + levels[index] * height, width, height: height - (height < box.height ? 1 : 0) },
      label: height >= 15 ? firstFitting([bar.label, bar.short], width - 6) : '',
    };
  });
  return placed.map((each, index) => {
    const { bar, label } = each;
    if (label || bar.track === 'host' || bar.kind === 'event' || bar.kind === 'other' || height < box.height)
      return each;
    const after = (placed.at(index + 1)?.box.x ?? end) - right(each.box);
    // A label goes on the left only if the bar is alone on its track, where it cannot be taken for another's.
    const before = placed.length === 1 ? each.box.x - left - 6 : 0;
    const text = firstFitting([bar.label, bar.short], after - 22);
    if (text) return { ...each, beside: { text, x: right(each.box) + 6, side: 'right' } };
    return {
      ...each,
      beside: { text: firstFitting([bar.label, bar.short], before - 12), x: left + before - 6, side: 'left' },
    };
  });
}

/** What is left of a kernel's bar between the slices of a second process, during which it stands still. */
export function cutAround(placed: PlacedBar, slices: readonly PlacedBar[]): PlacedBar[] {
  const { bar, box } = placed;
  const inside = slices
    .map((slice) => slice.box)
    .filter((slice) => slice.x < right(box) && right(slice) > box.x);
  if (inside.length === 0) return [placed];
  return [box.x, ...inside.map(right)].flatMap((x, index) => {
    const width = (inside.at(index)?.x ?? right(box)) - x;
    return width > 0
      ? [{ bar, box: { ...box, x, width }, label: firstFitting([bar.label, bar.short], width - 6) }]
      : [];
  });
}

export interface QueueArrow {
  readonly bar: Bar;
  /** From the call down to the work. */
  readonly line: string;
  readonly left: number;
  readonly tip: { readonly x: number; readonly y: number };
  /** The level stretch, while the work waits. */
  readonly waiting: string;
}

/** An arrow drops from the call, runs level in `queue` while the work waits, and drops to it. */
export function layoutQueue(
  work: readonly PlacedBar[],
  callerOf: (bar: Bar) => Box,
  queue: Box,
  axis: TimeAxis,
): QueueArrow[] {
  const queued = work
    .flatMap(({ bar, box }) => (bar.queuedNs === undefined ? [] : [{ bar, box, from: callX(bar, axis) }]))
    .sort((a, b) => a.from - b.from);
  const most = Math.floor(queue.height / 6) - 1;
  const levels = levelsOf(
    queued.map(({ from, box }) => [from, box.x + 4]),
    most,
  );
  const pitch = Math.min(9, queue.height / (Math.max(0, ...levels) + 2));
  const lowest = middleY(queue) + (Math.max(0, ...levels) * pitch) / 2;
  return queued.map(({ bar, box, from }, index) => {
    const y = lowest - levels[index] * pitch;
    const host = callerOf(bar);
    const to = box.x + 1.5;
    const start = clamp(from, host.x, to);
    return {
      bar,
      line: `${from < host.x ? `M${start},${y}` : `M${start},${bottom(host)}V${y}`}H${to}V${box.y - 4}`,
      left: start,
      tip: { x: to, y: box.y },
      waiting: to - start > 4 ? `M${start + 1},${y}H${to - 1}` : '',
    };
  });
}

export function zigzag(left: number, end: number, y: number): string {
  const teeth = Math.max(0, Math.floor((end - left) / 4));
  return `M${left},${y}${Array.from({ length: teeth }, (_, tooth) => `L${left + tooth * 4 + 2},${y + (tooth % 2 ? 4 : -4)}`).join('')}`;
}
