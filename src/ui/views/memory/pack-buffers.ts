// Sets one region's buffers out in rows and columns.
import type { BufferScene, RegionScene } from '../../../engine/scene/types';
import { clamp, columnsOf, right, type Box, type Point } from '../parts/geometry';
import { chooseGrid, legibility, type CellGrid } from './cell-grid';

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

export const REGION_PADDING = 13;
export const BUFFER_GAP = { x: 26, y: 6 };
export const OPEN_ICON = 15;
export const PAGE_STRIP = 8;
const REGION_HEADER = 32;
const HEADING = 19;
/** The least room for a buffer's cells. A matrix is narrower and taller. */
const SMALLEST = { width: 84, cells: 12 };
const SMALLEST_MATRIX = { width: 48, cells: 40 };

function headerOf(buffers: readonly BufferScene[]): number {
  return HEADING + (buffers.some(({ pages }) => pages) ? PAGE_STRIP : 0);
}

function packInColumns(buffers: readonly BufferScene[], box: Box, count: number): PlacedBuffer[] {
  const header = headerOf(buffers);
  const columns = columnsOf(box, count, BUFFER_GAP.x);
  const rows = Array.from({ length: Math.ceil(buffers.length / count) }, (_, row) =>
    buffers.slice(row * count, (row + 1) * count),
  );
  const room = box.height - rows.length * (header + BUFFER_GAP.y) + BUFFER_GAP.y;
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
    const height = header + heightOf(grids[index]);
    y += height + BUFFER_GAP.y + slack;
    return row.map((buffer, column) => ({
      buffer,
      slot: { ...columns[column], y: top, height },
      origin: { x: columns[column].x, y: top + header },
      grid: grids[index][column],
      row: [box.x, right(box)] as const,
    }));
  });
}

function smallestOf(buffers: readonly BufferScene[]) {
  return buffers.length > 0 && buffers.every(({ columns }) => columns) ? SMALLEST_MATRIX : SMALLEST;
}

function mostColumns(buffers: readonly BufferScene[], width: number): number {
  return clamp(Math.floor((width + BUFFER_GAP.x) / (smallestOf(buffers).width + BUFFER_GAP.x)), 1, 4);
}

function leastRowHeight(buffers: readonly BufferScene[]): number {
  return headerOf(buffers) + smallestOf(buffers).cells + BUFFER_GAP.y;
}

/** Uses the number of columns at which the buffers are easiest to read, preferring fewer. */
function pack(buffers: readonly BufferScene[], box: Box): PlacedBuffer[] {
  if (buffers.length === 0) return [];
  const most = Math.min(buffers.length, mostColumns(buffers, box.width));
  const rowsThatFit = Math.max(1, Math.floor((box.height + BUFFER_GAP.y) / leastRowHeight(buffers)));
  const fewest = Math.min(most, Math.ceil(buffers.length / rowsThatFit));
  const packings = Array.from({ length: most - fewest + 1 }, (_, extra) => {
    const placed = packInColumns(buffers, box, fewest + extra);
    const score =
      placed.reduce((sum, { grid, buffer }) => sum + Math.log(legibility(grid, buffer)), 0) / placed.length;
    return { placed, score: score - extra * 0.3 };
  });
  return packings.reduce((best, next) => (next.score > best.score ? next : best)).placed;
}

/** `reserved` is kept clear on the right and at the bottom, for variables. */
export function placeRegion(region: RegionScene, box: Box, reserved = { width: 0, height: 0 }): PlacedRegion {
  const content = {
    x: box.x + REGION_PADDING,
    y: box.y + REGION_HEADER,
    width: box.width - 2 * REGION_PADDING - reserved.width,
    height: box.height - REGION_HEADER - 8 - reserved.height,
  };
  return { region, box, content, buffers: pack(region.buffers, content) };
}

/** The height below which one of its buffers would not fit. */
export function leastHeight({ buffers }: RegionScene, width: number): number {
  const rows = Math.ceil(buffers.length / mostColumns(buffers, width - 2 * REGION_PADDING));
  return REGION_HEADER + 8 + Math.max(1, rows) * leastRowHeight(buffers);
}
