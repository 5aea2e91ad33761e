import type { LaneState, WarpRow } from '../../../engine/scene/types';
import { bottom, columnsOf, inset, LANES, middleX, middleY, rectanglePath, type Box } from './geometry';
import { asSlider, isHeld, laneCountOf, selectedLane, type Selecting } from './interaction';
import { firstFitting } from './text';

export const LANE_WORDS: Record<LaneState, string> = {
  active: 'active',
  ready: 'ready',
  masked: 'masked off',
  barrier: 'at a barrier',
  exited: 'exited',
  faulted: 'making a bad access',
  unborn: 'not started',
  absent: 'unused',
};

export function laneBoxes(box: Box): Box[] {
  return columnsOf(box, LANES, box.width > 500 ? 3 : box.width > 110 ? 1.5 : 0.5);
}

export function LaneMark({ state, box }: { readonly state: LaneState; readonly box: Box }) {
  const x = middleX(box);
  const arm = Math.min(box.width, box.height) / 4.5;
  const wide = box.width > 9;
  const bar = (offset: number) => `M${x + offset},${box.y + box.height / 4}V${bottom(box) - box.height / 4}`;
  return (
    <>
      <rect
        className={`v-lane v-lane-${state} ${wide ? '' : 'v-lane-narrow'}`}
        {...inset(box, Math.min(0.5, box.width / 3), 0.5)}
        rx={Math.min(4, box.width / 4)}
      />
      {state === 'barrier' && <path className="v-lane-bars" d={wide ? bar(-2) + bar(2) : bar(0)} />}
      {state === 'faulted' && (
        <path
          className="v-lane-cross"
          d={`M${x - arm},${middleY(box) - arm}l${2 * arm},${2 * arm}m0,${-2 * arm}l${-2 * arm},${2 * arm}`}
        />
      )}
      {state === 'exited' && (
        <circle className="v-lane-dot" cx={x} cy={middleY(box)} r={Math.min(1.6, box.width / 3)} />
      )}
    </>
  );
}

interface RowProps {
  readonly warp: WarpRow;
  readonly box: Box;
}

/** A warp's lanes as a plain picture. */
export function LaneStrip({ warp, box }: RowProps) {
  return laneBoxes(box).map((laneBox, lane) => (
    <g
      key={lane}
      data-block={warp.block}
      data-warp={warp.warp}
      data-lane={lane}
      data-state={warp.lanes[lane]}
    >
      <LaneMark state={warp.lanes[lane]} box={laneBox} />
    </g>
  ));
}

/** The same in small, as one path for each state: a block may have 32 of these. */
export function SmallLanes({ warp: { lanes }, box }: RowProps) {
  const boxes = laneBoxes(box);
  const markOf = (state: LaneState, lane: Box) =>
    state === 'exited'
      ? `M${middleX(lane)},${middleY(lane)}h0`
      : rectanglePath(inset(lane, 0, state === 'barrier' ? lane.height / 4 : 0));
  return [...new Set(lanes)].map((state) => (
    <path
      key={state}
      className={`v-small-lanes v-small-${state}`}
      d={boxes.map((lane, index) => (lanes[index] === state ? markOf(state, lane) : '')).join('')}
    />
  ));
}

/** The focused warp's lanes, numbered. The arrow keys move over them, and a press chooses a thread or lets go of it. */
export function LanePicker({ warp, box, selection, onSelect }: RowProps & Selecting) {
  const chosen = selectedLane(selection, warp);
  const unused = LANES - laneCountOf(warp);
  const choose = (lane: number) => {
    const again = isHeld(selection, warp) && selection.lane === lane;
    if (lane < LANES - unused)
      onSelect({
        ...selection,
        lane,
        cell: undefined,
        warp: again ? undefined : { block: warp.block, warp: warp.warp },
      });
  };
  const slider = asSlider({
    label: `Lane of warp ${warp.warp}`,
    value: chosen,
    count: LANES - unused,
    text: `Lane ${chosen}, ${LANE_WORDS[warp.lanes[chosen]]}`,
    onMove: (lane) => onSelect({ ...selection, lane }),
    onPress: () => choose(chosen),
  });
  return (
    <g className="hue-device v-pressable" {...slider}>
      {unused >= 12 && (
        <text className="v-inert" x={box.x + (box.width * (LANES - unused)) / LANES + 12} y={middleY(box)}>
          {firstFitting(
            [
              `${unused} lanes are unused: a warp has 32, even when the block has no threads for them`,
              `${unused} lanes are unused`,
            ],
            (box.width * unused) / LANES - 12,
          )}
        </text>
      )}
      {laneBoxes(box).map((laneBox, lane) => {
        const state = warp.lanes[lane];
        const numbered = laneBox.width > 15 && ['active', 'ready', 'masked', 'unborn'].includes(state);
        return (
          <g
            key={lane}
            className={lane === chosen ? 'hue-ink' : undefined}
            data-block={warp.block}
            data-warp={warp.warp}
            data-lane={lane}
            data-state={state}
            onClick={() => choose(lane)}
          >
            <LaneMark state={state} box={lane === chosen ? inset(laneBox, 0, -2) : laneBox} />
            {numbered && (
              <text className={`v-middle v-lane-number-${state}`} x={middleX(laneBox)} y={middleY(laneBox)}>
                {lane}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}
