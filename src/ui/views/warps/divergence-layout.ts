import { scaleBand } from 'd3-scale';
import type { TraceColumn } from '../../../engine/scene/types';
import { clamp, LANES, rectanglePath, right, type Box } from '../parts/geometry';
import { foldRounds, type FoldedColumn } from './fold-rounds';

export interface PlacedColumn {
  readonly column: FoldedColumn;
  readonly box: Box;
  readonly time: 'past' | 'now' | 'future';
  readonly activeLanes: number;
  /** A stripe for each active lane. Where all are, the lines between them, if the column is wide. */
  readonly stripes: string;
  /** The middle of the longest stretch of idle lanes, if a number fits there. */
  readonly countY?: number;
}

export interface PlacedRound {
  readonly label: string;
  readonly left: number;
  readonly right: number;
  readonly current: boolean;
}

const LEAST_PITCH = 19;

function idleMiddle(active: readonly boolean[], box: Box): number | undefined {
  let best = { start: 0, length: 0 };
  let start = 0;
  active.forEach((on, lane) => {
    if (on) start = lane + 1;
    else if (lane + 1 - start > best.length) best = { start, length: lane + 1 - start };
  });
  const laneHeight = box.height / active.length;
  return best.length * laneHeight >= 16 ? box.y + (best.start + best.length / 2) * laneHeight : undefined;
}

/** Lanes run down and statements run right. A long trace turns a page at a time, so that it mostly holds still. */
export function layoutDivergence(whole: readonly TraceColumn[], step: number, box: Box, lanes = LANES) {
  const digits = Math.max(...whole.map(({ line }) => `${line}`.length), 2);
  const capacity = Math.max(1, Math.floor(box.width / (LEAST_PITCH + (digits - 2) * 8)));
  const trace: readonly FoldedColumn[] = whole.length > capacity ? foldRounds(whole, step) : whole;
  const current = trace.findLastIndex((column) => column.step <= step);
  const turn = Math.ceil(capacity * 0.6);
  const page = Math.floor(Math.max(0, current - (capacity - turn) / 2) / turn);
  const first = clamp(page * turn, 0, Math.max(0, trace.length - capacity));
  const shown = trace.slice(first, first + capacity);

  const x = scaleBand(shown.keys(), [box.x, right(box)]).paddingInner(
    Math.min(0.14, (5 * shown.length) / box.width),
  );
  const laneHeight = box.height / lanes;

  const rules = ({ x: left, width }: Box) =>
    width > 40 && laneHeight > 2.5
      ? Array.from(
          { length: lanes - 1 },
          (_, lane) => `M${left},${box.y + (lane + 1) * laneHeight - 0.4}h${width}`,
        ).join('')
      : '';

  const columns = shown.map((column, index): PlacedColumn => {
    const place = { ...box, x: x(index) ?? box.x, width: x.bandwidth() };
    const active = Array.from({ length: lanes }, (_, lane) => ((column.mask >>> lane) & 1) === 1);
    const activeLanes = active.filter(Boolean).length;
    const stripe = (lane: number) =>
      rectanglePath({
        ...place,
        y: box.y + lane * laneHeight,
        height: laneHeight - (laneHeight > 2.5 ? 0.8 : 0),
      });
    return {
      column,
      box: place,
      time: first + index === current ? 'now' : first + index < current ? 'past' : 'future',
      activeLanes,
      stripes:
        activeLanes === lanes ? rules(place) : active.map((on, lane) => (on ? stripe(lane) : '')).join(''),
      countY: idleMiddle(active, place),
    };
  });

  const rounds = columns.flatMap(({ column: { round }, box: start }, index): PlacedRound[] => {
    if (!round) return [];
    const next = columns.findIndex(({ column }, later) => later > index && column.round !== undefined);
    const within = columns.slice(index, next < 0 ? undefined : next);
    const current = within.some(({ time }) => time === 'now');
    return [{ label: round, left: start.x, right: right(within[within.length - 1].box), current }];
  });
  return { columns, rounds };
}
