// Routes an arrow from each cell that holds a pointer.
import type { Hue, StoredPointer } from '../../../engine/scene/types';
import {
  arrowhead,
  bottom,
  clamp,
  middleX,
  middleY,
  right,
  roundedPath,
  type Box,
  type Point,
} from '../parts/geometry';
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
  /** Its cell is chosen or pointed at, or this step touched it. */
  readonly lit: boolean;
}

/** A cell of one of the buffers, by the buffer's position among them. */
export interface PointedCell {
  readonly position: number;
  readonly cell: number;
}

/** More arrows of a kind than this hide the buffers, so then only the lit ones are drawn, and the rest are dots. */
const MOST_ARROWS = { own: 32, near: 32, far: 2 };
/** How far left of a region's buffers its arrows run. */
const GUTTER = 9;

type Route = Pick<PlacedPointer, 'line' | 'head'>;

/** Within one row: under the cells between, to the target's foot. */
function arc(dot: Point, cell: Box): Route {
  const tip = { x: middleX(cell) - Math.min(6, cell.width / 4), y: bottom(cell) };
  const bulge = clamp(Math.abs(tip.x - dot.x) / 6, 10, 22);
  return {
    line: `M${dot.x},${dot.y}C${dot.x},${dot.y + bulge} ${tip.x},${tip.y + 4 + bulge} ${tip.x},${tip.y + 4}`,
    head: arrowhead(tip, 'up', 5),
  };
}

/** Within a buffer of several rows: along the gaps, to the target's left side. */
function betweenCells(dot: Point, cell: Box): Route {
  const [level, tip] = [dot.y + 2, { x: cell.x, y: middleY(cell) }];
  const line = roundedPath([
    dot,
    { x: dot.x, y: level },
    { x: tip.x - 6, y: level },
    { x: tip.x - 6, y: tip.y },
    tip,
  ]);
  return { line, head: arrowhead(tip, 'right', 4) };
}

/** To the start of the target's row, along the gaps between cells and buffers, so that it crosses no value. */
function byGutter(dot: Point, holder: PlacedBuffer, aim: PlacedBuffer, cell: Box): Route {
  const lastRow = dot.y > holder.origin.y + holder.grid.height - holder.grid.pitchY / 2;
  const level = dot.y + (lastRow ? 5 : 1);
  const trunk = aim.row[0] - GUTTER;
  const tip = { x: aim.origin.x - 1, y: middleY(cell) };
  const gap = aim.slot.y - 2;
  const around = [
    { x: trunk, y: gap },
    { x: tip.x - GUTTER, y: gap },
    { x: tip.x - GUTTER, y: tip.y },
  ];
  const line = roundedPath([
    dot,
    { x: dot.x, y: level },
    { x: trunk, y: level },
    ...(aim.slot.x > aim.row[0] + 1 ? around : [{ x: trunk, y: tip.y }]),
    { x: tip.x - 3, y: tip.y },
  ]);
  return { line, head: arrowhead(tip, 'right', 5) };
}

/** The GPU cannot follow a pointer into the host's own memory, so the arrow ends in a cross at the bus. */
function stopAtBus(dot: Point, bus: Box): Route {
  const end = { x: right(bus) + 7, y: middleY(bus) };
  const line = roundedPath([dot, { x: dot.x, y: dot.y + 5 }, { x: end.x, y: dot.y + 5 }, end]);
  return { line: `${line}m-5,-5l10,10m0,-10l-10,10`, head: '' };
}

export function layoutStoredPointers(
  buffers: readonly PlacedBuffer[],
  bus?: Box,
  pointed?: PointedCell,
): PlacedPointer[] {
  const place = (holder: PlacedBuffer, position: number, { cell, target }: StoredPointer) => {
    const { name, marks, chosen, members } = holder.buffer;
    const box = targetBox(holder, cell);
    const stacked = holder.grid.rows > 1;
    // Between rows, a dot in the middle would touch the values.
    const dot = { x: stacked ? box.x + 4 : middleX(box), y: bottom(box) };
    const aim =
      (target.cell ?? -1) < 0
        ? undefined
        : [holder, ...buffers].find(({ buffer }) => buffer.key === target.buffer);
    const goal = aim && targetBox(aim, target.cell ?? 0);
    const stopped = target.unreachable && bus && stopAtBus(dot, bus);
    const way =
      stopped ||
      (goal &&
        (aim === holder ? (stacked ? betweenCells : arc)(dot, goal) : byGutter(dot, holder, aim, goal)));
    const reach = aim === holder ? 'own' : stopped || aim?.row[0] === holder.row[0] ? 'near' : 'far';
    const pointer: PlacedPointer = {
      from: `${name} ${cell}`,
      to: aim && `${aim.buffer.name} ${target.index}`,
      hue: target.unreachable ? 'hazard' : target.hue,
      dot,
      ...(way ?? { line: '', head: '' }),
      lit:
        (pointed?.position === position && pointed.cell === cell) ||
        chosen === cell - (cell % (members?.length ?? 1)) ||
        marks.some((mark) => mark.cell === cell && mark.touch !== 'unused'),
    };
    return { pointer, reach } as const;
  };
  const placed = buffers.flatMap((holder, position) =>
    (holder.buffer.pointers ?? []).map((pointer) => place(holder, position, pointer)),
  );
  const counts = { own: 0, near: 0, far: 0 };
  for (const { reach } of placed) counts[reach]++;
  return placed.map(({ pointer, reach }) =>
    pointer.lit || counts[reach] <= MOST_ARROWS[reach] ? pointer : { ...pointer, line: '', head: '' },
  );
}
