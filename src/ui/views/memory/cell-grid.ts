import type { BufferScene } from '../../../engine/scene/types';
import { rectanglePath, type Box, type Point } from '../parts/geometry';

/** How a buffer's cells are set out, from an origin at its top left. */
export interface CellGrid {
  readonly cells: number;
  readonly columns: number;
  readonly rows: number;
  readonly pitchX: number;
  readonly pitchY: number;
  /** Extra room after every eighth column, to count by. */
  readonly groupGap: number;
  /** What there is room to write on each cell. */
  readonly detail: 'none' | 'value' | 'index';
  readonly width: number;
  readonly height: number;
}

const GROUP = 8;
const WIDEST_CELL = 64;
const VALUE_CELL = { width: 25, height: 16, tallest: 26 };
const INDEX_HEIGHT = 15;

function gridWith(buffer: BufferScene, columns: number, width: number, height: number): CellGrid {
  const cells = buffer.written.length;
  const rows = Math.ceil(cells / columns);
  const roomX = Math.min(WIDEST_CELL, width / columns);
  const roomY = height / rows;
  if (buffer.values && roomX >= VALUE_CELL.width && roomY >= VALUE_CELL.height) {
    const indexed = cells > 1 && !buffer.columns && roomY >= VALUE_CELL.height + 6 + INDEX_HEIGHT;
    const pitchY = Math.min(roomY, VALUE_CELL.tallest + (indexed ? INDEX_HEIGHT : 0));
    const size = { width: roomX * columns, height: pitchY * rows };
    return {
      cells,
      columns,
      rows,
      pitchX: roomX,
      pitchY,
      groupGap: 0,
      detail: indexed ? 'index' : 'value',
      ...size,
    };
  }
  const gaps = Math.ceil(columns / GROUP) - 1;
  const groupGap = !buffer.columns && roomX >= 6 ? 2 : 0;
  const fullX = Math.min(WIDEST_CELL, (width - gaps * groupGap) / columns);
  const pitchX = buffer.columns ? Math.min(fullX, roomY * 1.6) : fullX;
  const pitchY = Math.min(roomY, buffer.columns ? pitchX * 1.1 : Math.max(pitchX * 1.35, 12), 18);
  const size = { width: pitchX * columns + gaps * groupGap, height: pitchY * rows };
  return { cells, columns, rows, pitchX, pitchY, groupGap, detail: 'none', ...size };
}

/** Higher is easier to read. Values beat size, and a row of one warp's width beats a squarer cell. */
export function legibility({ pitchX, pitchY, detail, columns, rows }: CellGrid): number {
  if (detail === 'none') return Math.min(pitchX, pitchY * 1.2, 12) * (columns === 32 ? 2 : 1);
  return 26 + Math.min(pitchX, 44) / 3 + Math.min(pitchY, 40) / 8 + columns / 16 + (rows === 1 ? 3 : 0);
}

export function chooseGrid(buffer: BufferScene, width: number, height: number): CellGrid {
  const cells = buffer.written.length;
  const powers = [4, 8, 16, 32, 64, 128, 256].filter((columns) => columns < cells);
  const choices = buffer.columns ? [buffer.columns] : cells <= 32 ? [...powers, cells] : powers;
  const grids = choices.map((columns) => gridWith(buffer, columns, width, height));
  return grids.reduce((best, grid) => (legibility(grid) > legibility(best) ? grid : best));
}

function slotOf(grid: CellGrid, cell: number): Box {
  const column = cell % grid.columns;
  const x = column * grid.pitchX + Math.floor(column / GROUP) * grid.groupGap;
  return { x, y: Math.floor(cell / grid.columns) * grid.pitchY, width: grid.pitchX, height: grid.pitchY };
}

export function cellBox(grid: CellGrid, cell: number): Box {
  const slot = slotOf(grid, cell);
  const pitch = Math.min(slot.width, slot.height);
  const gap = pitch >= 14 ? 2 : pitch >= 3 ? 1 : 0;
  const top = grid.detail === 'index' ? INDEX_HEIGHT : 0;
  return { x: slot.x, y: slot.y + top, width: slot.width - gap, height: slot.height - top - gap };
}

export function cellAt(grid: CellGrid, { x, y }: Point): number | undefined {
  const groupWidth = GROUP * grid.pitchX + grid.groupGap;
  const within = Math.min(GROUP - 1, Math.floor((x % groupWidth) / grid.pitchX));
  const column = Math.floor(x / groupWidth) * GROUP + within;
  const cell = Math.floor(y / grid.pitchY) * grid.columns + column;
  return x >= 0 && y >= 0 && column < grid.columns && cell < grid.cells ? cell : undefined;
}

/** One path for all the cells in a state, so that thousands of them cost one element. Tiny cells run together. */
export function cellsPath(grid: CellGrid, written: Uint8Array, state: number, joined: boolean): string {
  let path = '';
  for (let cell = 0; cell < grid.cells; cell++) {
    if (written[cell] !== state) continue;
    const first = joined ? slotOf(grid, cell) : cellBox(grid, cell);
    while (joined && (cell + 1) % grid.columns !== 0 && written[cell + 1] === state) cell++;
    path += rectanglePath({ ...first, width: slotOf(grid, cell).x - first.x + first.width });
  }
  return path;
}
