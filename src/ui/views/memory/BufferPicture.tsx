import { memo } from 'react';
import type { BufferScene, CellMark } from '../../../engine/scene/types';
import { bottom, inset, middleX, middleY, right, type Box } from '../parts/geometry';
import { codeWidth, firstFitting, fitCode, fitValue } from '../parts/text';
import { cellBox, cellsPath, type CellGrid } from './cell-grid';
import type { PlacedBuffer } from './memory-layout';

const WRITTEN_STATES = ['unwritten', 'partly', 'written'];
const SMALLEST_MARK = 3;
const SMALLEST_SELECTION = 6;

interface CellsProps {
  readonly buffer: BufferScene;
  readonly grid: CellGrid;
}

/** Too small for each cell to have an outline and a slash of its own. */
function isFine({ pitchX, pitchY }: CellGrid): boolean {
  return Math.min(pitchX, pitchY) < 5.5;
}

function atLeast(box: Box, size: number): Box {
  return inset(box, Math.min(0, (box.width - size) / 2), Math.min(0, (box.height - size) / 2));
}

function SingleCells({ buffer, grid, values }: CellsProps & { readonly values: readonly string[] }) {
  const touches = new Map(buffer.marks.map(({ cell, touch }) => [cell, touch]));
  const { swept } = buffer;
  for (let cell = swept?.first ?? 0; swept && cell <= Math.min(swept.last, values.length); cell++)
    touches.set(cell, swept.touch);
  const boxes = values.map((_, cell) => cellBox(grid, cell));
  const slashes = boxes.map((box, cell) => {
    const { x, y, width, height } = inset(box, Math.min(box.width, box.height) / 5);
    return buffer.written[cell] === 0 && grid.detail === 'none' && !isFine(grid)
      ? `M${x},${y + height}l${width},${-height}`
      : '';
  });
  return (
    <>
      {boxes.map((box, cell) => {
        const written = buffer.written[cell];
        return (
          <rect
            key={cell}
            className="v-cell"
            data-buffer={buffer.name}
            data-index={cell}
            data-state={touches.get(cell) ?? WRITTEN_STATES[written]}
            data-value={written > 0 ? values[cell] : undefined}
            {...inset(box, Math.min(0.5, box.height / 10))}
            rx={Math.min(2, box.height / 5, box.width / 5)}
          />
        );
      })}
      <path className="v-slashes" d={slashes.join('')} />
      {isFine(grid) && <path className="v-hatched v-inert" d={cellsPath(grid, buffer.written, 0, true)} />}
      {grid.detail !== 'none' &&
        boxes.map((box, cell) => {
          const solid = touches.has(cell) && touches.get(cell) !== 'unused';
          return (
            <g key={cell} className="v-code v-middle v-inert">
              {grid.detail === 'index' && (
                <text x={middleX(box)} y={box.y - 7}>
                  {cell}
                </text>
              )}
              {buffer.written[cell] === 0 ? (
                <rect className="v-hatched" {...inset(box, 1.5)} />
              ) : (
                <text className={solid ? 'v-on-hue' : 'v-ink'} x={middleX(box)} y={middleY(box)}>
                  {fitValue(values[cell], box.width)}
                </text>
              )}
            </g>
          );
        })}
    </>
  );
}

function MassedCells({ buffer, grid }: CellsProps) {
  const joined = Math.min(grid.pitchX, grid.pitchY) < 3;
  const { swept } = buffer;
  const markOf = ({ cell, touch }: CellMark) => (
    <rect key={cell} className="v-cell" data-state={touch} {...atLeast(cellBox(grid, cell), SMALLEST_MARK)} />
  );
  return (
    <>
      <path className="v-hatched" d={cellsPath(grid, buffer.written, 0, true)} />
      <path className="v-mass-partly" d={cellsPath(grid, buffer.written, 1, joined)} />
      <path className="v-mass-written" d={cellsPath(grid, buffer.written, 2, joined)} />
      {swept && (
        <path
          className="v-solid"
          d={cellsPath(
            grid,
            buffer.written.map((_, cell) => Number(cell >= swept.first && cell <= swept.last)),
            1,
            joined,
          )}
        />
      )}
      {buffer.written.includes(0) && (
        <rect className="v-mass-frame" width={grid.width} height={grid.height} />
      )}
      {buffer.marks.map(markOf)}
    </>
  );
}

function Heading({ buffer, slot }: PlacedBuffer) {
  const name = fitCode(buffer.name, slot.width / 1.09);
  const afterName = slot.width - codeWidth(name) * 1.09 - 8;
  const type = codeWidth(buffer.type) <= afterName ? buffer.type : '';
  const notes = [[buffer.place, buffer.note].filter(Boolean).join(' · '), buffer.note, buffer.place];
  return (
    <>
      <text className="v-code" x={slot.x} y={slot.y + 8}>
        <tspan className="v-bold v-hued v-larger">{name}</tspan>
        <tspan dx={8}>{type}</tspan>
      </text>
      <text className="v-end" x={right(slot)} y={slot.y + 8}>
        {firstFitting(notes.filter(Boolean), afterName - codeWidth(type) - 8)}
      </text>
    </>
  );
}

/** One buffer: its heading and its cells. `chosen` is the cell of the selection. */
export const BufferPicture = memo(function BufferPicture({
  placed,
  chosen,
}: {
  readonly placed: PlacedBuffer;
  readonly chosen?: number;
}) {
  const { buffer, grid, origin, slot } = placed;
  const selection = chosen === undefined ? undefined : atLeast(cellBox(grid, chosen), SMALLEST_SELECTION);
  return (
    <g
      className={`hue-${buffer.hue} ${grid.detail !== 'none' ? 'v-valued' : isFine(grid) ? 'v-fine' : ''}`}
      role="img"
      aria-label={[buffer.name, buffer.type, buffer.place, buffer.note].filter(Boolean).join(', ')}
    >
      <Heading {...placed} />
      <rect className="v-target" {...slot} y={origin.y} height={bottom(slot) - origin.y} />
      <g transform={`translate(${origin.x} ${origin.y})`}>
        {buffer.values ? (
          <SingleCells buffer={buffer} grid={grid} values={buffer.values} />
        ) : (
          <MassedCells buffer={buffer} grid={grid} />
        )}
        {selection && (
          <rect className={grid.detail === 'none' ? 'v-spot' : 'v-outline'} {...selection} rx={2} />
        )}
      </g>
    </g>
  );
});
