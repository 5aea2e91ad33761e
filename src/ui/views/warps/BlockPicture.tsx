import type { LaunchScene, WarpRow } from '../../../engine/scene/types';
import { bottom, columnsOf, inset, MARGIN, middleX, middleY, right, type Box } from '../parts/geometry';
import { asButton, isHeld, selectedLane, toggleWarp, type Selecting } from '../parts/interaction';
import { LanePicker, LaneStrip } from '../parts/Lanes';
import { LaneTableRows, VALUE_LINE } from '../parts/LaneValueRows';
import { firstFitting } from '../parts/text';
import { warpStatus, WarpTile } from '../parts/WarpTile';

const MOST_ROWS = 4;
const TILES_PER_ROW = 8;
const ROW = 18;
const FOCUSED_ROW = 26;
const LIST_GAP = 7;
const WHY_EMPTY: Partial<Record<WarpRow['state'], string>> = {
  waiting: 'This warp has not started, so its lanes hold no values.',
  exited: 'This warp has exited, so its lanes hold no values.',
};

function tilePitch({ warps }: LaunchScene): number {
  return warps.length > TILES_PER_ROW ? 19 : 33;
}

function listHeight(launch: LaunchScene): number {
  const count = launch.warps.length;
  if (count === 1) return 0;
  return LIST_GAP + (count <= MOST_ROWS ? count * ROW : Math.ceil(count / TILES_PER_ROW) * tilePitch(launch));
}

/** The height with room for `lines` lines of values. */
export function blockHeight(launch: LaunchScene, lines: number): number {
  return listHeight(launch) + FOCUSED_ROW + lines * VALUE_LINE;
}

interface Props extends Selecting {
  readonly launch: LaunchScene;
  /** As wide as the lanes. Names go to its left. */
  readonly box: Box;
}

function WarpName({ warp, box }: { readonly warp: WarpRow; readonly box: Box }) {
  return (
    <>
      <text className={warp.state === 'exited' ? 'v-bold' : 'v-bold v-hued'} x={MARGIN} y={middleY(box)}>
        Warp {warp.warp}
      </text>
      <text className="v-end" x={box.x - 8} y={middleY(box)}>
        {firstFitting(warpStatus(warp), box.x - MARGIN - 54)}
      </text>
    </>
  );
}

function WarpRows({ launch, box, selection, onSelect }: Props) {
  return launch.warps.map((warp, index) => {
    const row = { ...box, y: box.y + index * ROW, height: ROW - 5 };
    const whole = inset({ ...row, x: MARGIN, width: right(row) - MARGIN }, -4, -2.5);
    return (
      <g
        key={index}
        className="v-pressable"
        aria-pressed={isHeld(selection, warp)}
        {...asButton(`Warp ${index}, ${warpStatus(warp)[0]}`, () => onSelect(toggleWarp(selection, warp)))}
      >
        <rect className={warp.focused ? 'v-chosen-band' : 'v-target'} {...whole} rx={5} />
        <WarpName warp={warp} box={row} />
        <LaneStrip warp={warp} box={row} />
      </g>
    );
  });
}

function WarpTiles({ launch, box, ...selecting }: Props) {
  const pitch = tilePitch(launch);
  const columns = columnsOf(box, TILES_PER_ROW, 4);
  return (
    <>
      <text x={MARGIN} y={box.y + pitch / 2 - 2}>
        all {launch.warps.length} warps
      </text>
      {launch.warps.map((warp, index) => {
        const y = box.y + Math.floor(index / TILES_PER_ROW) * pitch;
        const tile = { ...columns[index % TILES_PER_ROW], y, height: pitch - 3 };
        return <WarpTile key={index} warp={warp} name={`w${index}`} box={tile} {...selecting} />;
      })}
    </>
  );
}

/** Every warp of one block, each in a fixed place, and under them the focused one with its values. */
export function BlockPicture({ lines, ...props }: Props & { readonly lines: number }) {
  const { launch, box, selection, onSelect } = props;
  const { warps, table } = launch;
  const warp = warps.find(({ focused }) => focused) ?? warps[0];
  const row = { ...box, y: box.y + listHeight(launch), height: FOCUSED_ROW - 5 };
  const values = { ...box, y: bottom(row) + 5, height: lines * VALUE_LINE };
  return (
    <g className="hue-device" role="group" aria-label={`Warps of block ${launch.blockName}`}>
      {warps.length > MOST_ROWS ? <WarpTiles {...props} /> : warps.length > 1 && <WarpRows {...props} />}
      <WarpName warp={warp} box={row} />
      <LanePicker warp={warp} box={row} selection={selection} onSelect={onSelect} />
      <LaneTableRows
        table={table}
        box={values}
        nameWidth={box.x - MARGIN}
        chosen={selectedLane(selection, warp)}
      />
      {table.varying.length + table.uniform.length === 0 && (
        <text className="v-middle" x={middleX(values)} y={middleY(values)}>
          {WHY_EMPTY[warp.state] ?? 'The variables of each lane appear here.'}
        </text>
      )}
    </g>
  );
}
