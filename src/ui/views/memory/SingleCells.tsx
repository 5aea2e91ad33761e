import { memo } from 'react';
import type { BufferScene, CellMark } from '../../../engine/scene/types';
import { inset, middleX, middleY, rectanglePath } from '../parts/geometry';
import { codeWidth, fitCode, fitValue } from '../parts/text';
import { cellBox, isFine, type CellGrid } from './cell-grid';
import { elementOf } from './cell-words';
import { cellLabel, shadeOf, showsAccesses } from './shades';

const WRITTEN_STATES = ['unwritten', 'partly', 'written'];
/** A shade under a label is paler, so that the label keeps its contrast. */
const UNDER_LABEL = 0.55;

function touchesOf({ marks, swept }: BufferScene): Map<number, CellMark['touch']> {
  const touches = new Map(marks.map(({ cell, touch }) => [cell, touch]));
  for (let cell = swept?.first ?? 0; swept && cell <= swept.last; cell++) touches.set(cell, swept.touch);
  return touches;
}

function fillOf(buffer: BufferScene, cell: number, labelled: boolean): string | undefined {
  const shade = shadeOf(buffer, cell);
  if (!shade) return undefined;
  const percent = Math.round(100 * shade.amount * (labelled ? UNDER_LABEL : 1));
  return `color-mix(in srgb, var(--${shade.tone}) ${percent}%, var(--bg))`;
}

/** What goes above a cell: its index, or for a struct's member its name, after the index on the first. */
function captionOf(buffer: BufferScene, cell: number, width: number): string {
  const { members, elements } = buffer;
  const index = `${elementOf(buffer, cell)}`;
  if (!members) return codeWidth(index) <= width + 2 ? index : '';
  const member = `.${members[cell % members.length]}`;
  const full = cell % members.length === 0 && elements > 1 ? index + member : member;
  return [full, member].find((text) => codeWidth(text) <= width + 2) ?? fitCode(member.slice(1), width + 2);
}

/** Where a pointer's target is named after that pointer, or its name is too long, the side that it lies on says more. */
export function labelOf(buffer: BufferScene, cell: number, width: number): string {
  const label = cellLabel(buffer, cell);
  const target = label.startsWith('→') && buffer.pointers?.find((pointer) => pointer.cell === cell)?.target;
  if (!target || target.index !== 0 || target.buffer === buffer.key) return label;
  const telling = label !== `→ ${buffer.name}[${cell}]` && codeWidth(label) <= width;
  return telling ? label : target.hue === 'host' ? '→ CPU' : '→ GPU';
}

interface CellProps {
  readonly grid: CellGrid;
  readonly cell: number;
  readonly name: string;
  readonly index: number;
  readonly state: string;
  readonly value?: string;
  readonly fill?: string;
  readonly label: string;
  readonly caption: string;
}

/** A step changes few cells, and the rest are not drawn again. */
const Cell = memo(function Cell({ grid, cell, name, index, state, value, fill, label, caption }: CellProps) {
  const box = cellBox(grid, cell);
  const solid = !fill && (state === 'read' || state === 'write');
  return (
    <>
      <rect
        className={state === 'read' && value === undefined ? 'v-cell v-cell-bare' : 'v-cell'}
        style={fill ? { fill, stroke: fill } : undefined}
        data-buffer={name}
        data-index={index}
        data-state={state}
        data-value={value}
        {...inset(box, Math.min(0.5, box.height / 10, box.width / 10))}
        rx={Math.min(2, box.height / 5, box.width / 5)}
      />
      {caption && (
        <text x={middleX(box)} y={box.y - 7}>
          {caption}
        </text>
      )}
      {label && (
        <text className={`v-inert ${solid ? 'v-on-hue' : 'v-ink'}`} x={middleX(box)} y={middleY(box)}>
          {fitValue(label, box.width)}
        </text>
      )}
    </>
  );
});

/** A slash on each small cell that was never written, and hatching on larger and on finer ones. */
function Unwritten({ buffer: { written }, grid }: Props) {
  const slashed = grid.detail === 'none' && !isFine(grid) && grid.pitchX < 2.2 * grid.pitchY;
  let path = '';
  for (let cell = written.indexOf(0); cell >= 0; cell = written.indexOf(0, cell + 1)) {
    const box = cellBox(grid, cell);
    const { x, y, width, height } = inset(box, Math.min(box.width, box.height) / 5);
    path += slashed
      ? `M${x},${y + height}l${width},${-height}`
      : rectanglePath(isFine(grid) ? box : inset(box, grid.detail === 'none' ? 0.5 : 1.5));
  }
  return <path className={slashed ? 'v-slashes' : 'v-hatched v-inert'} d={path} />;
}

interface Props {
  readonly buffer: BufferScene;
  readonly grid: CellGrid;
}

/** An SVG mark for each cell, from an origin at the buffer's top left. */
export function SingleCells({ buffer, grid }: Props) {
  const touches = touchesOf(buffer);
  const accesses = showsAccesses(buffer);
  const labelled = grid.detail !== 'none';
  return (
    <g className="v-code v-middle">
      {buffer.values?.map((value, cell) => {
        const touch = touches.get(cell);
        return (
          <Cell
            key={cell}
            grid={grid}
            cell={cell}
            name={buffer.name}
            index={elementOf(buffer, cell)}
            state={touch ?? WRITTEN_STATES[buffer.written[cell]]}
            value={buffer.written[cell] > 0 ? value : undefined}
            fill={touch && !accesses ? undefined : fillOf(buffer, cell, labelled)}
            label={labelled ? labelOf(buffer, cell, grid.pitchX) : ''}
            caption={grid.detail === 'index' ? captionOf(buffer, cell, grid.pitchX - 2) : ''}
          />
        );
      })}
      {!accesses && <Unwritten buffer={buffer} grid={grid} />}
    </g>
  );
}
