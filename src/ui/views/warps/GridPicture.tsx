import { scaleLinear } from 'd3-scale';
import { memo } from 'react';
import type { BlockState, LaunchScene } from '../../../engine/scene/types';
import { formatCount } from '../../wording';
import {
  bottom,
  inset,
  middleX,
  middleY,
  rectanglePath,
  right,
  type Box,
  type Point,
} from '../parts/geometry';
import { asSlider, pointerAt, type Selecting } from '../parts/interaction';
import { firstFitting, placeName } from '../parts/text';
import { blockCount, nearestBlock, stateOfBlock, type GridLayout } from './grid-layout';

const STATES: readonly BlockState[] = ['done', 'resident', 'waiting'];
const SMALLEST_SELECTION = 6;
const DOTS_IN_A_BAND = 256;

interface Props extends Selecting {
  readonly launch: LaunchScene;
  readonly layout: GridLayout;
  readonly box: Box;
}

function barScale({ grid }: LaunchScene, box: Box) {
  return scaleLinear([0, blockCount(grid)], [box.x, right(box)]).clamp(true);
}

function GridBar({ launch, box }: Props) {
  const { grid, block } = launch;
  const x = barScale(launch, box);
  const starts = [0, grid.counts.done, blockCount(grid) - grid.counts.waiting];
  return (
    <g>
      {STATES.map((state, index) => {
        const count = grid.counts[state];
        const part = { ...box, x: x(starts[index]), width: Math.max(3, x(count) - box.x - 2) };
        return (
          count > 0 && (
            <g key={state} className="v-block" data-state={state}>
              <rect {...part} rx={Math.min(5, part.width / 2)} />
              <text className="v-middle" x={middleX(part)} y={middleY(part)}>
                {firstFitting([`${formatCount(count)} ${state}`, formatCount(count)], part.width - 8)}
              </text>
            </g>
          )
        );
      })}
      <rect
        className="v-spot"
        x={x(block) - 1}
        y={box.y - 3}
        width={SMALLEST_SELECTION}
        height={box.height + 6}
        rx={3}
      />
    </g>
  );
}

interface BandProps {
  readonly blocks: readonly Box[];
  readonly first: number;
  /** The initial of each block's state, from block `first` on. */
  readonly initials: string;
}

/** One path for each state. A step changes few bands of dots, and the rest are not drawn again. */
const Band = memo(function Band({ blocks, first, initials }: BandProps) {
  const own = blocks.slice(first, first + initials.length);
  return STATES.map((state) => (
    <path
      key={state}
      className="v-dots"
      data-state={state}
      d={own.map((box, index) => (initials[index] === state[0] ? rectanglePath(box) : '')).join('')}
    />
  ));
});

function Dots({ launch: { grid, block }, layout: { blocks } }: Props) {
  const initials = new Array<string>(blocks.length).fill('d').fill('w', blocks.length - grid.counts.waiting);
  for (const index of grid.resident) initials[index] = 'r';
  const firsts = Array.from(
    { length: Math.ceil(blocks.length / DOTS_IN_A_BAND) },
    (_, band) => band * DOTS_IN_A_BAND,
  );
  const own = blocks[block];
  const grown = (length: number) => Math.min(-1, (length - SMALLEST_SELECTION) / 2);
  return (
    <>
      {firsts.map((first) => (
        <Band
          key={first}
          blocks={blocks}
          first={first}
          initials={initials.slice(first, first + DOTS_IN_A_BAND).join('')}
        />
      ))}
      <rect className="v-spot" {...inset(own, grown(own.width), grown(own.height))} rx={2} />
    </>
  );
}

function NumberedBlocks({ launch: { grid, block }, layout }: Props) {
  const planar = grid.shape[1] * grid.shape[2] > 1;
  return grid.blocks?.map(({ state, sm }, index) => {
    const place = layout.blocks[index];
    const full = placeName(index, grid.shape);
    const tight = full.replace(/[() ]/g, '');
    const names = planar ? [full, tight, tight.split(',').slice(0, 2).join()] : [full];
    const withSm = sm !== undefined && layout.sm === 'inside' ? names.map((name) => `${name} · SM${sm}`) : [];
    return (
      <g
        key={index}
        className={index === block ? 'v-block v-block-focused' : 'v-block'}
        data-grid-block={index}
        data-state={state}
      >
        <title>{`Block ${full}: ${state}${sm === undefined ? '' : ` on SM ${sm}`}`}</title>
        <rect {...inset(place, 0.5)} rx={Math.min(5, place.height / 4)} />
        <text className="v-middle" x={middleX(place)} y={middleY(place)}>
          {firstFitting([...withSm, ...names], place.width)}
        </text>
        {sm !== undefined && layout.sm === 'below' && (
          <text className="v-middle v-sm" x={middleX(place)} y={bottom(place) + 10}>
            {firstFitting([`SM${sm}`, `${sm}`], place.width + 4)}
          </text>
        )}
      </g>
    );
  });
}

/** The blocks of a launch, each waiting, resident on an SM, or done. Choosing one holds the focus there. */
export function GridPicture(props: Props) {
  const { launch, layout, box, selection, onSelect } = props;
  const { grid } = launch;
  const count = blockCount(grid);
  const whole = { ...box, height: layout.height };
  const hold = (block: number) => onSelect({ ...selection, warp: { block, warp: 0 } });
  const toggle = (block: number) =>
    selection.warp?.block === block ? onSelect({ ...selection, warp: undefined }) : hold(block);
  const blockAt = (point: Point) =>
    layout.blocks.length > 0
      ? nearestBlock(layout.blocks, point)
      : Math.min(count - 1, Math.floor(barScale(launch, box).invert(point.x)));
  const slider = asSlider({
    label: `Blocks: ${STATES.map((state) => `${formatCount(grid.counts[state])} ${state}`).join(', ')}`,
    value: launch.block,
    count,
    text: `Block ${launch.blockName}, ${stateOfBlock(grid, launch.block)}`,
    down: layout.rowLength,
    onMove: hold,
    onPress: () => toggle(launch.block),
  });
  const Blocks = layout.blocks.length === 0 ? GridBar : layout.numbered ? NumberedBlocks : Dots;
  const last = layout.blocks.at(-1);
  return (
    <g className="hue-device v-pressable" {...slider} onClick={(event) => toggle(blockAt(pointerAt(event)))}>
      {last && <rect className="v-target" {...whole} width={right(last) - box.x} />}
      <Blocks {...props} box={whole} />
      {layout.layers.map((layer, z) => (
        <text key={z} className="v-middle" x={middleX(layer)} y={middleY(layer)}>
          {firstFitting([`z = ${z}`, `${z}`], layer.width)}
        </text>
      ))}
    </g>
  );
}
