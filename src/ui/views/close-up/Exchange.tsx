import type { ExchangeCloseUp } from '../../../engine/scene/types';
import { bottom, middleX, middleY, type Box } from '../parts/geometry';
import { selectedLane, type Selecting } from '../parts/interaction';
import { laneBoxes, LanePicker } from '../parts/Lanes';
import { LaneValueRows, VALUE_LINE } from '../parts/LaneValueRows';
import { Panel, PANEL_HEADER, PANEL_PADDING } from './Panel';
import { Wires, type Wire } from './Wires';

interface Props extends Selecting {
  readonly closeUp: ExchangeCloseUp;
  readonly box: Box;
  readonly lanes: Box;
}

/** A shuffle as wires from the lanes that give to the lanes that get; a vote as wires that meet. */
export function Exchange({ closeUp, box, lanes, ...selecting }: Props) {
  const { warp, sources, given, received } = closeUp;
  const chosen = selectedLane(selecting.selection, warp);
  const givenRow = { ...lanes, y: box.y + PANEL_HEADER, height: VALUE_LINE };
  const receivedRow = { ...givenRow, y: bottom(box) - VALUE_LINE - 7 };
  const laneRow = { ...lanes, y: receivedRow.y - 24, height: 20 };
  const marks = laneBoxes(laneRow);
  const start = (lane: number) => ({ x: middleX(marks[lane]), y: bottom(givenRow) + 3 });
  const end = (lane: number) => ({ x: middleX(marks[lane]), y: laneRow.y - (lane === chosen ? 2 : 0) });
  const pool = { x: middleX(lanes), y: (bottom(givenRow) + laneRow.y) / 2 };
  const members = received.flatMap((value, lane) => (value === '' ? [] : [lane]));
  const wires = members.map((lane): Wire => ({
    lane,
    from: sources ? start(sources[lane]) : pool,
    to: end(lane),
  }));
  const nameWidth = lanes.x - box.x - PANEL_PADDING;
  return (
    <Panel
      box={box}
      hue="local"
      title={closeUp.title}
      explanation={closeUp.expression}
      verdict="registers only"
    >
      <LaneValueRows
        rows={[{ name: 'gives', hue: 'local', values: given }]}
        box={givenRow}
        nameWidth={nameWidth}
        chosen={sources?.[chosen] ?? chosen}
      />
      {!sources && (
        <Wires wires={members.map((lane) => ({ lane, from: start(lane), to: pool }))} chosen={chosen} />
      )}
      <Wires wires={wires} chosen={chosen} headed />
      <LanePicker warp={warp} box={laneRow} {...selecting} />
      {sources || members.some((lane) => received[lane] !== received[members[0]]) ? (
        <LaneValueRows
          rows={[{ name: 'gets', hue: 'local', values: received }]}
          box={receivedRow}
          nameWidth={nameWidth}
          chosen={chosen}
        />
      ) : (
        <text className="v-middle" x={pool.x} y={middleY(receivedRow)}>
          every lane gets <tspan className="v-code v-bold v-ink">{received[members[0]]}</tspan>
        </text>
      )}
    </Panel>
  );
}
