// A buffer's cells and heading, in words.
import type { BufferScene, CellChoice } from '../../../engine/scene/types';
import { codeWidth, firstFitting, fitName, wordsWidth } from '../parts/text';
import { describePaint, paintRange } from './shades';

const STATES = ['never written', 'partly written', 'written'];
const PLAIN_PLACES = ['heap', 'static'];
/** Names are set a size larger than labels. */
const NAME_SCALE = 1.09;

/** The element at a cell's top left. */
export function elementOf({ binning, members }: BufferScene, cell: number): number {
  const { rowLength, left, top, width, across, down } = binning;
  const bin = Math.floor(cell / (members?.length ?? 1));
  const columns = Math.ceil(width / across);
  return (top + Math.floor(bin / columns) * down) * rowLength + left + (bin % columns) * across;
}

export function choiceOf(buffer: BufferScene, cell: number): CellChoice {
  return { buffer: buffer.key, name: buffer.name, index: elementOf(buffer, cell) };
}

function nameCell(buffer: BufferScene, cell: number): string {
  const { name, elements, members, columns, binning } = buffer;
  const { rowLength, across, down } = binning;
  const index = elementOf(buffer, cell);
  const span = (first: number, length: number, end: number) =>
    length > 1 ? `${first}…${Math.min(end, first + length) - 1}` : `${first}`;
  const member = members ? `.${members[cell % members.length]}` : '';
  if (elements === 1) return name + member;
  if (!columns) return `${name}[${span(index, across, elements)}]${member}`;
  const [row, column] = [Math.floor(index / rowLength), index % rowLength];
  const place = `row ${span(row, down, Math.ceil(elements / rowLength))}, column ${span(column, across, rowLength)}`;
  return across * down > 1 || buffer.type.includes('][')
    ? `${name}, ${place}`
    : `${name}[${index}] (${place})`;
}

export function describeCell(buffer: BufferScene, cell: number): string {
  const { probed, written, elementsPerCell } = buffer;
  const value =
    buffer.values?.[cell] ?? (probed?.index === elementOf(buffer, cell) ? probed.value : undefined);
  const known = written[cell] > 0 && value && elementsPerCell === 1;
  const contents = known ? ` = ${value}` : `: ${STATES[written[cell]]}`;
  return [nameCell(buffer, cell) + contents, describePaint(buffer, cell)].filter(Boolean).join(', ');
}

export function describeBuffer(buffer: BufferScene): string {
  const { name, type, place, note, scale } = buffer;
  return [name, type, place, note, paintRange(buffer), scale].filter(Boolean).join(', ');
}

/** As much as fits. The scale and the paint's key matter most, since the picture misleads without them. */
export function headingOf(buffer: BufferScene, width: number) {
  const { place, note, scale } = buffer;
  const range = paintRange(buffer);
  const name = fitName(buffer.name, width / NAME_SCALE);
  const room = width - codeWidth(name) * NAME_SCALE - 8;
  // `heap` matters less than what is written, and that a buffer is not all written matters more than its type.
  const [plain, special] = PLAIN_PLACES.includes(place) ? [place, ''] : ['', place];
  const lacking = note === 'all written' ? '' : note;
  const brief = lacking === 'never written' ? 'unwritten' : lacking.replace(/ written$/, '');
  const vital = scale || range || lacking;
  const vitalFits = vital !== '' && wordsWidth(vital) <= room;
  const type = codeWidth(buffer.type) + (vitalFits ? wordsWidth(vital) + 8 : 0) <= room ? buffer.type : '';
  const choices = [
    [place, note, range, scale],
    [special, note, range, scale],
    [special, lacking, range, scale],
    [special, lacking, scale],
    [lacking, range, scale],
    [lacking, scale],
    [brief, scale],
    [range, scale],
    [scale],
    [range],
    [special],
    [brief],
    [plain],
  ];
  const wordings = choices.map((parts) => parts.filter(Boolean).join(' · ')).filter(Boolean);
  const remark = firstFitting(wordings, room - (type ? codeWidth(type) + 8 : 0));
  return { name, type, remark, scaleSaid: remark.includes(scale) };
}
