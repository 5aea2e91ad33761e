import type { LaunchScene, WarpRow } from '../../../engine/scene/types';
import { columnsOf, MARGIN, middleY, type Box } from '../parts/geometry';
import { asButton, isHeld, selectedLane, toggleWarp, type Selecting } from '../parts/interaction';
import { LanePicker, LaneStrip } from '../parts/Lanes';
import { LaneTableRows, VALUE_LINE } from '../parts/LaneValueRows';
import { firstFitting } from '../parts/text';
import { warpStatus, WarpTile } from '../parts/WarpTile';

const MOST_ROWS = 4;
const TILES_PER_ROW = 8;
const ROW = 20;
const FOCUSED_ROW = 26;

function tilePitch({ warps }: LaunchScene): number {
  return warps.length > TILES_PER_ROW ? 19 : 33;
}

function othersHeight(launch: LaunchScene): number {
  const { warps } = launch;
  return warps.length <= MOST_ROWS
    ? (warps.length - 1) * ROW
    : Math.ceil(warps.length / TILES_PER_ROW) * tilePitch(launch);
}

/** The height with room for `lines` lines of values. */
export function blockHeight(launch: LaunchScene, lines: number): number {
  return FOCUSED_ROW + lines * VALUE_LINE + 6 + othersHeight(launch);
}

interface Props extends Selecting {
  readonly launch: LaunchScene;
  /** As wide as the lanes. Names go to its left. */
  readonly box: Box;
  readonly lines: number;
}

function RowName({ warp, box, selection, onSelect }: { warp: WarpRow; box: Box } & Selecting) {
  const statuses = warpStatus(warp);
  return (
    <g
      className="v-pressable"
      aria-pressed={isHeld(selection, warp)}
      {...asButton(`Warp ${warp.warp}, ${statuses[0]}`, () => onSelect(toggleWarp(selection, warp)))}
    >
      <rect className="v-target" {...box} x={MARGIN} width={box.x - MARGIN - 6} />
      <text className={warp.state === 'exited' ? 'v-bold' : 'v-bold v-hued'} x={MARGIN} y={middleY(box)}>
        Warp {warp.warp}
      </text>
      <text className="v-end" x={box.x - 8} y={middleY(box)}>
        {firstFitting(statuses, box.x - MARGIN - 54)}
      </text>
    </g>
  );
}

function FocusedWarp({ launch: { table }, warp, box, lines, ...selecting }: Props & { warp: WarpRow }) {
  const row = { ...box, height: FOCUSED_ROW - 5 };
  const values = { ...box, y: box.y + FOCUSED_ROW, height: lines * VALUE_LINE };
  const chosen = selectedLane(selecting.selection, warp);
  const nameWidth = box.x - MARGIN;
  const empty = table.varying.length + table.uniform.length === 0;
  const why = { waiting: 'This warp has not started', exited: 'This warp has exited' }[warp.state as string];
  return (
    <>
      <RowName warp={warp} box={row} {...selecting} />
      <LanePicker warp={warp} box={row} {...selecting} />
      <LaneTableRows table={table} box={values} nameWidth={nameWidth} chosen={chosen} />

      {empty && (
        <text className="v-middle" x={box.x + box.width / 2} y={middleY(values)}>
          {why ? `${why}, so its lanes hold no values.` : 'The variables of each lane appear here.'}
        </text>
      )}
    </>
  );
}

/** The warps of one block. A few are drawn as rows of lanes; more, as tiles under the focused one. */
export function BlockPicture(props: Props) {
  const { launch, box, lines, selection, onSelect } = props;
  const selecting = { selection, onSelect };
  const focused = launch.warps.find((warp) => warp.focused) ?? launch.warps[0];
  const top = box.y + blockHeight(launch, lines) - othersHeight(launch);
  const pitch = tilePitch(launch);
  const columns = columnsOf(box, TILES_PER_ROW, 4);
  return (
    <g className="hue-device" role="group" aria-label={`Warps of block ${launch.blockName}`}>
      <FocusedWarp {...props} warp={focused} />
      {launch.warps.length <= MOST_ROWS ? (
        launch.warps
          .filter((warp) => warp !== focused)
          .map((warp, index) => {
            const row = { ...box, y: top + index * ROW, height: ROW - 4 };
            return (
              <g key={warp.warp}>
                <RowName warp={warp} box={row} {...selecting} />
                <LaneStrip warp={warp} box={row} />
              </g>
            );
          })
      ) : (
        <>
          <text x={MARGIN} y={top + pitch / 2 - 2}>
            all {launch.warps.length} warps
          </text>
          {launch.warps.map((warp, index) => {
            const y = top + Math.floor(index / TILES_PER_ROW) * pitch;
            const tile = { ...columns[index % TILES_PER_ROW], y, height: pitch - 3 };
            return <WarpTile key={index} warp={warp} name={`w${index}`} box={tile} {...selecting} />;
          })}
        </>
      )}
    </g>
  );
}
