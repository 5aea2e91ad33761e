import { scaleLinear } from 'd3-scale';
import type { BlockState, LaunchScene } from '../../../engine/scene/types';
import { bottom, inset, middleX, middleY, right, type Box } from '../parts/geometry';
import { pointerAt, type Selecting } from '../parts/interaction';
import { firstFitting, grouped } from '../parts/text';
import type { GridLayout } from './grid-layout';

const STATES: readonly BlockState[] = ['done', 'resident', 'waiting'];
const SMALLEST_SELECTION = 6;

interface Props extends Selecting {
  readonly launch: LaunchScene;
  readonly layout: GridLayout;
  readonly box: Box;
}

function GridBar({ launch: { grid, block }, box, onPick }: Props & { onPick: (block: number) => void }) {
  const total = grid.counts.done + grid.counts.resident + grid.counts.waiting;
  const x = scaleLinear([0, total], [box.x, right(box)]);
  const starts = [0, grid.counts.done, total - grid.counts.waiting];
  return (
    <g
      onClick={(event) => onPick(Math.min(total - 1, Math.max(0, Math.floor(x.invert(pointerAt(event).x)))))}
    >
      {STATES.map((state, index) => {
        const count = grid.counts[state];
        const part = { ...box, x: x(starts[index]), width: Math.max(3, x(count) - box.x - 2) };
        return (
          count > 0 && (
            <g key={state} className="v-block" data-state={state}>
              <rect {...part} rx={Math.min(5, part.width / 2)} />
              <text className="v-middle" x={middleX(part)} y={middleY(part)}>
                {firstFitting([`${grouped(count)} ${state}`, grouped(count)], part.width - 8)}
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

/** The blocks of a launch, each waiting, resident on an SM, or done. Pressing one holds the focus there. */
export function GridPicture(props: Props) {
  const { launch, layout, box, selection, onSelect } = props;
  const { blocks, counts } = launch.grid;
  const pick = (block: number) =>
    onSelect({ ...selection, warp: selection.warp?.block === block ? undefined : { block, warp: 0 } });
  const summary = STATES.map((state) => `${grouped(counts[state])} ${state}`).join(', ');
  return (
    <g className="hue-device v-pressable" role="img" aria-label={`Blocks: ${summary}`}>
      {!blocks && <GridBar {...props} box={{ ...box, height: layout.height }} onPick={pick} />}
      {blocks?.map(({ state, sm }, index) => {
        const place = layout.blocks[index];
        const named = sm !== undefined && layout.sm === 'inside';
        return (
          <g
            key={index}
            className={index === launch.block ? 'v-block v-block-focused' : 'v-block'}
            data-grid-block={index}
            data-state={state}
            onClick={() => pick(index)}
          >
            <title>{`Block ${index}: ${state}${sm === undefined ? '' : ` on SM ${sm}`}`}</title>
            <rect {...inset(place, 0.5)} rx={Math.min(5, place.height / 4)} />
            {layout.numbered && (
              <text className="v-middle" x={middleX(place)} y={middleY(place)}>
                {named ? `${index} · SM${sm}` : index}
              </text>
            )}
            {sm !== undefined && layout.sm === 'below' && (
              <text className="v-middle v-sm" x={middleX(place)} y={bottom(place) + 10}>
                {firstFitting([`SM${sm}`, `${sm}`], place.width + 4)}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}
