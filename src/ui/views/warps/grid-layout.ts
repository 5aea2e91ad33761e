import type { GridScene } from '../../../engine/scene/types';
import { clamp, type Box } from '../parts/geometry';

export interface GridLayout {
  /** One for each block, in linear order. Empty where the grid is drawn as one bar. */
  readonly blocks: readonly Box[];
  readonly numbered: boolean;
  /** Whether each block has room to name its SM: beside its number, or below it. */
  readonly sm: 'inside' | 'below' | 'none';
  readonly height: number;
}

const BAR_HEIGHT = 22;
const TALLEST = 64;
const MOST_NUMBERED_ROWS = 6;
const SM_LINE = 18;
const NUMBERED = { width: 26, height: 16 };

/** A grid of more dimensions keeps its shape, with its layers side by side. A line of blocks wraps. */
export function layoutGrid({ shape: [nx, ny, nz], blocks }: GridScene, box: Box): GridLayout {
  if (!blocks) return { blocks: [], numbered: false, sm: 'none', height: BAR_HEIGHT };
  const count = blocks.length;
  const shaped = ny * nz > 1 && ny <= TALLEST / 4 && (nx + 1) * nz <= box.width / 4;
  const lineWidth = count <= 28 ? count : count <= 96 ? 24 : count <= 384 ? 64 : 128;
  const columns = shaped ? nx * nz : lineWidth;
  const rows = shaped ? ny : Math.ceil(count / columns);
  const layerGap = shaped && nz > 1 ? Math.min(16, box.width / nz / 4) : 0;
  const numberable = rows <= MOST_NUMBERED_ROWS && columns * NUMBERED.width <= box.width;
  const pitchY = clamp(TALLEST / rows, numberable ? NUMBERED.height + 1 : 0, BAR_HEIGHT + 3);
  const pitchX = Math.min(
    (box.width - layerGap * (nz - 1)) / columns,
    pitchY >= NUMBERED.height ? 96 : pitchY * 2.5,
  );
  const numbered = pitchX >= NUMBERED.width && pitchY >= NUMBERED.height;
  const gap = numbered ? 3 : pitchY > 5 ? 2 : 1;
  const sm = !numbered ? 'none' : pitchX >= 76 ? 'inside' : rows === 1 ? 'below' : 'none';
  const placed = blocks.map((_, index) => {
    const layer = shaped ? Math.floor(index / (nx * ny)) : 0;
    const column = shaped ? layer * nx + (index % nx) : index % columns;
    const row = shaped ? Math.floor(index / nx) % ny : Math.floor(index / columns);
    const x = box.x + column * pitchX + layer * layerGap;
    return { x, y: box.y + row * pitchY, width: pitchX - gap, height: pitchY - gap };
  });
  return { blocks: placed, numbered, sm, height: rows * pitchY + (sm === 'below' ? SM_LINE - 3 : 0) };
}
