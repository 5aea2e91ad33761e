// Where one thread lies among the others.
import type { ThreadCloseUp } from '../../../engine/scene/types';
import { formatCount } from '../../wording';
import {
  bottom,
  clamp,
  columnsOf,
  inset,
  LANES,
  middleX,
  rectanglePath,
  type Box,
  type Point,
} from '../parts/geometry';
import { firstFitting } from '../parts/text';
import { Wires } from './Wires';

type Axis = ThreadCloseUp['axes'][number];

const MOST_BLOCKS = 4;
const LEAST_MARK = 6;

/** A few blocks end to end, with a wire from the formula's result to the one place that is this thread's. */
export function GridLine({
  axis,
  from,
  box,
}: {
  readonly axis: Axis;
  readonly from: Point;
  readonly box: Box;
}) {
  const { gridDim, blockIdx, blockDim, threadIdx } = axis;
  const count = Math.min(gridDim, box.width > 500 ? MOST_BLOCKS : 2);
  const first = clamp(Math.floor(blockIdx / count) * count, 0, gridDim - count);
  const blocks = columnsOf({ ...box, height: 14 }, count, 8);
  const pitch = blocks[0].width / blockDim;
  const own = blocks[blockIdx - first];
  const width = Math.max(LEAST_MARK, pitch - 1);
  const mark = { ...inset(own, 0, -2), x: own.x + (threadIdx + 0.5) * pitch - width / 2 - 0.5, width };
  const cells = (block: Box) =>
    pitch < 3
      ? rectanglePath(block)
      : Array.from({ length: blockDim }, (_, thread) =>
          rectanglePath({ ...block, x: block.x + thread * pitch, width: pitch - 1 }),
        ).join('');
  return (
    <>
      {blocks.map((block, offset) => {
        const index = first + offset;
        const range = `${formatCount(index * blockDim)} to ${formatCount((index + 1) * blockDim - 1)}`;
        return (
          <g key={offset}>
            <path className={index === blockIdx ? 'v-solid' : 'v-resting'} d={cells(block)} />
            <text className={index === blockIdx ? 'v-ink' : undefined} x={block.x} y={bottom(block) + 10}>
              {firstFitting([`block ${formatCount(index)}: ${range}`, range], block.width)}
            </text>
          </g>
        );
      })}
      <Wires wires={[{ lane: 0, from, to: { x: middleX(mark), y: mark.y } }]} chosen={0} />
      <rect className="v-spot" {...mark} rx={2} />
    </>
  );
}

interface PlaneProps {
  readonly columns: number;
  readonly rows: number;
  readonly at: Point;
  /** Whether a cell, counted along the rows, is drawn solid. */
  readonly lit?: (cell: number) => boolean;
  readonly caption: readonly string[];
  readonly box: Box;
}

function Plane({ columns, rows, at, lit, caption, box }: PlaneProps) {
  const pitchX = Math.min(20, box.width / columns);
  const pitchY = Math.min(Math.max(pitchX, 4), (box.height - 16) / rows);
  const [width, height] = [pitchX * columns, pitchY * rows];
  const origin = { x: middleX(box) - width / 2, y: box.y + (box.height - 16 - height) / 2 };
  const gap = Math.min(pitchX, pitchY) >= 3 ? 1 : 0;
  const cellAt = (x: number, y: number) => ({
    x: origin.x + x * pitchX,
    y: origin.y + y * pitchY,
    width: pitchX - gap,
    height: pitchY - gap,
  });
  const cells = (wanted: (cell: number) => boolean) =>
    Array.from({ length: columns * rows }, (_, cell) =>
      wanted(cell) ? rectanglePath(cellAt(cell % columns, Math.floor(cell / columns))) : '',
    ).join('');
  const own = cellAt(at.x, at.y);
  return (
    <>
      <path className="v-resting" d={gap ? cells(() => true) : rectanglePath({ ...origin, width, height })} />
      {lit && <path className="v-solid" d={cells(lit)} />}
      <rect
        className="v-spot"
        {...inset(own, Math.min(0, (own.width - LEAST_MARK) / 2), Math.min(0, (own.height - LEAST_MARK) / 2))}
      />
      <text className="v-middle" x={middleX(box)} y={bottom(box) - 6}>
        {firstFitting(caption, box.width + 8)}
      </text>
    </>
  );
}

/** The block in its grid, and the thread and its warp in that block, in their layers where there are three dimensions. */
export function BlockPlane({
  closeUp: { axes, thread },
  box,
}: {
  readonly closeUp: ThreadCloseUp;
  readonly box: Box;
}) {
  const [x] = axes;
  const y = axes.find(({ axis }) => axis === 'y') ?? { gridDim: 1, blockDim: 1, blockIdx: 0, threadIdx: 0 };
  const layerStart = thread - y.threadIdx * x.blockDim - x.threadIdx;
  const [grid, block] = columnsOf(box, 2, 12);
  return (
    <>
      <Plane
        columns={x.gridDim}
        rows={y.gridDim}
        at={{ x: x.blockIdx, y: y.blockIdx }}
        caption={['block in the grid', 'grid']}
        box={grid}
      />
      <Plane
        columns={x.blockDim}
        rows={y.blockDim}
        at={{ x: x.threadIdx, y: y.threadIdx }}
        lit={(cell) => Math.floor((layerStart + cell) / LANES) === Math.floor(thread / LANES)}
        caption={['its warp in the block', 'block']}
        box={block}
      />
    </>
  );
}
