import type { ElementsCloseUp } from '../../../engine/scene/types';
import { bottom, clamp, columnsOf, inset, middleX, middleY, type Box } from '../parts/geometry';
import type { Selecting } from '../parts/interaction';
import { codeWidth, fitCode, fitValue, fitWords, wordsWidth } from '../parts/text';
import { fitElements } from './elements-layout';
import { Wires } from './Wires';

interface Props extends Selecting {
  readonly closeUp: ElementsCloseUp;
  readonly box: Box;
}

const INDEX_LINE = 20;
const WIDEST_CELL = 130;

function Route({ text, x, y }: { readonly text: string; readonly x: number; readonly y: number }) {
  const width = wordsWidth(text) + 12;
  return (
    <>
      <rect className="v-pill" x={x - width / 2} y={y - 11} width={width} height={22} rx={11} />
      <text className="v-middle v-ink" x={x} y={y}>
        {text}
      </text>
    </>
  );
}

/** Neighbouring elements with their indices and values. A copy wires its source to its destination. */
export function Elements({ closeUp, box, selection, onSelect }: Props) {
  const { route } = closeUp;
  const copy = route !== undefined;
  const { rows, caption } = fitElements(closeUp, box.width);
  const nameWidth = clamp(
    Math.max(...rows.map(({ name }) => codeWidth(name))) * 1.09 + 14,
    48,
    box.width / 5,
  );
  const inner = inset(box, 14, 10);
  const count = Math.max(...rows.map(({ cells }) => cells.length));
  const width = Math.min(inner.width - nameWidth, count * WIDEST_CELL);
  const x = middleX(inner) - (width - nameWidth) / 2;
  const addressed = !copy && inner.height >= 2 * INDEX_LINE + rows.length * 34;
  const room = inner.height - INDEX_LINE * (copy || addressed ? 2 : 1);
  const height = copy ? Math.min(36, room / 2 - 15) : Math.min(60, room / rows.length - 4);
  const pitch = copy ? room - height : height + 4;
  const top = inner.y + INDEX_LINE + (copy ? 0 : (room - rows.length * pitch) / 2);
  const boxes = rows.map((_, row) => columnsOf({ x, y: top + row * pitch, width, height }, count, 4));
  const foot = top + rows.length * pitch + 8;
  const wires = (copy ? rows[1].cells : []).flatMap(({ touch }, lane) => {
    const [from, to] = [boxes[0][lane], boxes[1][lane]];
    return touch
      ? [{ lane, from: { x: middleX(from), y: bottom(from) }, to: { x: middleX(to), y: to.y } }]
      : [];
  });
  return (
    <g className={`hue-${rows[rows.length - 1].hue}`} role="group" aria-label={caption}>
      <rect className="v-region" {...box} rx={10} />
      <Wires wires={wires} chosen={-1} />
      {route && (
        <Route text={fitWords(route, box.width - 44)} x={middleX(box)} y={top + (pitch + height) / 2} />
      )}
      {addressed && (
        <>
          <text className="v-end" x={x - 12} y={top - 11}>
            index
          </text>
          <text className="v-end" x={x - 12} y={foot}>
            byte
          </text>
          {rows[0].cells.map(({ index }, column) => (
            <text key={index} className="v-code v-middle" x={middleX(boxes[0][column])} y={foot}>
              {fitValue(`${index * closeUp.elementBytes}`, boxes[0][column].width + 4)}
            </text>
          ))}
        </>
      )}
      {rows.map(({ buffer, bufferName, name, hue, cells }, row) => (
        <g key={row} className={`hue-${hue} v-code v-valued`}>
          <text className="v-end v-bold v-hued v-larger" x={x - 12} y={middleY(boxes[row][0])}>
            {fitCode(name, (nameWidth - 12) / 1.09)}
          </text>
          {cells.map(({ index, value, touch, chosen }, column) => {
            const cell = boxes[row][column];
            return (
              <g
                key={index}
                className="v-pressable"
                onClick={() =>
                  onSelect({ ...selection, cell: chosen ? undefined : { buffer, name: bufferName, index } })
                }
              >
                {(row === 0 || copy) && (
                  <text
                    className="v-middle"
                    x={middleX(cell)}
                    y={row === 0 ? cell.y - 11 : bottom(cell) + 12}
                  >
                    {fitValue(`${index}`, cell.width + 4)}
                  </text>
                )}
                <rect
                  className={chosen ? 'v-cell v-cell-chosen' : 'v-cell'}
                  data-state={touch ?? (value === undefined ? 'unwritten' : 'written')}
                  {...cell}
                  rx={4}
                />
                {value === undefined ? (
                  <rect className="v-hatched" {...inset(cell, 2)} />
                ) : (
                  <text
                    className={`v-middle ${touch ? 'v-on-hue' : 'v-ink'}`}
                    x={middleX(cell)}
                    y={middleY(cell)}
                  >
                    {fitValue(value, cell.width - 4)}
                  </text>
                )}
              </g>
            );
          })}
        </g>
      ))}
    </g>
  );
}
