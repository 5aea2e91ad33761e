import type { AccessScene, FetchCloseUp, LaneAccess } from '../../../engine/scene/types';
import { plural } from '../../wording';
import {
  bottom,
  columnsOf,
  inset,
  isNarrow,
  LANES,
  middleX,
  middleY,
  right,
  type Box,
} from '../parts/geometry';
import { laneCountOf, selectedLane, type Selecting } from '../parts/interaction';
import { LANE_WORDS, laneBoxes, LanePicker } from '../parts/Lanes';
import { codeWidth, firstFitting, fitCode, fitWords } from '../parts/text';
import { layoutFetches } from './fetch-layout';
import { Panel, PANEL_HEADER, PANEL_PADDING } from './Panel';
import { Wires } from './Wires';

const SECTOR_BYTES = 32;
const SIDE = 104;

interface Props extends Selecting {
  readonly closeUp: FetchCloseUp;
  readonly box: Box;
}

function WiredLanes({
  closeUp,
  row,
  lanes,
  centre,
  selection,
  onSelect,
}: Omit<Props, 'box'> & { row: Box; lanes: Box; centre?: number }) {
  const chosen = selectedLane(selection, closeUp.warp);
  const { fetches, wires } = layoutFetches(closeUp, row, laneBoxes(lanes), centre);
  return (
    <>
      {fetches.map(({ box, title, range, pieces }, index) => (
        <g
          key={index}
          className={pieces.some(({ value }) => value) ? 'v-valued' : undefined}
          data-sector={index}
        >
          <rect className="v-region" {...box} rx={Math.min(7, box.width / 5)} />
          <text className="v-bold v-hued" x={pieces[0].box.x} y={box.y + 12}>
            {title}
          </text>
          <text className="v-code" x={pieces[0].box.x} y={box.y + 27}>
            {range}
          </text>
          {pieces.map((piece, position) => (
            <rect
              key={position}
              className={`v-cell ${piece.lanes.includes(chosen) && closeUp.kind === 'sectors' ? 'hue-ink' : ''}`}
              data-state={piece.lanes.length > 0 ? 'read' : 'unused'}
              {...inset(piece.box, piece.box.width > 5 ? 0.5 : 0, 0.5)}
              rx={Math.min(2, piece.box.width / 4)}
              strokeOpacity={piece.box.width > 5 ? 1 : 0.35}
            />
          ))}
          {pieces.map(
            ({ box: piece, value }, position) =>
              value && (
                <text
                  key={position}
                  className={`v-code v-middle ${closeUp.access.hue === 'host' && !pieces[position].lanes.includes(chosen) ? 'v-ink' : 'v-on-ink'}`}
                  x={middleX(piece)}
                  y={middleY(piece)}
                >
                  {value}
                </text>
              ),
          )}
        </g>
      ))}
      <Wires wires={wires} chosen={chosen} />
      <LanePicker warp={closeUp.warp} box={lanes} selection={selection} onSelect={onSelect} />
    </>
  );
}

/** From the fullest to the shortest. */
function accessWordings({ kind, expression }: AccessScene, { element, value }: LaneAccess): string[] {
  const result = `${element} ${kind === 'load' ? '=' : '←'} ${value}`;
  return expression === element ? [result] : [`${expression} is ${result}`, result];
}

function ThreadCard({ closeUp: { access, warp }, box, selection }: Props) {
  const lane = selectedLane(selection, warp);
  const own = access.lanes.find((it) => it.lane === lane);
  const room = box.width - 26;
  const wordings = own ? accessWordings(access, own) : [];
  const told = wordings.find((text) => codeWidth(text) <= room) ?? fitCode(wordings.at(-1) ?? '', room);
  const state = warp.lanes[lane];
  return (
    <g>
      <rect className="v-card" {...box} rx={7} />
      <text x={box.x + 13} y={box.y + 14}>
        <tspan className="v-ink v-bold">Thread {warp.warp * 32 + lane}</tspan> is lane {lane} of this warp
      </text>
      <text className={own ? 'v-code v-ink' : ''} x={box.x + 13} y={box.y + 32}>
        {own
          ? told
          : state === 'faulted'
            ? 'Its address is not valid.'
            : fitWords(`It is ${LANE_WORDS[state]}, so it takes no part.`, room)}
      </text>
    </g>
  );
}

function ByteBar({ used, fetched, verb, box }: { used: number; fetched: number; verb: string; box: Box }) {
  const bar = { ...box, y: bottom(box) - 25, height: 25 };
  const usedBox = { ...bar, width: (bar.width * used) / fetched };
  const wasteBox = { ...bar, x: right(usedBox) + 2, width: Math.max(0, bar.width - usedBox.width - 2) };
  const wasted = fetched - used;
  return (
    <g data-used-bytes={used} data-fetched-bytes={fetched}>
      <text className="v-larger" x={box.x} y={box.y + 8}>
        <tspan className="v-ink v-bold">
          {plural(fetched, 'byte')} {verb}
        </tspan>{' '}
        · counted
      </text>
      <rect className="v-solid-text" {...usedBox} rx={4} />
      <text className="v-middle v-bold v-on-ink" x={middleX(usedBox)} y={middleY(bar)}>
        {firstFitting([wasted === 0 ? `all ${used} used` : `${used} used`, `${used}`], usedBox.width - 4)}
      </text>
      {wasted > 0 && <rect className="v-hollow" {...inset(wasteBox, 0.5)} rx={4} />}
      <text className="v-middle v-bold v-hued" x={middleX(wasteBox)} y={middleY(bar)}>
        {firstFitting([`${wasted} wasted`, `${wasted}`], wasteBox.width - 4)}
      </text>
    </g>
  );
}

function constantVerdict({ fetches }: FetchCloseUp): string {
  return fetches.length === 1 ? 'one address, broadcast' : `${fetches.length} addresses, one at a time`;
}

/** The Memory view's form: sectors, wires, lanes, and under them the chosen thread and the bytes. */
export function Fetches(props: Props) {
  const { closeUp, box } = props;
  const { access, warp, fetches } = closeUp;
  const narrow = isNarrow(box.width);
  const row = { ...box, height: narrow ? 46 : 61 };
  const foot = { ...box, y: bottom(box) - 46, height: 46 };
  const [card, cost] = narrow ? [{ ...foot, y: foot.y - 52 }, foot] : columnsOf(foot, 2, 24);
  const lanes = narrow
    ? { ...box, x: box.x + 50, y: card.y - 28, width: box.width - 50, height: 20 }
    : { x: box.x + SIDE, y: card.y - 34, width: box.width - 2 * SIDE + 8, height: 23 };
  return (
    <g className={`hue-${access.hue}`} role="group" aria-label={`Lanes wired to ${access.expression}`}>
      <rect className="v-funnel" {...row} rx={7} />
      <WiredLanes {...props} row={row} lanes={lanes} />
      <text className="hue-device v-bold v-hued" x={box.x} y={lanes.y + (narrow ? 10 : 3)}>
        Warp {warp.warp}
      </text>
      {!narrow && (
        <>
          <text x={box.x} y={lanes.y + 19}>
            {plural(access.lanes.length, 'lane')}
          </text>
          <text className="v-end v-bold v-ink" x={right(box)} y={lanes.y + 3}>
            One request
          </text>
          <text className="v-end" x={right(box)} y={lanes.y + 19}>
            {access.line === undefined ? access.kind : `line ${access.line}, ${access.kind}`}
          </text>
        </>
      )}
      <ThreadCard {...props} box={card} />
      {closeUp.kind === 'sectors' ? (
        <ByteBar
          used={closeUp.usedBytes}
          fetched={fetches.length * SECTOR_BYTES}
          verb={access.kind === 'load' ? 'fetched' : 'of sectors touched'}
          box={cost}
        />
      ) : (
        <text className="v-larger" x={cost.x} y={middleY(cost)}>
          Constant memory serves <tspan className="v-bold v-hued">{constantVerdict(closeUp)}</tspan>
        </text>
      )}
    </g>
  );
}

/** The Warps view's form, in a panel whose lanes line up with those above. */
export function FetchPanel(props: Props & { readonly lanes: Box }) {
  const { closeUp, box } = props;
  const { access, fetches, usedBytes } = closeUp;
  const sectors = closeUp.kind === 'sectors';
  const lanes = { ...props.lanes, y: bottom(box) - 32, height: 20 };
  const row = { ...lanes, y: box.y + PANEL_HEADER + 2, height: box.height >= 175 ? 61 : 47 };
  const bytes = ` It uses ${usedBytes} of the ${plural(fetches.length * SECTOR_BYTES, 'byte')} in its sectors.`;
  return (
    <Panel
      box={box}
      hue={access.hue}
      title={sectors ? (access.hue === 'host' ? 'Pinned memory' : 'Global memory') : 'Constant memory'}
      explanation={`${access.kind} of ${access.expression}.${sectors ? bytes : ''}`}
      verdict={sectors ? plural(fetches.length, 'sector') : constantVerdict(closeUp)}
      basis="counted"
    >
      <text x={box.x + PANEL_PADDING} y={middleY(row)}>
        {firstFitting(sectors ? ['32 bytes each', '32 B'] : ['addresses'], lanes.x - box.x - PANEL_PADDING)}
      </text>
      <text x={box.x + PANEL_PADDING} y={middleY(lanes)}>
        lanes
      </text>
      <WiredLanes
        {...props}
        row={row}
        lanes={lanes}
        centre={lanes.x + (lanes.width * laneCountOf(closeUp.warp)) / LANES / 2}
      />
    </Panel>
  );
}
