import type { BufferScene } from '../../../engine/scene/types';
import { clamp, type Box, type Point } from '../parts/geometry';
import { codeWidth } from '../parts/text';

/** How a buffer's cells are set out, from an origin at its top left. */
export interface CellGrid {
  readonly cells: number;
  readonly columns: number;
  readonly rows: number;
  readonly pitchX: number;
  readonly pitchY: number;
  /** There is a gap after every so many columns: a struct's members, or eight cells to count by. */
  readonly group: number;
  readonly groupGap: number;
  /** What there is room to write on each cell. */
  readonly detail: 'none' | 'value' | 'index';
  readonly width: number;
  readonly height: number;
}

/** The largest cell, in the map and in an open buffer. */
export const CELL_LIMITS = {
  map: { width: 64, valued: 26, plain: 18 },
  open: { width: 96, valued: 44, plain: 36 },
};
type Limits = typeof CELL_LIMITS.map;

const GROUP = 8;
const LEAST_WARP_ROW = 4;
const STRUCT_GAP = 6;
const VALUE_HEIGHT = 16;
const INDEX_HEIGHT = 15;
/** Cells that fit this many characters get labels, even if some must be rounded. It never depends on the values. */
const LEAST_LABEL = codeWidth('000') + 3.4;

function gridWith(
  buffer: BufferScene,
  columns: number,
  width: number,
  height: number,
  limits: Limits,
): CellGrid {
  const { members, values, shape } = buffer;
  const cells = buffer.written.length;
  const rows = Math.ceil(cells / columns);
  const group = members?.length ?? GROUP;
  const gaps = Math.ceil(columns / group) - 1;
  const roomY = height / rows;
  const finish = (pitchX: number, pitchY: number, groupGap: number, detail: CellGrid['detail']): CellGrid => {
    const size = { width: pitchX * columns + gaps * groupGap, height: pitchY * rows };
    return { cells, columns, rows, pitchX, pitchY, group, groupGap, detail, ...size };
  };
  const roomX = (groupGap: number) =>
    Math.min(limits.width * (cells <= 2 ? 2 : members ? 1.5 : 1), (width - gaps * groupGap) / columns);

  if (shape === 'image') {
    const side = Math.min(roomX(0), roomY);
    return finish(side, side, 0, 'none');
  }
  const structGap = members ? STRUCT_GAP : 0;
  if (values && roomX(structGap) >= LEAST_LABEL && roomY >= VALUE_HEIGHT) {
    const indexed = cells > 1 && !buffer.columns && roomY >= VALUE_HEIGHT + 4 + INDEX_HEIGHT;
    const pitchY = Math.min(roomY, limits.valued + (indexed ? INDEX_HEIGHT : 0));
    return finish(roomX(structGap), pitchY, structGap, indexed ? 'index' : 'value');
  }
  const groupGap = values && !buffer.columns && roomX(0) >= 6 ? (members ? 3 : 2) : 0;
  const pitchX = buffer.columns ? Math.min(roomX(0), roomY * (roomY < 4 ? 1 : 1.6)) : roomX(groupGap);
  const tallest = buffer.columns
    ? pitchX * (rows < columns / 4 ? 2 : 1)
    : Math.max(pitchX * 1.35, values ? clamp(pitchX * 2.5, 12, limits.plain) : 0);
  return finish(pitchX, Math.min(roomY, tallest, limits.plain), groupGap, 'none');
}

/** Higher is easier to read. Values beat size, and a row of one warp's width beats a squarer cell. */
export function legibility(
  { pitchX, pitchY, detail, columns, rows }: CellGrid,
  { members }: BufferScene,
): number {
  if (detail === 'none')
    return Math.min(pitchX, pitchY * 1.2, 12) * (columns === 32 && pitchY >= LEAST_WARP_ROW ? 2 : 1);
  const whole = members?.every((name) => codeWidth(`0.${name}`) <= pitchX);
  const named = detail === 'index' && members ? (whole ? 16 : 4) : 0;
  return (
    26 + Math.min(pitchX, 44) / 3 + Math.min(pitchY, 40) / 8 + columns / 6 + (rows === 1 ? 5 : 0) + named
  );
}

export function chooseGrid(
  buffer: BufferScene,
  width: number,
  height: number,
  limits = CELL_LIMITS.map,
): CellGrid {
  const cells = buffer.written.length;
  const unit = buffer.members?.length ?? 4;
  const powers = Array.from({ length: 9 }, (_, power) => unit * 2 ** power).filter(
    (columns) => columns < cells,
  );
  const choices = buffer.columns ? [buffer.columns] : cells <= 32 ? [...powers, cells] : powers;
  const grids = choices.map((columns) => gridWith(buffer, columns, width, height, limits));
  return grids.reduce((best, grid) => (legibility(grid, buffer) > legibility(best, buffer) ? grid : best));
}

/** All the cells in one row, as they lie in memory. */
export function flatGrid({ written: { length } }: BufferScene, width: number, height: number): CellGrid {
  const pitchX = width / length;
  const detail = pitchX >= LEAST_LABEL ? 'value' : 'none';
  return {
    cells: length,
    columns: length,
    rows: 1,
    pitchX,
    pitchY: height,
    group: GROUP,
    groupGap: 0,
    detail,
    width,
    height,
  };
}

/** Too small for each cell to have an outline and a slash of its own. */
export function isFine({ pitchX, pitchY }: CellGrid): boolean {
  return Math.min(pitchX, pitchY) < 5.5;
}

export function cellBox({ columns, pitchX, pitchY, group, groupGap, detail }: CellGrid, cell: number): Box {
  const column = cell % columns;
  const pitch = Math.min(pitchX, pitchY);
  const gap = pitch >= 14 ? 2 : pitch >= 3 ? 1 : 0;
  const top = detail === 'index' ? INDEX_HEIGHT : 0;
  return {
    x: column * pitchX + Math.floor(column / group) * groupGap,
    y: Math.floor(cell / columns) * pitchY + top,
    width: pitchX - gap,
    height: pitchY - top - gap,
  };
}

export function cellAt(
  { cells, columns, pitchX, pitchY, group, groupGap }: CellGrid,
  { x, y }: Point,
): number | undefined {
  const groupWidth = group * pitchX + groupGap;
  const before = Math.floor(x / groupWidth);
  const column = before * group + clamp(Math.floor((x - before * groupWidth) / pitchX), 0, group - 1);
  const cell = Math.floor(y / pitchY) * columns + column;
  return x >= 0 && y >= 0 && column < columns && cell < cells ? cell : undefined;
}
