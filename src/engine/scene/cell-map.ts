// Which bytes of a buffer each drawn cell stands for: a member, an element, or a bin of elements.
import type { Field } from '../../ir/data-type';
import type { Store } from './stores';
import type { Binning } from './types';

export interface CellPlan {
  /** Elements in a row, if the buffer has rows. */
  readonly rowLength?: number;
  /** Leaves out the rest of each row. */
  readonly firstColumns?: number;
  /** Neighbouring elements that make one pixel, and so are never parted. */
  readonly channels: number;
  /** Given to draw a cell for each member of each element. */
  readonly members?: readonly Field[];
  readonly mostCells: number;
  /** Each level shows a sixteenth as much: the part that holds element `around`. */
  readonly zoom: number;
  readonly around: number;
}

const SMALLEST_WINDOW = 16;

const powerAbove = (value: number): number => 2 ** Math.max(0, Math.ceil(Math.log2(value)));

/** The start and length of the tile that holds `position`. Tiles are aligned, so the picture holds still. */
function tile(length: number, divisor: number, position: number): [number, number] {
  const size = Math.max(SMALLEST_WINDOW, powerAbove(length / divisor));
  const start = Math.floor(Math.min(position, length - 1) / size) * size;
  return [start, Math.min(size, length - start)];
}

function binningOf(
  count: number,
  { rowLength, firstColumns, channels, mostCells, zoom, around }: CellPlan,
): Binning {
  if (rowLength === undefined) {
    const [left, width] = tile(count, 16 ** zoom, around);
    return {
      rowLength: count,
      left,
      top: 0,
      width,
      height: 1,
      across: powerAbove(width / mostCells),
      down: 1,
    };
  }
  const [left, width] = firstColumns
    ? [0, firstColumns]
    : tile(rowLength / channels, 4 ** zoom, (around % rowLength) / channels);
  const [top, height] = tile(Math.ceil(count / rowLength), 4 ** zoom, around / rowLength);
  let side = 1;
  while (Math.ceil(width / side) * Math.ceil(height / side) > mostCells) side *= 2;
  return {
    rowLength,
    left: left * channels,
    top,
    width: width * channels,
    height,
    across: side * channels,
    down: side,
  };
}

export class CellMap {
  readonly binning: Binning;
  /** Bins in a row. */
  readonly columns: number;
  readonly cells: number;
  readonly members?: readonly Field[];

  constructor(
    private readonly store: Store,
    plan: CellPlan,
  ) {
    const { rowLength, left, top, width, height, across, down } = (this.binning = binningOf(
      store.count,
      plan,
    ));
    const rows = Math.ceil(height / down);
    const inLastRow = Math.min(width, store.count - (top + (rows - 1) * down) * rowLength - left);
    this.columns = Math.ceil(width / across);
    this.members = across * down === 1 ? plan.members : undefined;
    const bins = (rows - 1) * this.columns + Math.max(0, Math.ceil(inLastRow / across));
    this.cells = bins * (this.members?.length ?? 1);
  }

  /** -1 for a byte outside the part that is shown. Padding goes with the member before it. */
  cellAt(offset: number): number {
    const { elementBytes } = this.store;
    const { rowLength, left, top, width, height, across, down } = this.binning;
    const element = Math.floor(offset / elementBytes);
    const [x, y] = [(element % rowLength) - left, Math.floor(element / rowLength) - top];
    if (x < 0 || x >= width || y < 0 || y >= height) return -1;
    const bin = Math.floor(y / down) * this.columns + Math.floor(x / across);
    if (!this.members) return bin;
    const within = offset - element * elementBytes;
    return (
      bin * this.members.length +
      Math.max(
        0,
        this.members.findLastIndex((it) => it.offset <= within),
      )
    );
  }

  /** Visits each cell that holds some of the bytes of one access. */
  eachCellIn(offset: number, bytes: number, visit: (cell: number) => void): void {
    const { elementBytes, count } = this.store;
    const stride = this.members ? 1 : elementBytes;
    const end = Math.min(offset + bytes, count * elementBytes);
    let previous = -1;
    for (let at = Math.max(0, offset - (offset % stride)); at < end; at += stride) {
      const cell = this.cellAt(at);
      if (cell >= 0 && cell !== previous) visit(cell);
      previous = cell;
    }
  }

  /** The element at a cell's top left. */
  firstElement(cell: number): number {
    const { rowLength, left, top, across, down } = this.binning;
    const bin = Math.floor(cell / (this.members?.length ?? 1));
    return (top + Math.floor(bin / this.columns) * down) * rowLength + left + (bin % this.columns) * across;
  }

  /** Visits each stretch of neighbouring elements that one bin holds. Not for a map of members. */
  eachRun(visit: (cell: number, first: number, length: number) => void): void {
    const { rowLength, left, top, width, height, across, down } = this.binning;
    const { count } = this.store;
    for (let y = 0; y < height; y++) {
      const start = (top + y) * rowLength + left;
      const end = Math.min(start + width, count);
      let cell = Math.floor(y / down) * this.columns;
      for (let first = start; first < end; first += across)
        visit(cell++, first, Math.min(across, end - first));
    }
  }
}
