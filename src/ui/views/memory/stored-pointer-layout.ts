// Routes an arrow from each cell that holds a pointer.
import type { Hue, StoredPointer } from '../../../engine/scene/types';
import { arrowhead, bottom, clamp, middleX, middleY, right, type Box, type Point } from '../parts/geometry';
import { targetBox } from './frame-layout';
import type { PlacedBuffer } from './pack-buffers';

export interface PlacedPointer {
  readonly from: string;
  /** The buffer and the index that it leads to. Absent if they are not drawn. */
  readonly to?: string;
  readonly hue: Hue;
  readonly dot: Point;
  readonly line: string;
  readonly head: string;
  /** Its cell is chosen, or this step touched it. */
  readonly lit: boolean;
}

/** More arrows than this hide the buffers, so then only the lit ones are drawn, and the rest are dots. */
const MOST_ARROWS = 32;

type Route = Pick<PlacedPointer, 'line' | 'head'>;

function curve(dot: Point, drop: number, control: Point, end: Point): string {
  return `M${dot.x},${dot.y}C${dot.x},${dot.y + drop} ${control.x},${control.y} ${end.x},${end.y}`;
}

/** To a row's near end where that is the target. Otherwise to the cell's top, or from below to its foot. */
function route(dot: Point, cell: Box, { origin, grid }: PlacedBuffer, within: boolean): Route {
  const sideways = !within && (cell.x <= origin.x || dot.x > origin.x + grid.width + 40);
  if (sideways) {
    const leftwards = dot.x > origin.x + grid.width + 40;
    const sign = leftwards ? -1 : 1;
    const tip = { x: leftwards ? origin.x + grid.width : origin.x - 1, y: middleY(cell) };
    const reach = leftwards || dot.x < tip.x ? clamp(Math.abs(tip.x - dot.x) / 2, 18, 70) : 30;
    const end = { x: tip.x - sign * 4, y: tip.y };
    return {
      line: curve(dot, 22, { x: end.x - sign * reach, y: end.y }, end),
      head: arrowhead(tip, leftwards ? 'left' : 'right'),
    };
  }
  const below = cell.y > dot.y;
  const tip = { x: middleX(cell) - Math.min(6, cell.width / 4), y: below ? cell.y : bottom(cell) };
  const end = { x: tip.x, y: tip.y + (below ? -4 : 4) };
  const bulge = clamp(Math.hypot(tip.x - dot.x, tip.y - dot.y) / 6, 10, 22);
  return {
    line: curve(dot, bulge, { x: end.x, y: end.y + (below ? -bulge : bulge) }, end),
    head: arrowhead(tip, below ? 'down' : 'up', 5),
  };
}

/** The GPU cannot follow a pointer into the host's own memory, so the arrow ends in a cross at the bus. */
function stopAtBus(dot: Point, bus: Box): Route {
  const end = { x: right(bus) + 7, y: middleY(bus) };
  const line = curve(dot, 30, { x: (dot.x + end.x) / 2, y: end.y }, end);
  return { line: `${line}m-5,-5l10,10m0,-10l-10,10`, head: '' };
}

function place(
  holder: PlacedBuffer,
  { cell, target }: StoredPointer,
  buffers: readonly PlacedBuffer[],
  bus?: Box,
): PlacedPointer {
  const { name, marks, chosen, members } = holder.buffer;
  const box = targetBox(holder, cell);
  const dot = { x: middleX(box), y: bottom(box) };
  const aim =
    (target.cell ?? -1) < 0 ? undefined : buffers.find(({ buffer }) => buffer.key === target.buffer);
  const way =
    target.unreachable && bus
      ? stopAtBus(dot, bus)
      : aim && route(dot, targetBox(aim, target.cell ?? 0), aim, aim === holder);
  return {
    from: `${name} ${cell}`,
    to: aim && `${aim.buffer.name} ${target.index}`,
    hue: target.unreachable ? 'hazard' : target.hue,
    dot,
    ...(way ?? { line: '', head: '' }),
    lit:
      chosen === cell - (cell % (members?.length ?? 1)) ||
      marks.some((mark) => mark.cell === cell && mark.touch !== 'unused'),
  };
}

export function layoutStoredPointers(buffers: readonly PlacedBuffer[], bus?: Box): PlacedPointer[] {
  const placed = buffers.flatMap((holder) =>
    (holder.buffer.pointers ?? []).map((pointer) => place(holder, pointer, buffers, bus)),
  );
  const crowded = placed.filter(({ line }) => line).length > MOST_ARROWS;
  return placed.map((pointer) => (crowded && !pointer.lit ? { ...pointer, line: '', head: '' } : pointer));
}
