import { useMemo } from 'react';
import type { BufferScene, PageHome } from '../../../engine/scene/types';
import { bottom, columnsOf, inset, rectanglePath, right, type Box, type Point } from '../parts/geometry';
import { CanvasCells } from './CanvasCells';
import { cellBox, isFine, type CellGrid } from './cell-grid';
import { showsAccesses } from './shades';
import { SingleCells } from './SingleCells';

const SMALLEST_MARK = 3;
const SMALLEST_SELECTION = 6;

function atLeast(box: Box, size: number): Box {
  return inset(box, Math.min(0, (box.width - size) / 2), Math.min(0, (box.height - size) / 2));
}

/** Marks a cell as written by the chosen thread, clear of any label. */
export function cornerPath(box: Box): string {
  const size = Math.min(8, box.width, box.height);
  return `M${right(box)},${bottom(box)}h${-size}l${size},${-size}z`;
}

interface Props {
  readonly buffer: BufferScene;
  readonly grid: CellGrid;
  readonly origin: Point;
  /** The cell of the selection. */
  readonly chosen?: number;
}

/** What lies over the cells: this step's accesses where the cells cannot show them, the trail, and the selection. */
function Overlay({ buffer, grid, chosen, single }: Omit<Props, 'origin'> & { readonly single: boolean }) {
  const { marks, trail, paint } = buffer;
  const boxOf = (cell: number, least = SMALLEST_MARK) => atLeast(cellBox(grid, cell), least);
  const pathOf = (cells: readonly number[], least?: number) =>
    cells.map((cell) => rectanglePath(boxOf(cell, least))).join('');
  const cellsOf = (used: boolean) =>
    marks.filter(({ touch }) => used === (touch !== 'unused')).map(({ cell }) => cell);
  const coloured = showsAccesses(buffer) || paint?.kind === 'image';
  return (
    <g className="v-inert">
      {coloured && <path className="v-touched" d={pathOf(cellsOf(true))} />}
      {!coloured && !single && (
        <>
          <path className="v-hollow" d={isFine(grid) ? '' : pathOf(cellsOf(false))} />
          <path className="v-solid-text" d={pathOf(cellsOf(true))} />
        </>
      )}
      {trail && (
        <g data-trail={buffer.name} data-read={trail.read.length} data-written={trail.written.length}>
          <path className="v-trail" d={pathOf([...trail.read, ...trail.written], SMALLEST_SELECTION)} />
          <path
            className="v-spot"
            d={trail.written.map((cell) => cornerPath(boxOf(cell, SMALLEST_SELECTION))).join('')}
          />
        </g>
      )}
      {chosen !== undefined && (
        <rect
          className={grid.detail === 'none' ? 'v-spot' : 'v-outline'}
          {...boxOf(chosen, SMALLEST_SELECTION)}
          rx={2}
        />
      )}
    </g>
  );
}

/** The same grid as the same object, so that cells which have not changed are left alone. */
function useSteady({
  cells,
  columns,
  rows,
  pitchX,
  pitchY,
  group,
  groupGap,
  detail,
  width,
  height,
}: CellGrid) {
  return useMemo(
    (): CellGrid => ({ cells, columns, rows, pitchX, pitchY, group, groupGap, detail, width, height }),
    [cells, columns, rows, pitchX, pitchY, group, groupGap, detail, width, height],
  );
}

export function BufferPicture({ buffer, origin, chosen, ...props }: Props) {
  const grid = useSteady(props.grid);
  const single = buffer.values !== undefined && buffer.paint?.kind !== 'image';
  return (
    <g className={grid.detail !== 'none' ? 'v-valued' : isFine(grid) ? 'v-fine' : undefined}>
      {!single && <CanvasCells buffer={buffer} grid={grid} origin={origin} />}
      <g transform={`translate(${origin.x} ${origin.y})`}>
        {single && <SingleCells buffer={buffer} grid={grid} />}
        <Overlay buffer={buffer} grid={grid} chosen={chosen} single={single} />
      </g>
    </g>
  );
}

/** A mark for each page: hollow on the host, solid on the GPU, and dashed while nobody has touched it. */
export function PageStrip({ pages, box }: { readonly pages: readonly PageHome[]; readonly box: Box }) {
  return columnsOf(box, pages.length, box.width / pages.length > 6 ? 2 : 0).map((page, index) => (
    <rect
      key={index}
      className="v-page"
      data-home={pages[index]}
      {...page}
      rx={Math.min(2, page.width / 4)}
    />
  ));
}
