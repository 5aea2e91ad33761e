import type { SummaryCloseUp } from '../../../engine/scene/types';
import { columnsOf, inset, isNarrow, middleX, middleY, type Box } from '../parts/geometry';
import { Panel, PANEL_HEADER, PANEL_PADDING } from './Panel';

export function Summary({ closeUp: { title, figures }, box }: { closeUp: SummaryCloseUp; box: Box }) {
  const row = {
    ...inset(box, PANEL_PADDING),
    y: box.y + PANEL_HEADER + 6,
    height: box.height - PANEL_HEADER - 20,
  };
  const cards = isNarrow(box.width)
    ? [0, 1].flatMap((line) =>
        columnsOf({ ...row, y: row.y + line * (row.height / 2 + 3), height: row.height / 2 - 3 }, 2, 6),
      )
    : columnsOf(row, figures.length, 12);
  return (
    <Panel box={box} hue="ink" title={title} explanation="Step through it to see each part.">
      {figures.map(({ figure, label, hue }, index) => (
        <g key={label} className={`hue-${hue} v-middle`}>
          <rect className="v-card" {...cards[index]} rx={7} />
          <text className="v-figure v-hued" x={middleX(cards[index])} y={middleY(cards[index]) - 9}>
            {figure}
          </text>
          <text className="v-larger" x={middleX(cards[index])} y={middleY(cards[index]) + 13}>
            {label}
          </text>
        </g>
      ))}
    </Panel>
  );
}
