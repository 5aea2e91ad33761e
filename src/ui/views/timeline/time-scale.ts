import { scaleLinear } from 'd3-scale';
import type { TimelineScene } from '../../../engine/scene/types';

export type Period = readonly [number, number];

/** The share of the unzoomed width that the folded stretch is given. */
const FOLD_SHARE = 0.085;

const UNITS = [
  { name: 's', ns: 1e9 },
  { name: 'ms', ns: 1e6 },
  { name: 'µs', ns: 1e3 },
  { name: 'ns', ns: 1 },
];

function unitFor(ns: number) {
  return UNITS.find((unit) => ns >= unit.ns) ?? UNITS[3];
}

export function formatTime(ns: number): string {
  const unit = unitFor(ns);
  return `${Number((ns / unit.ns).toPrecision(3))} ${unit.name}`;
}

/** Maps the run's time onto 0 to 1, evenly except for the fold. */
export function foldedScale({ totalNs, fold }: Pick<TimelineScene, 'totalNs' | 'fold'>) {
  const total = Math.max(1, totalNs);
  if (!fold) return scaleLinear([0, total], [0, 1]);
  const end = Math.max(total, fold.endNs + 1);
  const before = (fold.startNs / (end - fold.endNs + fold.startNs)) * (1 - FOLD_SHARE);
  return scaleLinear([0, fold.startNs, fold.endNs, end], [0, before, before + FOLD_SHARE, 1]);
}

export interface TimeAxis {
  readonly x: (ns: number) => number;
  readonly timeAt: (x: number) => number;
  readonly unit: string;
  readonly ticks: readonly { readonly x: number; readonly label: string }[];
  /** A moment in the axis's own terms: after the fold, the time since its end. */
  readonly label: (ns: number) => string;
}

export function timeAxis(
  timeline: TimelineScene,
  period: Period | undefined,
  left: number,
  right: number,
): TimeAxis {
  const folded = foldedScale(timeline);
  const [from, to] = period ?? [0, Math.max(1, timeline.totalNs)];
  const pixels = scaleLinear([folded(from), folded(to)], [left, right]);
  const x = (ns: number) => pixels(folded(ns));
  const { fold } = timeline;
  const stretches = fold
    ? [
        { start: from, end: Math.min(to, fold.startNs), zero: 0, sign: '' },
        { start: Math.max(from, fold.endNs), end: to, zero: fold.endNs, sign: '+' },
      ]
    : [{ start: from, end: to, zero: 0, sign: '' }];
  const wide = stretches.filter(({ start, end }) => x(end) - x(start) > 90);
  const unit = unitFor(Math.max(1, ...wide.map(({ end, zero }) => end - zero)) / 2);
  const ticks = wide.flatMap(({ start, end, zero, sign }) => {
    const scale = scaleLinear([(start - zero) / unit.ns, (end - zero) / unit.ns], [0, 1]);
    const count = Math.max(1, (x(end) - x(start)) / 110);
    const format = scale.tickFormat(count);
    return scale.ticks(count).map((tick) => ({ x: x(zero + tick * unit.ns), label: sign + format(tick) }));
  });
  return {
    x,
    timeAt: (position) => folded.invert(pixels.invert(position)),
    unit: unit.name,
    ticks,
    label: (ns) => (fold && ns >= fold.endNs ? `+${formatTime(ns - fold.endNs)}` : formatTime(ns)),
  };
}
