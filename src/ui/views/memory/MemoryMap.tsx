import { useState, type MouseEvent } from 'react';
import type { BufferScene, CellChoice, Hue, MemoryScene } from '../../../engine/scene/types';
import { middleX, middleY, right, type Box } from '../parts/geometry';
import { pointerAt, type Selecting } from '../parts/interaction';
import { Tag } from '../parts/Tag';
import { firstFitting, fitWords, wordsWidth } from '../parts/text';
import { BufferPicture } from './BufferPicture';
import { Bus, Crossing } from './Bus';
import { cellAt, cellBox } from './cell-grid';
import { FramePicture } from './FramePicture';
import { REGION_PADDING, type MemoryLayout, type PlacedBuffer, type PlacedRegion } from './memory-layout';

function whenEmpty({ ended, stack, hasKernels }: MemoryScene, hue: Hue): string[] {
  if (hue !== 'host') {
    if (ended && hasKernels) return ['Nothing is left allocated here.'];
    return ['Nothing is allocated here.', 'cudaMalloc reserves device memory.'];
  }
  if (stack?.variables.length) return [];
  return ended
    ? ['The program has ended,', 'and its variables are gone.']
    : ['Variables and arrays', 'appear as they are made.'];
}

function RegionFrame({
  region,
  box,
  content,
  whenEmpty: lines,
}: PlacedRegion & { readonly whenEmpty: readonly string[] }) {
  const room = box.width - 2 * REGION_PADDING;
  const title = fitWords(region.title, room / 1.17);
  return (
    <g className={`hue-${region.hue}`}>
      <rect className="v-region" {...box} rx={10} />
      <text className="v-heading v-hued" x={box.x + REGION_PADDING} y={box.y + 18}>
        {title}
      </text>
      <text className="v-end" x={right(box) - REGION_PADDING} y={box.y + 18}>
        {firstFitting([region.note], room - wordsWidth(title) * 1.17 - 8)}
      </text>
      {region.buffers.length === 0 &&
        lines.map((text, line) => (
          <text key={line} className="v-middle" x={middleX(content)} y={middleY(content) - 18 + line * 18}>
            {firstFitting([text], content.width)}
          </text>
        ))}
    </g>
  );
}

function ThreadFrame({ box, title }: { readonly box: Box; readonly title?: string }) {
  return (
    <>
      <rect className="v-region" {...box} rx={10} />
      <text className="v-heading v-hued" x={box.x + 10} y={box.y + 18}>
        Registers
      </text>
      {title ? (
        <text x={box.x + 10} y={box.y + 35}>
          {title}
        </text>
      ) : (
        ['No thread', 'is running.'].map((text, line) => (
          <text key={line} className="v-middle" x={middleX(box)} y={middleY(box) - 6 + line * 18}>
            {text}
          </text>
        ))
      )}
    </>
  );
}

function describeCell(buffer: BufferScene, cell: number, probed: MemoryScene['probed']): string {
  const index = cell * buffer.elementsPerCell;
  const answer = probed?.buffer === buffer.key && probed.index === index ? probed.value : undefined;
  const value = buffer.values?.[cell] ?? answer;
  const state = ['never written', 'partly written', 'written'][buffer.written[cell]];
  if (buffer.elementsPerCell > 1) {
    const last = Math.min(buffer.elements, index + buffer.elementsPerCell) - 1;
    return `${buffer.name}[${index}…${last}] ${state}${value ? `, first = ${value}` : ''}`;
  }
  const name = buffer.elements === 1 ? buffer.name : `${buffer.name}[${index}]`;
  const place = buffer.columns
    ? ` (row ${Math.floor(index / buffer.columns)}, column ${index % buffer.columns})`
    : '';
  return buffer.written[cell] > 0 && value ? `${name} = ${value}${place}` : `${name} ${state}${place}`;
}

interface Props extends Selecting {
  readonly memory: MemoryScene;
  readonly layout: MemoryLayout;
  readonly step: number;
  readonly width: number;
  /** The chosen lane of the warp that stepped. */
  readonly lane?: number;
}

/** Every memory space with its buffers, the variables that point into them, and the bus. */
export function MemoryMap({ memory, layout, step, width, lane, selection, onSelect }: Props) {
  const [hover, setHover] = useState<{ readonly buffer: string; readonly cell: number }>();
  const buffers = layout.regions.flatMap((region) => region.buffers);
  const find = (key?: string) => buffers.find(({ buffer }) => buffer.key === key);
  const choiceOf = ({ key, elementsPerCell }: BufferScene, cell: number): CellChoice => ({
    buffer: key,
    index: cell * elementsPerCell,
  });
  const cellUnder = (event: MouseEvent<SVGElement>, { grid, origin }: PlacedBuffer) => {
    const { x, y } = pointerAt(event);
    return cellAt(grid, { x: x - origin.x, y: y - origin.y });
  };
  const point = (event: MouseEvent<SVGElement>, placed: PlacedBuffer) => {
    const { buffer } = placed;
    const cell = cellUnder(event, placed);
    if (hover?.buffer === buffer.key && hover.cell === cell) return;
    setHover(cell === undefined ? undefined : { buffer: buffer.key, cell });
    if (cell !== undefined && !buffer.values) onSelect({ ...selection, probe: choiceOf(buffer, cell) });
  };
  const pickedIn = ({ key, elementsPerCell, elements }: BufferScene) =>
    selection.cell?.buffer === key && selection.cell.index < elements
      ? Math.floor(selection.cell.index / elementsPerCell)
      : undefined;
  const press = (event: MouseEvent<SVGElement>, placed: PlacedBuffer) => {
    const cell = cellUnder(event, placed);
    if (cell === undefined) return;
    const asker = placed.buffer.marks.find((mark) => mark.cell === cell)?.lanes.at(0);
    if (asker !== undefined) onSelect({ ...selection, lane: asker, cell: undefined });
    else
      onSelect({
        ...selection,
        cell: pickedIn(placed.buffer) === cell ? undefined : choiceOf(placed.buffer, cell),
      });
  };
  const chosenIn = (buffer: BufferScene) =>
    pickedIn(buffer) ?? buffer.marks.find(({ lanes }) => lane !== undefined && lanes.includes(lane))?.cell;

  const { copy } = memory.bus;
  const [from, to, hovered] = [find(copy?.from), find(copy?.to), find(hover?.buffer)];
  const hoveredBox = hover && hovered && cellBox(hovered.grid, hover.cell);
  return (
    <>
      {layout.regions.map((region) => (
        <RegionFrame key={region.region.title} {...region} whenEmpty={whenEmpty(memory, region.region.hue)} />
      ))}
      <Bus
        bus={memory.bus}
        box={layout.bus}
        busy={
          from !== undefined &&
          to !== undefined &&
          from.origin.x < layout.bus.x !== to.origin.x < layout.bus.x
        }
      />
      {buffers.map((placed) => (
        <g
          key={placed.buffer.key}
          className="v-pressable"
          onPointerMove={(event) => point(event, placed)}
          onPointerLeave={() => setHover(undefined)}
          onClick={(event) => press(event, placed)}
        >
          <BufferPicture placed={placed} chosen={chosenIn(placed.buffer)} />
        </g>
      ))}
      {layout.thread && (
        <g className="hue-local" role="group" aria-label="Registers">
          <ThreadFrame box={layout.thread.box} title={memory.registers?.title} />
          {layout.thread.frame && <FramePicture frame={layout.thread.frame} />}
        </g>
      )}
      {layout.stack && (
        <g className="hue-host" role="group" aria-label={`Variables of ${memory.stack?.title}`}>
          <FramePicture frame={layout.stack} />
        </g>
      )}
      {copy && from && to && <Crossing key={step} from={from} to={to} size={copy.size} bus={layout.bus} />}
      {hoveredBox && (
        <Tag
          text={describeCell(hovered.buffer, hover.cell, memory.probed)}
          at={{ x: hovered.origin.x + middleX(hoveredBox), y: hovered.origin.y + middleY(hoveredBox) }}
          clearance={hoveredBox.height / 2 + 5}
          pictureWidth={width}
        />
      )}
    </>
  );
}
