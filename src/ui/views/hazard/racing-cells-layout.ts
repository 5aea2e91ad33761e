import type { RacePicture } from '../../../analysis/hazards/picture-types';
import { formatCount } from '../../wording';
import { fitWords } from '../parts/text';
import { type Mark, PAD, placeLabel, rect, ROWS_LEFT, text } from './drawing';

export const STRIP_HEIGHT = 58;
const CELL_HEIGHT = 18;
const [LEAST_PITCH, MOST_PITCH] = [6, 30];

function caption({ racing, length, complete }: RacePicture['array'], perCell: number): string {
  const share = complete
    ? `${formatCount(racing.length)} of ${formatCount(length)} cells`
    : `Over ${formatCount(racing.length)} cells`;
  const summary =
    racing.length === 1
      ? `Only this cell of ${formatCount(length)} races.`
      : `${share} race, and are reported once.`;
  return perCell > 1 ? `${summary} Each box stands for ${formatCount(perCell)}.` : summary;
}

/** The whole array in a row, with the cells that race marked, and a ring round the one that is drawn above. */
export function layoutRacingCells({ array, cell }: RacePicture, top: number, width: number): Mark[] {
  const { name, length, racing, shown } = array;
  const room = width - PAD - ROWS_LEFT;
  const perCell = Math.ceil(length / Math.floor(room / LEAST_PITCH));
  const count = Math.ceil(length / perCell);
  const pitch = Math.min(MOST_PITCH, room / count);
  const marked = new Set(racing.map((index) => Math.floor(index / perCell)));
  const boxOf = (index: number, grown = 0) => ({
    x: ROWS_LEFT + index * pitch - grown,
    y: top + 8 - grown,
    width: pitch - 2 + 2 * grown,
    height: CELL_HEIGHT + 2 * grown,
  });
  return [
    ...placeLabel(top + 27, { ...cell, name, where: 'all its cells' }),
    ...Array.from({ length: count }, (_, index) =>
      rect(boxOf(index), marked.has(index) ? 'hue-hazard v-solid' : 'v-card', 2),
    ),
    rect(boxOf(Math.floor(shown / perCell), 2), 'h-ring', 4),
    text(ROWS_LEFT, top + 42, fitWords(caption(array, perCell), room)),
  ];
}
