import type { ThreadCloseUp } from '../../../engine/scene/types';
import { bottom, columnsOf, middleX, middleY, right, type Box } from '../parts/geometry';
import { grouped } from '../parts/text';
import { Panel, PANEL_HEADER } from './Panel';

interface Props {
  readonly closeUp: ThreadCloseUp;
  readonly box: Box;
  readonly lanes: Box;
}

const OPERATORS = ['×', '+', '='];

/** The index formula, with the chosen thread's own numbers. */
export function ThreadIdentity({ closeUp: { thread, axes }, box, lanes }: Props) {
  const top = box.y + PANEL_HEADER + 4;
  const pitch = (bottom(box) - 8 - top) / axes.length;
  const tall = pitch > 60;
  return (
    <Panel
      box={box}
      hue="device"
      title={`Thread ${thread}`}
      explanation="Every thread runs the same code. Only these numbers tell it which data is its own."
      verdict={`warp ${thread >> 5}, lane ${thread & 31}`}
    >
      {axes.map(({ axis, blockIdx, blockDim, threadIdx }, row) => {
        const height = Math.min(72, pitch - 6);
        const cards = columnsOf({ ...lanes, y: top + row * pitch + (pitch - 6 - height) / 2, height }, 4, 36);
        const terms = [
          { name: `blockIdx.${axis}`, value: blockIdx },
          { name: `blockDim.${axis}`, value: blockDim },
          { name: `threadIdx.${axis}`, value: threadIdx },
          { name: 'in the grid', value: blockIdx * blockDim + threadIdx },
        ];
        return (
          <g key={axis}>
            <text className="v-end" x={lanes.x - 12} y={middleY(cards[0])}>
              along {axis}
            </text>
            {terms.map(({ name, value }, index) => {
              const card = cards[index];
              return (
                <g key={name}>
                  <rect className={index === 3 ? 'v-card v-card-result' : 'v-card'} {...card} rx={7} />
                  <text
                    className={`${index < 3 ? 'v-code' : ''} ${tall ? 'v-middle' : ''}`}
                    x={tall ? middleX(card) : card.x + 10}
                    y={middleY(card) - (tall ? 15 : 0)}
                  >
                    {name}
                  </text>
                  <text
                    className={`v-bold v-hued ${tall ? 'v-middle v-figure' : 'v-end v-larger'}`}
                    x={tall ? middleX(card) : right(card) - 10}
                    y={middleY(card) + (tall ? 11 : 0)}
                  >
                    {grouped(value)}
                  </text>
                  <text className="v-middle v-heading" x={right(card) + 18} y={middleY(card)}>
                    {OPERATORS[index]}
                  </text>
                </g>
              );
            })}
          </g>
        );
      })}
    </Panel>
  );
}
