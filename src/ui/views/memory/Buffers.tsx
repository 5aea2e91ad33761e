import { useState, type MouseEvent, type ReactNode } from 'react';
import type { BufferScene } from '../../../engine/scene/types';
import { middleX, middleY, right, type Box } from '../parts/geometry';
import { asButton, asSlider, pointerAt, withDisplay, type Selecting } from '../parts/interaction';
import { Tag } from '../parts/Tag';
import { BufferPicture, PageStrip } from './BufferPicture';
import { cellAt, cellBox } from './cell-grid';
import { choiceOf, describeBuffer, describeCell, headingOf } from './cell-words';
import { OPEN_ICON, PAGE_STRIP, type PlacedBuffer } from './pack-buffers';
import { layoutStoredPointers, type PointedCell } from './stored-pointer-layout';
import { StoredPointers } from './StoredPointers';

function Heading({ buffer, slot, onOpen }: PlacedBuffer & { readonly onOpen: () => void }) {
  const { name, type, remark } = headingOf(buffer, slot.width - OPEN_ICON);
  const [x, y] = [right(slot), slot.y + 8];
  return (
    <g className="v-pressable v-buffer-heading" {...asButton(`Open ${describeBuffer(buffer)}`, onOpen)}>
      <title>{`${describeBuffer(buffer)}. Click to enlarge it or to change how it is drawn.`}</title>
      <rect className="v-target" {...slot} height={16} />
      <text className="v-code" x={slot.x} y={y}>
        <tspan className="v-bold v-hued v-larger">{name}</tspan>
        <tspan dx={8}>{type}</tspan>
      </text>
      <text className="v-end" x={x - OPEN_ICON} y={y}>
        {remark}
      </text>
      <path className="v-edge" d={`M${x - 9},${y + 4}l8,-8m-4,0h4v4m-4,4h-4v-4`} />
    </g>
  );
}

interface Props extends Selecting {
  readonly buffers: readonly PlacedBuffer[];
  /** The chosen lane of the warp that stepped. */
  readonly lane?: number;
  readonly pictureWidth: number;
  readonly headed: boolean;
  readonly bus?: Box;
  /** Drawn over the buffers, and under the pointer's tag. */
  readonly children?: ReactNode;
}

/** Buffers whose cells can be pointed at, chosen, and walked with the arrow keys. */
export function Buffers({ buffers, lane, pictureWidth, headed, bus, children, selection, onSelect }: Props) {
  const [hover, setHover] = useState<PointedCell>();
  const cellUnder = (event: MouseEvent<SVGElement>, { grid, origin }: PlacedBuffer) => {
    const { x, y } = pointerAt(event);
    return cellAt(grid, { x: x - origin.x, y: y - origin.y });
  };
  const point = (event: MouseEvent<SVGElement>, position: number) => {
    const { buffer } = buffers[position];
    const cell = cellUnder(event, buffers[position]);
    if (hover?.position === position && hover.cell === cell) return;
    setHover(cell === undefined ? undefined : { position, cell });
    if (cell !== undefined && !buffer.values && buffer.elementsPerCell === 1)
      onSelect({ ...selection, probe: choiceOf(buffer, cell) });
  };
  const choose = (buffer: BufferScene, cell: number) => {
    const choice = choiceOf(buffer, cell);
    const asker = buffer.marks.find((mark) => mark.cell === cell)?.lanes.at(0);
    onSelect({ ...selection, cell: choice, probe: choice, lane: asker ?? selection.lane });
  };
  const press = (event: MouseEvent<SVGElement>, placed: PlacedBuffer) => {
    const { buffer } = placed;
    const cell = cellUnder(event, placed);
    if (cell === undefined) return;
    if (buffer.chosen === cell - (cell % (buffer.members?.length ?? 1)))
      onSelect({ ...selection, cell: undefined });
    else choose(buffer, cell);
  };
  const open = ({ name, key }: BufferScene) => {
    const namesakes = buffers.filter(({ buffer }) => buffer.name === name).length;
    onSelect(withDisplay(selection, { open: namesakes > 1 ? key : name, zoom: undefined }));
  };
  const hovered = hover && buffers.at(hover.position);
  const hoveredBox = hovered && hover.cell < hovered.grid.cells && cellBox(hovered.grid, hover.cell);
  return (
    <>
      {buffers.map((placed, position) => {
        const { buffer, grid, origin } = placed;
        const marked = buffer.marks.find(({ lanes }) => lane !== undefined && lanes.includes(lane))?.cell;
        const slider = asSlider({
          label: `Cells of ${buffer.name}`,
          value: buffer.chosen ?? 0,
          count: grid.cells,
          text: describeCell(buffer, buffer.chosen ?? 0),
          across: buffer.members?.length,
          down: grid.columns,
          onMove: (cell) => {
            setHover({ position, cell });
            choose(buffer, cell);
          },
          onPress: () => choose(buffer, buffer.chosen ?? 0),
        });
        return (
          <g key={headed ? buffer.key : position} className={`hue-${buffer.hue}`}>
            {headed && <Heading {...placed} onOpen={() => open(buffer)} />}
            {headed && buffer.pages && (
              <PageStrip
                pages={buffer.pages}
                box={{
                  x: origin.x + 0.5,
                  y: origin.y - PAGE_STRIP,
                  width: Math.max(4, grid.width - 2),
                  height: 4,
                }}
              />
            )}
            <g
              className="v-pressable"
              {...slider}
              onPointerMove={(event) => point(event, position)}
              onPointerLeave={() => setHover(undefined)}
              onBlur={() => setHover(undefined)}
              onClick={(event) => press(event, placed)}
            >
              <rect className="v-target" {...origin} width={grid.width} height={grid.height} />
              <BufferPicture buffer={buffer} grid={grid} origin={origin} chosen={buffer.chosen ?? marked} />
            </g>
          </g>
        );
      })}
      <StoredPointers pointers={layoutStoredPointers(headed ? buffers : buffers.slice(0, 1), bus, hover)} />
      {children}
      {hoveredBox && (
        <Tag
          text={describeCell(hovered.buffer, hover.cell)}
          at={{ x: hovered.origin.x + middleX(hoveredBox), y: hovered.origin.y + middleY(hoveredBox) }}
          clearance={hoveredBox.height / 2 + 5}
          pictureWidth={pictureWidth}
        />
      )}
    </>
  );
}
