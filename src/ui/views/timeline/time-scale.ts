import { scaleLinear } from 'd3-scale';
import type { Period, TimelineScene } from '../../../engine/scene/types';

export type { Period };

/** The shares of the unzoomed width that the first fold, and all later ones together, are given. */
const FIRST_FOLD = 0.09;
const LATER_FOLDS = 0.06;
const CRAMPED_SHARE = 0.4;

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

type Folded = Pick<TimelineScene, 'totalNs' | 'folds'>;

/** A moment counted without the folds before it, which is what the axis shows. */
export function withoutFolds({ folds }: Folded, ns: number): number {
  return folds.reduce((left, [start, end]) => left - Math.max(0, Math.min(ns, end) - start), ns);
}

function withFolds({ folds }: Folded, ns: number): number {
  return folds.reduce((at, [start, end]) => (at > start ? at + end - start : at), ns);
}

/** Maps the run's time onto 0 to 1, evenly except for the folds. */
export function foldedScale(timeline: Folded) {
  const { folds } = timeline;
  const total = Math.max(timeline.totalNs, (folds.at(-1)?.[1] ?? 0) + 1);
  const shareOfFirst = (count: number) =>
    Math.min(1, count) * FIRST_FOLD + (count > 1 ? (LATER_FOLDS * (count - 1)) / (folds.length - 1) : 0);
  const perNs = (1 - shareOfFirst(folds.length)) / withoutFolds(timeline, total);
  const edges = folds.flatMap(([start], index) =>
    [index, index + 1].map((count) => withoutFolds(timeline, start) * perNs + shareOfFirst(count)),
  );
  return scaleLinear([0, ...folds.flat(), total], [0, ...edges, 1]);
}

/** Whether the playhead is in the GPU's work, and that is too small a part of the whole run to read. */
export function isInCrampedGpuWork(timeline: TimelineScene): boolean {
  const { gpuNs, nowNs } = timeline;
  const folded = foldedScale(timeline);
  return (
    gpuNs !== undefined &&
    nowNs >= gpuNs[0] &&
    nowNs <= gpuNs[1] &&
    folded(gpuNs[1]) - folded(gpuNs[0]) < CRAMPED_SHARE
  );
}

export interface TimeAxis {
  readonly x: (ns: number) => number;
  readonly timeAt: (x: number) => number;
  readonly unit: string;
  readonly ticks: readonly { readonly x: number; readonly label: string }[];
  readonly label: (ns: number) => string;
}

export function timeAxis(
  timeline: Folded,
  period: Period | undefined,
  left: number,
  right: number,
): TimeAxis {
  const folded = foldedScale(timeline);
  const pixels = scaleLinear(period ? period.map(folded) : [0, 1], [left, right]);
  const x = (ns: number) => pixels(folded(ns));
  const timeAt = (position: number) => folded.invert(pixels.invert(position));
  const [from, to] = [left, right].map((edge) => withoutFolds(timeline, timeAt(edge)));
  const unit = unitFor(to / 2);
  const shown = scaleLinear([from / unit.ns, to / unit.ns], [0, 1]);
  const count = Math.min(Math.max(1, to - from), Math.max(4, (right - left) / 110));
  const format = shown.tickFormat(count);
  return {
    x,
    timeAt,
    unit: unit.name,
    ticks: shown
      .ticks(count)
      .map((tick) => ({ x: x(withFolds(timeline, tick * unit.ns)), label: format(tick) })),
    label: (ns) => formatTime(withoutFolds(timeline, ns)),
  };
}
