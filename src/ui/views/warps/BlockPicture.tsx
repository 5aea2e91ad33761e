import type { LaunchScene, WarpRow } from '../../../engine/scene/types';
import {
  bottom,
  columnsOf,
  inset,
  LANES,
  MARGIN,
  middleX,
  middleY,
  right,
  type Box,
} from '../parts/geometry';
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

/** How the warps of a block are set out. `tight` keeps to as few pixels of height as will do. */
function listOf({ warps: { length } }: LaunchScene, width: number, tight: boolean) {
  const perRow = Math.min(width > 500 ? TILES_PER_ROW : TILES_PER_ROW / 2, Math.max(4, length));
  const tiled = length > MOST_ROWS || (tight && length > 1);
  const pitch = !tiled ? ROW : length > perRow || tight ? 19 : 33;
  const rows = tiled ? Math.ceil(length / perRow) : length;
  return { tiled, perRow, pitch, height: length === 1 ? 0 : LIST_GAP + rows * pitch };
}

/** The height without any lines of values. */
export function blockHeight(launch: LaunchScene, width: number, tight: boolean): number {
  return listOf(launch, width, tight).height + FOCUSED_ROW;
}

interface Props extends Selecting {
  readonly launch: LaunchScene;
  /** As wide as the lanes. Names go to its left. */
  readonly box: Box;
  readonly tight: boolean;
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

function WarpTiles({ launch, box, tight, ...selecting }: Props) {
  const { pitch, perRow } = listOf(launch, box.width, tight);
  const columns = columnsOf(box, perRow, 4);
  return (
    <>
      <text x={MARGIN} y={box.y + pitch / 2 - 2}>
        {firstFitting([`all ${launch.warps.length} warps`, 'warps'], box.x - MARGIN)}
      </text>
      {launch.warps.map((warp, index) => {
        const y = box.y + Math.floor(index / perRow) * pitch;
        const tile = { ...columns[index % perRow], y, height: pitch - 3 };
        return <WarpTile key={index} warp={warp} name={`w${index}`} box={tile} {...selecting} />;
      })}
    </>
  );
}

/** Why a stretch of lanes has no part in this step, in the gap that they leave in the first row of values. */
function IdleNote({
  launch,
  warp,
  step,
  box,
}: {
  launch: LaunchScene;
  warp: WarpRow;
  step: number;
  box: Box;
}) {
  const first = warp.lanes.findLastIndex((state) => state !== 'masked') + 1;
  const [values] = launch.table.varying;
  const parting = launch.trace.findLast((column) => column.step <= step && column.mask >>> first !== 0);
  if (first === LANES || !parting || !values || values.values.slice(first).some(Boolean)) return null;
  const width = (box.width * (LANES - first)) / LANES;
  const lanes = `these ${LANES - first} lanes sit out`;
  return (
    <text className="v-middle" x={right(box) - width / 2} y={box.y + VALUE_LINE / 2 + 1}>
      {firstFitting(
        [
          parting.line === warp.line
            ? `${lanes} the rest of line ${warp.line}`
            : `${lanes}: they last ran line ${parting.line}`,
          lanes,
        ],
        width - 30,
      )}
    </text>
  );
}

/** Every warp of one block, each in a fixed place, and under them the focused one with its values. */
export function BlockPicture({
  lines,
  step,
  ...props
}: Props & { readonly lines: number; readonly step: number }) {
  const { launch, box, tight, selection, onSelect } = props;
  const list = listOf(launch, box.width, tight);
  const { warps, table } = launch;
  const warp = warps.find(({ focused }) => focused) ?? warps[0];
  const row = { ...box, y: box.y + list.height, height: FOCUSED_ROW - 5 };
  const values = { ...box, y: bottom(row) + 5, height: lines * VALUE_LINE };
  return (
    <g className="hue-device" role="group" aria-label={`Warps of block ${launch.blockName}`}>
      {list.tiled ? <WarpTiles {...props} /> : warps.length > 1 && <WarpRows {...props} />}
      {list.tiled || warps.length === 1 ? (
        <WarpName warp={warp} box={row} />
      ) : (
        <text className="v-end" x={box.x - 8} y={middleY(row)}>
          {firstFitting([`lanes of warp ${warp.warp}`, 'lanes'], box.x - MARGIN)}
        </text>
      )}
      <LanePicker warp={warp} box={row} selection={selection} onSelect={onSelect} />
      <LaneTableRows
        table={table}
        box={values}
        nameWidth={box.x - MARGIN}
        chosen={selectedLane(selection, warp)}
      />
      <IdleNote launch={launch} warp={warp} step={step} box={values} />
      {table.varying.length + table.uniform.length === 0 && (
        <text className="v-middle" x={middleX(values)} y={middleY(values)}>
          {firstFitting(
            [
              (launch.library ? 'A library kernel’s variables are not shown.' : WHY_EMPTY[warp.state]) ??
                'The variables of each lane appear here.',
              'No values.',
            ],
            box.width,
          )}
        </text>
      )}
    </g>
  );
}
