import type { BufferScene } from '../../../engine/scene/types';
import { formatCount } from '../../wording';
import { bottom, inset, middleX, middleY, right, type Box } from '../parts/geometry';
import type { Selecting } from '../parts/interaction';
import { codeWidth, firstFitting } from '../parts/text';
import { Buffers } from './Buffers';
import { CELL_LIMITS, cellBox, chooseGrid, flatGrid, type CellGrid } from './cell-grid';
import { elementOf, headingOf } from './cell-words';
import type { PlacedBuffer } from './pack-buffers';

const HEADER = 34;
const RULER = 16;
const FLAT = { height: 20, whole: 62, mostCells: 1024 };

/** Every so many of `count` positions, at a power of two apart, so that their labels have `room` each. */
function ticks(count: number, pitch: number, room: number): number[] {
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(room / pitch)));
  return Array.from({ length: Math.ceil(count / stride) }, (_, index) => index * stride);
}

/** A matrix has its rows and columns numbered, and a flat buffer the first index of each row. */
function Rulers({ buffer, grid, origin }: PlacedBuffer) {
  const { rowLength, across, down } = buffer.binning;
  const rowName = (cell: number) =>
    buffer.columns ? Math.floor(elementOf(buffer, cell) / rowLength) : elementOf(buffer, cell);
  const columnName = (cell: number) => (elementOf(buffer, cell) % rowLength) / (across / down);
  const widest = codeWidth(`${columnName(Math.min(grid.columns, grid.cells) - 1)}`) + 8;
  return (
    <g className="v-code">
      {grid.detail !== 'index' &&
        ticks(grid.rows, grid.pitchY, 15).map((row) => (
          <text
            key={row}
            className="v-end"
            x={origin.x - 8}
            y={origin.y + middleY(cellBox(grid, row * grid.columns))}
          >
            {rowName(row * grid.columns)}
          </text>
        ))}
      {buffer.columns &&
        ticks(grid.columns, grid.pitchX, widest).map((column) => (
          <text
            key={column}
            className={grid.pitchX < 8 ? undefined : 'v-middle'}
            x={origin.x + middleX(cellBox(grid, column))}
            y={origin.y - 9}
          >
            {columnName(column)}
          </text>
        ))}
    </g>
  );
}

function FlatMarks({ buffer, grid, origin }: PlacedBuffer) {
  const columns = buffer.columns ?? grid.cells;
  const rows = ticks(Math.ceil(grid.cells / columns), grid.pitchX * columns, 48);
  const xOf = (row: number) => origin.x + row * columns * grid.pitchX;
  const base = origin.y + grid.height;
  return (
    <>
      <text x={origin.x} y={origin.y - 11}>
        In memory, one row follows another
      </text>
      <path className="v-edge" d={rows.map((row) => `M${xOf(row)},${base}v12`).join('')} />
      {rows.map((row) => (
        <text key={row} x={xOf(row) + 4} y={base + 9}>
          {firstFitting([`row ${row}`], origin.x + grid.width - xOf(row))}
        </text>
      ))}
    </>
  );
}

function isWhole({ binning: { width, height }, elements }: BufferScene): boolean {
  return width * height >= elements;
}

function shownPart(buffer: BufferScene): string {
  const { left, top, width, height } = buffer.binning;
  if (isWhole(buffer) || buffer.scale.startsWith('first')) return '';
  const range = (first: number, length: number) => `${formatCount(first)}…${formatCount(first + length - 1)}`;
  return buffer.columns ? `rows ${range(top, height)}` : range(left, width);
}

interface Props extends Selecting {
  readonly buffer: BufferScene;
  readonly box: Box;
  readonly lane?: number;
  readonly pictureWidth: number;
}

/** One buffer, as large as the view allows. A small matrix is also shown as it lies in memory. */
export function OpenBuffer({ buffer, box, ...rest }: Props) {
  const inner = inset(box, 14, 12);
  const flat =
    buffer.columns &&
    buffer.shape !== 'image' &&
    isWhole(buffer) &&
    buffer.written.length <= FLAT.mostCells &&
    box.height > 220;
  const gutter =
    codeWidth(`${buffer.columns ? Math.ceil(buffer.elements / buffer.binning.rowLength) : buffer.elements}`) +
    10;
  const top = box.y + HEADER + (buffer.columns ? RULER : 0);
  const room = {
    x: inner.x + gutter,
    y: top,
    width: inner.width - gutter,
    height: bottom(inner) - top - (flat ? FLAT.whole : 0),
  };
  const place = (grid: CellGrid, x: number, y: number): PlacedBuffer => ({
    buffer,
    grid,
    origin: { x, y },
    slot: box,
    row: [box.x, right(box)],
  });
  const grid = chooseGrid(buffer, room.width, room.height, CELL_LIMITS.open);
  const main = place(grid, Math.max(room.x, middleX(box) - grid.width / 2), middleY(room) - grid.height / 2);
  const line =
    flat && place(flatGrid(buffer, inner.width, FLAT.height), inner.x, bottom(inner) - FLAT.height - 12);
  const { name, type, remark } = headingOf(
    { ...buffer, note: shownPart(buffer) || buffer.note },
    inner.width - 8,
  );
  return (
    <g className={`hue-${buffer.hue}`} data-open={buffer.name} data-shape={buffer.shape}>
      <rect className="v-region" {...box} rx={10} />
      <text className="v-code" x={inner.x} y={box.y + 18}>
        <tspan className="v-bold v-hued v-larger">{name}</tspan>
        <tspan dx={8}>{type}</tspan>
      </text>
      <text className="v-end" x={right(inner)} y={box.y + 18}>
        {remark}
      </text>
      <Rulers {...main} />
      {line && <FlatMarks {...line} />}
      <Buffers buffers={line ? [main, line] : [main]} headed={false} {...rest} />
    </g>
  );
}
