import type { ElementRow, ElementsCloseUp } from '../../../engine/scene/types';
import { formatCount } from '../../wording';
import { isNarrow } from '../parts/geometry';

const MOST_COLUMNS = { wide: 12, narrow: 4 };

/** Names just the elements that `rows` hold. */
export function captionOf(
  { subject, count, route }: ElementsCloseUp,
  [{ cells }]: readonly ElementRow[],
): string {
  if (cells.length >= count) return subject;
  if (route !== undefined) return `the start of ${subject}`;
  const [first, last] = [cells[0], cells[cells.length - 1]].map(({ index }) => formatCount(index));
  return `${first === last ? `element ${first}` : `elements ${first} to ${last}`} of ${subject}`;
}

/** The columns that fit a width, around the one that matters. */
export function fitElements(closeUp: ElementsCloseUp, width: number) {
  const structs = closeUp.rows.some(({ cells }) => cells.some(({ value }) => value?.startsWith('{')));
  const most = MOST_COLUMNS[isNarrow(width) ? 'narrow' : 'wide'] / (structs ? 2 : 1);
  const columnWith = (key: 'chosen' | 'touch') =>
    closeUp.rows.map(({ cells }) => cells.findIndex((cell) => cell[key])).find((at) => at >= 0);
  const wanted = closeUp.route === undefined ? (columnWith('chosen') ?? columnWith('touch') ?? 0) : 0;
  const first = Math.floor(wanted / most) * most;
  const rows = closeUp.rows.map((row) => ({ ...row, cells: row.cells.slice(first, first + most) }));
  return { rows, caption: captionOf(closeUp, rows) };
}
