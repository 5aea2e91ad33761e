import type { AtomicQueue, AtomicsCloseUp } from '../../../engine/scene/types';
import { plural } from '../../wording';
import { bottom, clamp, columnsOf, inset, middleX, middleY, right, type Box } from '../parts/geometry';
import { selectedLane, type Selecting } from '../parts/interaction';
import { codeWidth, fitCode, fitValue } from '../parts/text';
import { turnDelay } from './bank-layout';
import { Panel, PANEL_HEADER, PANEL_PADDING } from './Panel';

const MOST_ROWS = 2;
const WIDEST_COLUMN = 72;
const MEMORY_NAMES: Partial<Record<string, string>> = { shared: 'Shared atomics', host: 'Pinned atomics' };

interface QueueProps {
  readonly queue: AtomicQueue;
  readonly box: Box;
  readonly longest: number;
  readonly chosen: number;
  readonly onChoose: (lane: number) => void;
}

function Turn({ queue, turn, box, longest, chosen, onChoose }: QueueProps & { readonly turn: number }) {
  const lane = queue.lanes[turn];
  return (
    <g
      className={`v-stacked v-pressable ${lane === chosen ? 'hue-ink' : 'hue-device'}`}
      style={{ animationDelay: turnDelay(turn, longest) }}
      data-queue={queue.element}
      onClick={() => onChoose(lane)}
    >
      <title>{`Lane ${lane} has turn ${turn + 1} at ${queue.element}`}</title>
      <rect className="v-solid" {...box} rx={Math.min(3, box.height / 3)} />
      {box.height >= 13 && box.width > 15 && (
        <text className="v-middle v-on-hue" x={middleX(box)} y={middleY(box)}>
          {lane}
        </text>
      )}
    </g>
  );
}

function CellValue({ text, box }: { readonly text: string; readonly box: Box }) {
  return (
    <>
      <rect className="v-solid-text" {...box} rx={4} />
      <text className="v-code v-middle v-on-ink" x={middleX(box)} y={middleY(box)}>
        {fitValue(text, box.width - 2)}
      </text>
    </>
  );
}

/** A long queue stands in line beside its cell. */
function QueueRow(props: QueueProps) {
  const { queue, box, longest } = props;
  const height = Math.min(32, box.height - 22);
  const cellWidth = Math.min(140, box.width / 4);
  const width = Math.min(box.width - cellWidth - 20, longest * 44);
  const cell = {
    x: middleX(box) - (cellWidth + 20 + width) / 2,
    y: middleY(box) - height / 2 - 9,
    width: cellWidth,
    height,
  };
  const places = columnsOf({ ...cell, x: right(cell) + 20, width }, longest, width / longest > 15 ? 3 : 1);
  const change = `${queue.before} → ${queue.after}`;
  const labelY = bottom(cell) + 11;
  return (
    <>
      <CellValue text={codeWidth(change) < cell.width ? change : queue.after} box={cell} />
      <path className="v-arrow" d={`M${right(cell) + 17},${middleY(cell)}h-14m4,-4l-4,4l4,4`} />
      <text className="v-code v-middle v-hued" x={middleX(cell)} y={labelY}>
        {fitCode(queue.element, cell.width + 8)}
      </text>
      {queue.lanes.map((_, turn) => (
        <Turn key={turn} {...props} turn={turn} box={places[turn]} />
      ))}
      <text x={places[0].x} y={labelY}>
        {plural(queue.lanes.length, 'lane')}
        {queue.lanes.length > 1 && ', one at a time'}
      </text>
    </>
  );
}

/** Several queues stand side by side, each above its cell. */
function QueueColumn(props: QueueProps) {
  const { queue, box, longest } = props;
  const cell = { ...box, y: bottom(box) - 36, height: 20 };
  const level = Math.min(22, (cell.y - 3 - box.y) / longest);
  const width = Math.min(box.width, 32);
  const index = /\[(\d+)\]$/.exec(queue.element)?.[1] ?? '';
  return (
    <>
      <CellValue text={box.width > 16 ? queue.after : ''} box={cell} />
      <text className="v-code v-middle v-hued" x={middleX(box)} y={bottom(box) - 6}>
        {[queue.element, `[${index}]`, index].find(
          (text) => text !== '[]' && codeWidth(text) <= box.width + 2,
        )}
      </text>
      {queue.lanes.map((_, turn) => {
        const place = {
          x: middleX(box) - width / 2,
          y: cell.y - 3 - (turn + 1) * level,
          width,
          height: level - (level > 8 ? 2 : 1),
        };
        return <Turn key={turn} {...props} turn={turn} box={place} />;
      })}
    </>
  );
}

/** The lanes that want the same cell wait in a queue for it, and different cells are served together. */
export function Atomics({
  closeUp,
  box,
  selection,
  onSelect,
}: Selecting & { readonly closeUp: AtomicsCloseUp; readonly box: Box }) {
  const { queues, access, warp } = closeUp;
  const longest = Math.max(...queues.map(({ lanes }) => lanes.length));
  const inner = {
    ...inset(box, PANEL_PADDING),
    y: box.y + PANEL_HEADER,
    height: box.height - PANEL_HEADER - 8,
  };
  const shared = {
    longest,
    chosen: selectedLane(selection, warp),
    onChoose: (lane: number) => onSelect({ ...selection, lane }),
  };
  const width = Math.min(inner.width, queues.length * WIDEST_COLUMN);
  const columns = columnsOf(
    { ...inner, x: middleX(inner) - width / 2, width },
    queues.length,
    clamp(width / queues.length / 8, 1, 6),
  );
  const height = inner.height / queues.length;
  return (
    <Panel
      box={box}
      hue={access.hue}
      title={MEMORY_NAMES[access.hue] ?? 'Atomics'}
      explanation="Lanes that want one cell take turns, so no update is lost. A GPU promises no order among them."
      verdict={longest > 1 ? `${plural(longest, 'turn')} at one cell` : 'no waiting'}
      basis="counted"
    >
      {queues.map((queue, index) =>
        queues.length <= MOST_ROWS ? (
          <QueueRow
            key={index}
            queue={queue}
            box={{ ...inner, y: inner.y + index * height, height }}
            {...shared}
          />
        ) : (
          <QueueColumn key={index} queue={queue} box={columns[index]} {...shared} />
        ),
      )}
    </Panel>
  );
}
