// Sets a function's variables in a column, and routes an arrow from each pointer.
import type { FrameScene, VariableScene } from '../../../engine/scene/types';
import {
  arrowhead,
  bottom,
  clamp,
  horizontalWire,
  middleY,
  right,
  spread,
  type Box,
  type Point,
} from '../parts/geometry';
import { cellBox } from './cell-grid';
import type { PlacedBuffer } from './pack-buffers';

export interface PlacedVariable {
  readonly variable: VariableScene;
  readonly box: Box;
  /** A `detour` goes around other buffers, and is drawn lighter. A `quiet` one shows only under the pointer. */
  readonly arrow?: {
    readonly dot: Point;
    readonly line: string;
    readonly head: string;
    readonly detour: boolean;
    readonly quiet?: boolean;
    /** The height at which it enters its target's region. */
    readonly level?: number;
  };
}

export interface PlacedFrame {
  readonly variables: readonly PlacedVariable[];
  readonly omitted: number;
  readonly column: Box;
}

export const PILL = { width: 96, height: 20, pitch: 24 };
const MOST_RESERVED = 2;
const MOST_DETOURS = 2;

/** The cell that a pointer points at, in the picture's coordinates. */
export function targetBox({ grid, origin }: PlacedBuffer, index: number): Box {
  const cell = cellBox(grid, clamp(index, 0, grid.cells - 1));
  return { ...cell, x: origin.x + cell.x, y: origin.y + cell.y };
}

/** The right edge of the row that holds a cell. The last row may be short. */
function rowEnd(target: PlacedBuffer, index: number): number {
  const { columns } = target.grid;
  return right(targetBox(target, index - (index % columns) + columns - 1)) + 1;
}

/** To the near end of the target's row of cells. A buffer behind others is reached along the gap above them. */
function routeArrow(pill: Box, target: PlacedBuffer, index: number): PlacedVariable['arrow'] {
  const { slot, origin, row } = target;
  const rightwards = origin.x > pill.x;
  const sign = rightwards ? 1 : -1;
  const dot = { x: rightwards ? right(pill) - 9 : pill.x + 9, y: middleY(pill) };
  const tip = { x: rightwards ? origin.x - 1 : rowEnd(target, index), y: middleY(targetBox(target, index)) };
  const start = { x: dot.x + sign * 12, y: dot.y };
  const edge = rightwards ? row[0] : row[1];
  const behind = rightwards ? slot.x > edge + 1 : right(slot) < edge - 1;
  const head = arrowhead(tip, rightwards ? 'right' : 'left');
  const continued = (to: Point) => `M${dot.x},${dot.y}${horizontalWire(start, to).replace('M', 'L')}`;
  if (!behind)
    return {
      dot,
      head,
      detour: false,
      level: tip.y,
      line: `${continued({ x: edge - sign * 8, y: tip.y })}H${tip.x - sign * 4}`,
    };
  // Arrows from the two sides keep to levels of their own.
  const gapY = slot.y - (rightwards ? 2 : 5);
  // Beyond the heading, which may be wider than the cells.
  const dropX = rightwards ? tip.x - 10 : Math.max(tip.x, right(slot) - 2) + 10;
  const drop = `H${dropX - sign * 4}q${sign * 4},0 ${sign * 4},4V${tip.y - 4}q0,4 ${sign * 4},4H${tip.x - sign * 4}`;
  return { dot, head, detour: true, level: gapY, line: continued({ x: edge - sign * 6, y: gapY }) + drop };
}

/** From a register to the bus, along the foot of the device's memories. */
function routeToBus(pill: Box, bus: Box, footY: number) {
  const dot = { x: pill.x + 9, y: middleY(pill) };
  return {
    dot,
    line: `M${dot.x},${dot.y}H${pill.x - 14}V${footY}H${right(bus) + 6}V${middleY(bus)}H${right(bus)}`,
  };
}

/** A thread cannot follow a pointer into the host's own memory, so the arrow ends in a cross at the bus. */
function stopAtBus(pill: Box, bus: Box, footY: number): PlacedVariable['arrow'] {
  const { dot, line } = routeToBus(pill, bus, footY);
  return { dot, line: `${line}m1,-5l10,10m0,-10l-10,10`, head: '', detour: false };
}

/** A buffer straight above a column of variables can have no arrow from it. */
function isInLine(column: Box, { origin, slot }: PlacedBuffer): boolean {
  return origin.x < right(column) && column.x < right(slot);
}

/** A thread's arrows that go around other things are quiet unless the step goes along them. */
function arrowFrom(
  pill: Box,
  variable: VariableScene,
  target: PlacedBuffer | undefined,
  { bus, footY }: Surroundings,
): PlacedVariable['arrow'] {
  const onDevice = pill.x > bus.x;
  if (variable.target?.unreachable) return stopAtBus(pill, bus, footY);
  if (!target || isInLine(pill, target)) return undefined;
  const index = variable.target?.cell ?? 0;
  const quiet = onDevice && target.buffer.marks.length === 0;
  if (onDevice && target.origin.x < bus.x) {
    const { dot, line } = routeToBus(pill, bus, footY);
    const tip = { x: rowEnd(target, index), y: middleY(targetBox(target, index)) };
    const onward = horizontalWire({ x: bus.x, y: middleY(bus) }, { x: tip.x + 4, y: tip.y });
    return { dot, line: line + onward, head: arrowhead(tip, 'left'), detour: true, quiet };
  }
  const arrow = routeArrow(pill, target, index);
  return arrow && { ...arrow, quiet: arrow.detour && quiet };
}

export interface Surroundings {
  readonly buffers: readonly PlacedBuffer[];
  readonly bus: Box;
  /** A level that runs clear under every buffer. */
  readonly footY: number;
}

/** Pointers sit level with their targets. The others go below them, and where that is full, into the gaps. */
function topsOf(wanted: readonly number[], others: number, low: number, high: number): number[] {
  const { pitch } = PILL;
  const tops = spread(wanted, pitch, low, high);
  const free = [...tops, high + pitch].flatMap((end, index) => {
    const start = index > 0 ? tops[index - 1] + pitch : low;
    return Array.from({ length: Math.floor((end - start + 0.01) / pitch) }, (_, at) => start + at * pitch);
  });
  if (free.length < others) return spread([...wanted, ...Array<number>(others).fill(low)], pitch, low, high);
  const below = free.filter((top) => top > (tops.at(-1) ?? -Infinity));
  return [...tops, ...(below.length >= others ? below.slice(0, others) : free.slice(-others))];
}

export function placeFrame(frame: FrameScene, column: Box, surroundings: Surroundings): PlacedFrame {
  const { buffers } = surroundings;
  // With no arrow to draw, `h → h` would only repeat the buffer's heading.
  const variables = frame.variables.filter(
    ({ name, target }) =>
      !buffers.some(
        (each) => each.buffer.key === target?.buffer && each.buffer.name === name && isInLine(column, each),
      ),
  );
  const capacity = Math.floor((column.height + PILL.pitch - PILL.height) / PILL.pitch);
  const aimed = variables.map((variable) => {
    const target = variable.target?.unreachable
      ? undefined
      : buffers.find(({ buffer }) => buffer.key === variable.target?.buffer);
    const index = variable.target?.cell ?? 0;
    return {
      variable,
      target,
      y: target ? middleY(targetBox(target, index)) - PILL.height / 2 : Infinity,
    };
  });
  const distance = ({ target }: (typeof aimed)[number]) => Math.abs((target?.origin.x ?? 0) - column.x);
  const side = ({ target }: (typeof aimed)[number]) => Math.sign((target?.origin.x ?? 0) - column.x);
  // Of those that aim one way at one row, the farthest goes on top, so that arrows do not cross.
  const pointers = aimed
    .filter(({ variable, target }) => target ?? variable.target?.unreachable)
    .sort((a, b) => Math.round((a.y - b.y) / PILL.pitch) || side(b) - side(a) || distance(b) - distance(a));
  const kept = variables.length > capacity ? capacity - 1 : capacity;
  // Where not all fit, the newest values keep a few places, and so does any that has just changed.
  const values = aimed.filter((each) => !pointers.includes(each));
  const places = Math.min(values.length, Math.max(kept > 4 ? MOST_RESERVED : 0, kept - pointers.length));
  const keptValues = values
    .toSorted((a, b) => Number(a.variable.changed ?? false) - Number(b.variable.changed ?? false))
    .slice(values.length - places);
  const shown = [...pointers.slice(0, kept - places), ...values.filter((each) => keptValues.includes(each))];
  const omitted = variables.length - shown.length;
  const last = bottom(column) - PILL.height - (omitted > 0 ? PILL.pitch : 0);
  const wanted = pointers
    .slice(0, kept - places)
    .map(({ target, y }) => (target ? y - PILL.pitch / 2 : column.y));
  const tops = topsOf(wanted, places, column.y, last);
  const placed = shown.map(({ variable, target }, position) => {
    const box = { ...column, y: tops[position], height: PILL.height };
    return { variable, box, arrow: arrowFrom(box, variable, target, surroundings) };
  });
  const few = placed.filter(({ arrow }) => arrow?.detour).length <= MOST_DETOURS;
  const spoken = placed.map((each) => ({ ...each, arrow: each.arrow && { ...each.arrow, quiet: false } }));
  return { variables: few ? spoken : placed, omitted, column };
}
