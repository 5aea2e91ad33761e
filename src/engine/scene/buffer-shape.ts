// How a buffer is drawn: as the student chose, or else as its type and size suggest.
import type { DataType } from '../../ir/data-type';
import type { CellPlan } from './cell-map';
import { planeOf } from './matrix-width';
import type { Moment } from './moment';
import type { Store } from './stores';
import type { BufferDisplay, Shape } from './types';
import { isLibraryObject } from './values';

/** Up to here every element has a cell large enough to tell its state from. */
const MOST_PLAIN_CELLS = 4096;
const MOST_MEMBERS = 8;
const MOST_ZOOM = 6;
/** The most cells that a buffer gets in the map, where it shares the room, and when it is open. */
const MOST_CELLS = { row: 4096, matrix: 128 * 128, image: 256 * 256, open: 512 * 512 };
const FEWEST_PIXELS = 256;

export interface BufferForm {
  readonly shape: Shape;
  readonly shapes: readonly Shape[];
  readonly plan: CellPlan;
}

export function isNumber({ kind, size }: DataType): boolean {
  return ['integer', 'char', 'float', 'bool', 'enum'].includes(kind) && size <= 8;
}

/** The members of a struct such as `uchar4` or `float3`, which can be red, green and blue. */
export function colourChannels(types: readonly DataType[], type: DataType) {
  if (type.kind !== 'record' || type.fields.length < 3 || type.fields.length > 4) return undefined;
  const { fields } = type;
  return fields.every((it) => !it.bits && it.type === fields[0].type && isNumber(types[it.type]))
    ? fields
    : undefined;
}

function membersOf(type: DataType) {
  if (type.kind !== 'record' || isLibraryObject(type)) return undefined;
  const { fields } = type;
  const apart = fields.every((field, index) => index === 0 || field.offset > fields[index - 1].offset);
  return apart && fields.length > 1 && fields.length <= MOST_MEMBERS && !fields.some(({ bits }) => bits)
    ? fields
    : undefined;
}

export function displayOf({ selection }: Moment, { name, allocation }: Store): BufferDisplay {
  const buffers = selection.display?.buffers ?? {};
  const key = [name, allocation.name].find((each) => each !== undefined && Object.hasOwn(buffers, each));
  return key === undefined ? {} : buffers[key];
}

export function formOf(moment: Moment, store: Store, open: boolean, around: number): BufferForm {
  const { types } = moment.machine.program.module;
  const { type, count, allocation } = store;
  const chosen = displayOf(moment, store);
  const plane = planeOf(moment, store);
  const members = membersOf(type);
  const colours = colourChannels(types, type);
  const possible: Record<Shape, unknown> = {
    row: true,
    matrix: count > 1,
    struct: members,
    heat: count > 1 && isNumber(type),
    image: count > 1 && (isNumber(type) || colours),
  };
  const shapes = (Object.keys(possible) as Shape[]).filter((shape) => possible[shape]);

  const sample = colours ? types[colours[0].type] : type;
  const pixels =
    (sample.size === 1 && 'signed' in sample && !sample.signed) || allocation.origin === 'cudaMallocArray';
  const suggested = (): Shape => {
    if (plane && pixels && possible.image && count >= FEWEST_PIXELS) return 'image';
    if (members && count * members.length <= MOST_PLAIN_CELLS && !plane) return 'struct';
    if (possible.heat && count > MOST_PLAIN_CELLS && count <= MOST_CELLS.open) return 'heat';
    return plane || chosen.columns ? 'matrix' : 'row';
  };
  const shape = chosen.shape && shapes.includes(chosen.shape) ? chosen.shape : suggested();

  const channels = shape === 'image' ? (plane?.channels ?? 1) : 1;
  const known = chosen.columns ? chosen.columns * channels : plane && plane.width * plane.channels;
  const squarish = 2 ** Math.ceil(Math.log2(count) / 2);
  const rows = {
    row: undefined,
    struct: undefined,
    heat: known,
    matrix: known ?? squarish,
    image: known ?? squarish,
  };
  const rowLength = rows[shape] && Math.min(rows[shape], count);
  const inMap = shape === 'image' ? MOST_CELLS.image : rowLength ? MOST_CELLS.matrix : MOST_CELLS.row;
  // An open matrix shows the padding at the ends of its rows, which would only dwarf an image.
  const whole = open && (shape !== 'image' || Boolean(moment.selection.display?.zoom));
  const perElement = shape === 'struct' ? (members?.length ?? 1) : 1;
  return {
    shape,
    shapes,
    plan: {
      rowLength,
      firstColumns: whole || chosen.columns || !rowLength ? undefined : plane?.reached,
      channels,
      members: shape === 'struct' ? members : undefined,
      mostCells: (open ? MOST_CELLS.open : inMap) / perElement,
      zoom: open ? Math.min(MOST_ZOOM, moment.selection.display?.zoom ?? 0) : 0,
      around,
    },
  };
}
