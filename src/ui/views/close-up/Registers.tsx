import type { RegistersCloseUp } from '../../../engine/scene/types';
import { bottom, middleY, type Box } from '../parts/geometry';
import { selectedLane, type Selecting } from '../parts/interaction';
import { LanePicker } from '../parts/Lanes';
import { LaneTableRows } from '../parts/LaneValueRows';
import { Panel, PANEL_HEADER, PANEL_PADDING } from './Panel';

interface Props extends Selecting {
  readonly closeUp: RegistersCloseUp;
  readonly box: Box;
  readonly lanes: Box;
}

export function Registers({ closeUp: { warp, table }, box, lanes, ...selecting }: Props) {
  const laneRow = { ...lanes, y: box.y + PANEL_HEADER + 6, height: 23 };
  const values = { ...lanes, y: bottom(laneRow) + 8, height: bottom(box) - bottom(laneRow) - 12 };
  const nameWidth = lanes.x - box.x - PANEL_PADDING + 6;
  return (
    <Panel
      box={box}
      hue="local"
      title="Registers"
      explanation="Each lane has its own copy of every variable, and no other thread can see it."
    >
      <text className="v-end" x={lanes.x - 12} y={middleY(laneRow)}>
        warp {warp.warp}
      </text>
      <LanePicker warp={warp} box={laneRow} {...selecting} />
      <LaneTableRows
        table={table}
        box={values}
        nameWidth={nameWidth}
        chosen={selectedLane(selecting.selection, warp)}
      />
    </Panel>
  );
}
