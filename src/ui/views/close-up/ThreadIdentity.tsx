import type { ThreadCloseUp } from '../../../engine/scene/types';
import { formatCount } from '../../wording';
import { bottom, columnsOf, inset, isNarrow, middleX, middleY, right, type Box } from '../parts/geometry';
import { codeWidth } from '../parts/text';
import { Panel, PANEL_HEADER, PANEL_PADDING } from './Panel';
import { BlockPlane, GridLine } from './ThreadPlace';

const OPERATORS = ['×', '+', '='];
const LINE_HEIGHT = 50;

function Formula({
  axis,
  blockIdx,
  blockDim,
  threadIdx,
  cards,
}: ThreadCloseUp['axes'][number] & { readonly cards: readonly Box[] }) {
  const terms = [
    { name: `blockIdx.${axis}`, value: blockIdx },
    { name: `blockDim.${axis}`, value: blockDim },
    { name: `threadIdx.${axis}`, value: threadIdx },
    { name: cards[0].width > 110 ? `${axis} in the grid` : axis, value: blockIdx * blockDim + threadIdx },
  ];
  return terms.map(({ name, value }, index) => {
    const card = cards[index];
    const stacked = card.height >= 40;
    const room = card.width - (stacked ? 0 : 20 + codeWidth(formatCount(value)));
    const label = codeWidth(name) <= room ? name : name.replace(/\..$/, '');
    return (
      <g key={index} data-term={name} data-value={value}>
        <rect className={index === 3 ? 'v-card v-card-result' : 'v-card'} {...card} rx={7} />
        <text
          className={`${index < 3 ? 'v-code' : ''} ${stacked ? 'v-middle' : ''}`}
          x={stacked ? middleX(card) : card.x + 8}
          y={middleY(card) - (stacked ? 11 : 0)}
        >
          {codeWidth(label) <= room + 4 && label}
        </text>
        <text
          className={`v-bold v-hued ${stacked ? 'v-middle' : 'v-end'} ${stacked && codeWidth(formatCount(value)) * 1.7 < card.width ? 'v-figure' : 'v-larger'}`}
          x={stacked ? middleX(card) : right(card) - 8}
          y={middleY(card) + (stacked ? 9 : 0)}
        >
          {formatCount(value)}
        </text>
        {index < 3 && (
          <text className="v-middle v-heading" x={(right(card) + cards[index + 1].x) / 2} y={middleY(card)}>
            {OPERATORS[index]}
          </text>
        )}
      </g>
    );
  });
}

/** The index formula with the chosen thread's own numbers, and a picture of the place that it works out. */
export function ThreadIdentity({ closeUp, box }: { readonly closeUp: ThreadCloseUp; readonly box: Box }) {
  const { thread, axes } = closeUp;
  const narrow = isNarrow(box.width);
  const flat = axes.length === 1;
  const inner = {
    ...inset(box, narrow ? 8 : PANEL_PADDING),
    y: box.y + PANEL_HEADER,
    height: box.height - PANEL_HEADER - 8,
  };
  const planeWidth = flat || narrow ? 0 : Math.min(300, inner.width * 0.3);
  const formulas = {
    ...inner,
    width: inner.width - planeWidth,
    height: inner.height - (flat ? LINE_HEIGHT : 0),
  };
  const pitch = formulas.height / axes.length;
  const height = Math.min(56, pitch - 4);
  const rows = axes.map((_, row) =>
    columnsOf(
      { ...formulas, y: inner.y + row * pitch + (pitch - 4 - height) / 2, height },
      4,
      narrow ? 12 : 24,
    ),
  );
  const result = rows[0][3];
  return (
    <Panel
      box={box}
      hue="device"
      title={`Thread ${thread}`}
      explanation="Every thread runs the same code. Only these numbers tell it which data is its own."
      verdict={`warp ${thread >> 5}, lane ${thread & 31}`}
    >
      {axes.map((axis, row) => (
        <Formula key={axis.axis} {...axis} cards={rows[row]} />
      ))}
      {flat && (
        <GridLine
          axis={axes[0]}
          from={{ x: middleX(result), y: bottom(result) }}
          box={{ ...inner, y: bottom(inner) - 30, height: 30 }}
        />
      )}
      {planeWidth > 0 && (
        <BlockPlane closeUp={closeUp} box={{ ...inner, x: right(formulas) + 20, width: planeWidth - 20 }} />
      )}
    </Panel>
  );
}
