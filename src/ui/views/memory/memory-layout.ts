import type {
  BufferScene,
  FrameScene,
  MemoryScene,
  RegionScene,
  VariableScene,
} from '../../../engine/scene/types';
import {
  arrowhead,
  bottom,
  clamp,
  columnsOf,
  horizontalWire,
  middleY,
  right,
  spread,
  type Box,
  type Point,
} from '../parts/geometry';
import { cellBox, chooseGrid, legibility, type CellGrid } from './cell-grid';

export interface PlacedBuffer {
  readonly buffer: BufferScene;
  /** Its heading and its cells. */
  readonly slot: Box;
  readonly origin: Point;
  readonly grid: CellGrid;
  /** The left and right edges of the row of buffers that it is in. */
  readonly row: readonly [number, number];
}

export interface PlacedRegion {
  readonly region: RegionScene;
  readonly box: Box;
  /** Where its buffers go. */
  readonly content: Box;
  readonly buffers: readonly PlacedBuffer[];
}

export interface PlacedVariable {
  readonly variable: VariableScene;
  readonly box: Box;
  /** A `detour` goes around other buffers, and is drawn lighter. */
  readonly arrow?: {
    readonly dot: Point;
    readonly line: string;
    readonly head: string;
    readonly detour: boolean;
  };
}

export interface PlacedFrame {
  readonly variables: readonly PlacedVariable[];
  readonly omitted: number;
  readonly column: Box;
}

export interface MemoryLayout {
  readonly regions: readonly PlacedRegion[];
  readonly bus: Box;
  readonly stack?: PlacedFrame;
  readonly thread?: { readonly box: Box; readonly frame?: PlacedFrame };
}

export const REGION_PADDING = 13;
const REGION_HEADER = 32;
const BUFFER_HEADER = 19;
const BUFFER_GAP = { x: 26, y: 6 };
const SMALLEST_SLOT = { width: 84, height: BUFFER_HEADER + 12 };
const PILL = { width: 96, height: 20, pitch: 24 };
const BUS = { width: 70, height: 24 };
const GAP = 8;
const MOST_RESERVED = 2;

function packInColumns(buffers: readonly BufferScene[], box: Box, count: number): PlacedBuffer[] {
  const columns = columnsOf(box, count, BUFFER_GAP.x);
  const rows = Array.from({ length: Math.ceil(buffers.length / count) }, (_, row) =>
    buffers.slice(row * count, (row + 1) * count),
  );
  const room = box.height - rows.length * (BUFFER_HEADER + BUFFER_GAP.y) + BUFFER_GAP.y;
  const gridsAt = (height: number) =>
    rows.map((row) => row.map((buffer) => chooseGrid(buffer, columns[0].width, Math.max(4, height))));
  const heightOf = (grids: readonly CellGrid[]) => Math.max(...grids.map(({ height }) => height));
  const totalOf = (all: readonly CellGrid[][]) => all.reduce((sum, grids) => sum + heightOf(grids), 0);

  // Rows that need less than an equal share leave more for the others.
  const allowances = [3, 2, 1.5, 1.2].map((share) => gridsAt((share * room) / rows.length));
  const grids = allowances.find((all) => totalOf(all) <= room + 0.01) ?? gridsAt(room / rows.length);
  const slack = clamp((room - totalOf(grids)) / rows.length, 0, 26);
  let y = box.y;
  return rows.flatMap((row, index) => {
    const top = y;
    const height = BUFFER_HEADER + heightOf(grids[index]);
    y += height + BUFFER_GAP.y + slack;
    return row.map((buffer, column) => ({
      buffer,
      slot: { ...columns[column], y: top, height },
      origin: { x: columns[column].x, y: top + BUFFER_HEADER },
      grid: grids[index][column],
      row: [box.x, right(box)] as const,
    }));
  });
}

function mostColumns(width: number): number {
  return clamp(Math.floor((width + BUFFER_GAP.x) / (SMALLEST_SLOT.width + BUFFER_GAP.x)), 1, 4);
}

/** Uses the number of columns at which the buffers are easiest to read, preferring fewer. */
function pack(buffers: readonly BufferScene[], box: Box): PlacedBuffer[] {
  if (buffers.length === 0) return [];
  const most = Math.min(buffers.length, mostColumns(box.width));
  const rowsThatFit = Math.max(
    1,
    Math.floor((box.height + BUFFER_GAP.y) / (SMALLEST_SLOT.height + BUFFER_GAP.y)),
  );
  const fewest = Math.min(most, Math.ceil(buffers.length / rowsThatFit));
  const packings = Array.from({ length: most - fewest + 1 }, (_, extra) => {
    const placed = packInColumns(buffers, box, fewest + extra);
    const score = placed.reduce((sum, { grid }) => sum + Math.log(legibility(grid)), 0) / placed.length;
    return { placed, score: score - extra * 0.2 };
  });
  return packings.reduce((best, next) => (next.score > best.score ? next : best)).placed;
}

function placeRegion(region: RegionScene, box: Box, reservedRight = 0): PlacedRegion {
  const content = {
    x: box.x + REGION_PADDING,
    y: box.y + REGION_HEADER,
    width: box.width - 2 * REGION_PADDING - reservedRight,
    height: box.height - REGION_HEADER - 8,
  };
  return { region, box, content, buffers: pack(region.buffers, content) };
}

function leastHeight({ buffers }: RegionScene, width: number): number {
  const rows = Math.ceil(buffers.length / mostColumns(width - 2 * REGION_PADDING));
  return REGION_HEADER + 8 + Math.max(1, rows) * (SMALLEST_SLOT.height + BUFFER_GAP.y);
}

/** The cell that a pointer points at, in the picture's coordinates. */
function targetBox({ buffer, grid, origin }: PlacedBuffer, index: number): Box {
  const cell = cellBox(grid, clamp(Math.floor(index / buffer.elementsPerCell), 0, grid.cells - 1));
  return { ...cell, x: origin.x + cell.x, y: origin.y + cell.y };
}

/** To the near end of the target's row of cells. A buffer behind others is reached along the gap above them. */
function routeArrow(pill: Box, target: PlacedBuffer, index: number): PlacedVariable['arrow'] {
  const { slot, origin, grid, row } = target;
  const rightwards = origin.x > pill.x;
  const sign = rightwards ? 1 : -1;
  const dot = { x: rightwards ? right(pill) - 9 : pill.x + 9, y: middleY(pill) };
  const tip = { x: rightwards ? origin.x - 1 : origin.x + grid.width, y: middleY(targetBox(target, index)) };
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
      line: `${continued({ x: edge - sign * 8, y: tip.y })}H${tip.x - sign * 4}`,
    };
  const gapY = slot.y - 2;
  const dropX = tip.x - sign * 10;
  const drop = `H${dropX - sign * 4}q${sign * 4},0 ${sign * 4},4V${tip.y - 4}q0,4 ${sign * 4},4H${tip.x - sign * 4}`;
  return { dot, head, detour: true, line: continued({ x: edge - sign * 6, y: gapY }) + drop };
}

/** Pointers sit level with their targets where they can, and the other variables go below them. */
function placeFrame({ variables }: FrameScene, column: Box, buffers: readonly PlacedBuffer[]): PlacedFrame {
  const capacity = Math.floor((column.height + PILL.pitch - PILL.height) / PILL.pitch);
  const aimed = variables.map((variable) => {
    const target = buffers.find(({ buffer }) => buffer.key === variable.target?.buffer);
    const index = variable.target?.index ?? 0;
    return {
      variable,
      target,
      index,
      y: target ? middleY(targetBox(target, index)) - PILL.height / 2 : Infinity,
    };
  });
  const distance = ({ target }: (typeof aimed)[number]) => Math.abs((target?.origin.x ?? 0) - column.x);
  // Of those that aim at one row, the farthest goes on top, so that arrows do not cross.
  const pointers = aimed
    .filter(({ target }) => target)
    .sort((a, b) => Math.round((a.y - b.y) / 8) || distance(b) - distance(a));
  const kept = variables.length > capacity ? capacity - 1 : capacity;
  // Where not all fit, the newest values keep a few places, and so does any that has just changed.
  const values = aimed.filter(({ target }) => !target);
  const places = Math.min(values.length, Math.max(MOST_RESERVED, kept - pointers.length));
  const keptValues = values
    .toSorted((a, b) => Number(a.variable.changed ?? false) - Number(b.variable.changed ?? false))
    .slice(values.length - places);
  const shown = [...pointers.slice(0, kept - places), ...values.filter((each) => keptValues.includes(each))];
  const omitted = variables.length - shown.length;
  const last = bottom(column) - PILL.height - (omitted > 0 ? PILL.pitch : 0);
  const wanted = shown.map(({ target, y }) => (target ? y - PILL.pitch / 2 : column.y));
  const tops = spread(wanted, PILL.pitch, column.y, last);
  const placed = shown.map(({ variable, target, index }, position) => {
    const box = { ...column, y: tops[position], height: PILL.height };
    return { variable, box, arrow: target && routeArrow(box, target, index) };
  });
  return { variables: placed, omitted, column };
}

function divide(memory: MemoryScene, box: Box) {
  const threadWidth = memory.hasKernels ? PILL.width + 20 : 0;
  const deviceUsed = memory.hasKernels || memory.global.buffers.length > 0;
  const hostArrays = memory.host.buffers.length > 0;
  const hostShare = !deviceUsed ? 0.68 : hostArrays || memory.global.buffers.length === 0 ? 0.43 : 0.25;
  const host = { ...box, width: Math.round((box.width - BUS.width) * hostShare) };
  const thread = { ...box, x: right(box) - threadWidth, width: threadWidth };
  const deviceX = right(host) + BUS.width;
  const device = { ...box, x: deviceX, width: thread.x - deviceX - (memory.hasKernels ? GAP : 0) };
  const stackWidth = !hostArrays
    ? Math.min(host.width - 20, 2 * PILL.width)
    : deviceUsed
      ? PILL.width
      : 2 * PILL.width;
  // Two narrow regions fit side by side; a third goes below them.
  const otherRows = [memory.others.slice(0, 2), memory.others.slice(2)].filter((row) => row.length > 0);
  const otherHeights = otherRows.map((row) =>
    Math.max(...row.map((region) => leastHeight(region, (device.width - GAP) / row.length))),
  );
  const deviceHeight = otherHeights.reduce(
    (sum, next) => sum + next + GAP,
    leastHeight(memory.global, device.width),
  );
  const least = Math.max(deviceHeight, leastHeight(memory.host, host.width - stackWidth - BUFFER_GAP.x));
  return { host, thread, device, stackWidth, otherRows, otherHeights, deviceHeight, least };
}

/** The height below which some buffer would not fit. */
export function leastMapHeight(memory: MemoryScene, width: number): number {
  return Math.max(230, divide(memory, { x: 0, y: 0, width, height: 0 }).least);
}

/** The host on the left, then the bus, the device's memories, and one thread's registers. */
export function layoutMemory(memory: MemoryScene, box: Box): MemoryLayout {
  const { host, thread, device, stackWidth, otherRows, otherHeights, deviceHeight } = divide(memory, box);
  const extra = ((box.height - deviceHeight) * 0.45) / Math.max(1, otherRows.length);
  let y = bottom(device);
  const others = otherRows.flatMap((row, index) => {
    const height = otherHeights[index] + extra;
    const boxes = columnsOf({ ...device, y: y - height, height }, row.length, GAP);
    y -= height + GAP;
    return row.map((region, column) => placeRegion(region, boxes[column]));
  });
  const hostRegion = placeRegion(
    memory.host,
    host,
    memory.host.buffers.length > 0 ? stackWidth + BUFFER_GAP.x - 6 : 0,
  );
  const regions = [hostRegion, placeRegion(memory.global, { ...device, height: y - device.y }), ...others];
  const buffers = regions.flatMap((region) => region.buffers);
  const stackColumn = { ...hostRegion.content, x: right(host) - 10 - stackWidth, width: stackWidth };
  const threadColumn = { x: thread.x + 10, y: thread.y + 48, width: PILL.width, height: thread.height - 56 };
  return {
    regions,
    bus: { x: right(host), y: bottom(box) - BUS.height - 14, ...BUS },
    stack: memory.stack && placeFrame(memory.stack, stackColumn, buffers),
    thread: memory.hasKernels
      ? { box: thread, frame: memory.registers && placeFrame(memory.registers, threadColumn, buffers) }
      : undefined,
  };
}
