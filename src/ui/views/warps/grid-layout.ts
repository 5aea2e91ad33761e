import type { BlockState, GridScene } from '../../../engine/scene/types';
import { clamp, volume, type Box, type Point } from '../parts/geometry';

export interface GridLayout {
  /** One for each block, in linear order. Empty where the grid is drawn as one bar. */
  readonly blocks: readonly Box[];
  /** How many blocks on is the one drawn below. */
  readonly rowLength: number;
  readonly numbered: boolean;
  /** Whether each block has room to name its SM: beside its number, or below it. */
  readonly sm: 'inside' | 'below' | 'none';
  /** Where the name of each layer of a three-dimensional grid goes. */
  readonly layers: readonly Box[];
  readonly height: number;
}

const MOST_DOTS = 4096;
const BAR_HEIGHT = 22;
const TALLEST = 64;
const MOST_NUMBERED_ROWS = 6;
const CAPTION = 15;
const NUMBERED_HEIGHT = 16;

const numberedWidth = (count: number) => (count > 100 ? 33 : 26);

export function blockCount({ shape }: Pick<GridScene, 'shape'>): number {
  return volume(shape);
}

export function stateOfBlock({ resident, counts }: GridScene, block: number): BlockState {
  if (resident.includes(block)) return 'resident';
  return block < counts.done + counts.resident ? 'done' : 'waiting';
}

function lineLength(count: number, width: number): number {
  const numberable = Math.floor(width / (numberedWidth(count) + 1));
  if (count <= numberable) return count;
  const eights = Math.max(8, numberable - (numberable % 8));
  if (count <= eights * 4) return eights;
  return Math.min(
    2 ** Math.ceil(Math.log2(Math.sqrt((count * width) / TALLEST))),
    2 ** Math.floor(Math.log2(width / 2)),
  );
}

/**
 * A grid of more dimensions keeps its shape, with its layers side by side. A line of blocks wraps.
 * Only blocks that are `listed` can be numbered.
 */
export function layoutGrid(grid: Pick<GridScene, 'shape'>, box: Box, listed = true): GridLayout {
  const [nx, ny, nz] = grid.shape;
  const count = blockCount(grid);
  if (count > MOST_DOTS)
    return {
      blocks: [],
      rowLength: Math.ceil(count / 100),
      numbered: false,
      sm: 'none',
      layers: [],
      height: BAR_HEIGHT,
    };
  const shaped = ny * nz > 1 && ny <= TALLEST && (nx + 1) * nz <= box.width / 3;
  const columns = shaped ? nx * nz : lineLength(count, box.width);
  const rows = shaped ? ny : Math.ceil(count / columns);
  const layerGap = shaped && nz > 1 ? Math.min(16, box.width / nz / 4) : 0;
  const roomX = (box.width - layerGap * (nz - 1)) / columns;
  const numberable = listed && rows <= MOST_NUMBERED_ROWS && roomX >= numberedWidth(count);
  const pitchY = clamp(
    TALLEST / rows,
    numberable ? NUMBERED_HEIGHT + 1 : 0,
    numberable ? BAR_HEIGHT + 3 : Math.max(roomX, 8),
  );
  const pitchX = Math.min(roomX, numberable ? 112 : shaped ? Math.max(12, pitchY * 5) : roomX);
  const gapAt = (pitch: number) => (numberable ? 3 : pitch > 5 ? 2 : pitch > 1.9 ? 1 : 0);
  const sm = !numberable ? 'none' : pitchX >= 80 ? 'inside' : rows === 1 && layerGap === 0 ? 'below' : 'none';
  const blocks = Array.from({ length: count }, (_, index) => {
    const layer = shaped ? Math.floor(index / (nx * ny)) : 0;
    const column = shaped ? layer * nx + (index % nx) : index % columns;
    const row = shaped ? Math.floor(index / nx) % ny : Math.floor(index / columns);
    const x = box.x + column * pitchX + layer * layerGap;
    return { x, y: box.y + row * pitchY, width: pitchX - gapAt(pitchX), height: pitchY - gapAt(pitchY) };
  });
  const layers = Array.from({ length: layerGap > 0 ? nz : 0 }, (_, layer) => ({
    x: blocks[layer * nx * ny].x,
    y: box.y + rows * pitchY,
    width: nx * pitchX,
    height: CAPTION,
  }));
  const height = rows * pitchY + (sm === 'below' || layerGap > 0 ? CAPTION : 0);
  return { blocks, rowLength: shaped ? nx : columns, numbered: numberable, sm, layers, height };
}

export function nearestBlock(blocks: readonly Box[], { x, y }: Point): number {
  const distance = (box: Box) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
  return blocks.reduce((best, box, index) => (distance(box) < distance(blocks[best]) ? index : best), 0);
}
