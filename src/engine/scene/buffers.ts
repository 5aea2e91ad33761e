// One allocation as cells: which are written, what they hold, and which this step touched.
import { eventsOf } from '../../analysis/narrate/facts';
import { counted, grouped } from '../../analysis/narrate/sentence';
import type { DataType } from '../../ir/data-type';
import type { Arena } from '../../machine/memory/arena';
import { isByteWritten } from '../../machine/memory/written';
import { Home } from '../../runtime/cuda/migration';
import { sectorElements } from './access-close-up';
import type { Moment } from './moment';
import type { Store } from './stores';
import type { BufferScene, CellMark } from './types';

const MOST_VALUES = 512;
const MOST_CELLS = 4096;
const MOST_MATRIX_CELLS = 128 * 128;
const MOST_BINS = 1024;
const MOST_MARKS = 512;
const [NEVER, PARTLY, WHOLLY] = [0, 1, 2];

/** A store with the place of its bytes, which for shared and local memory depends on who looks. */
export interface Located {
  readonly store: Store;
  readonly address: number;
}

export function locate({ machine, focus }: Moment, store: Store): Located | undefined {
  const { id, base, space, live } = store.allocation;
  const address = live
    ? machine.memory.locate({ id, address: base }, focus?.warp, space === 'local' ? focus?.lane : 0)
    : -1;
  return address < 0 || store.count === 0 ? undefined : { store, address };
}

function writtenState({ u8, i32 }: Arena, address: number, bytes: number): number {
  const end = address + bytes;
  const first = isByteWritten(u8, address);
  let at = address;
  for (; at < end && (at & 31) !== 0; at++) if (isByteWritten(u8, at) !== first) return PARTLY;
  // One word of the shadow covers 32 bytes.
  const alike = first ? -1 : 0;
  for (; at + 32 <= end; at += 32) if (i32[at >>> 5] !== alike) return PARTLY;
  for (; at < end; at++) if (isByteWritten(u8, at) !== first) return PARTLY;
  return first ? WHOLLY : NEVER;
}

/** Padding is never written, so a struct is judged by its members. */
function elementState(moment: Moment, address: number, type: DataType): number {
  const state = writtenState(moment.machine.arena, address, type.size);
  if (state !== PARTLY || type.kind !== 'record') return state;
  const { types } = moment.machine.program.module;
  return type.fields.every(
    (field) => elementState(moment, address + field.offset, types[field.type]) === WHOLLY,
  )
    ? WHOLLY
    : PARTLY;
}

/** A flat array is drawn square if it is a square number long and some launch has two dimensions. */
function matrixWidth({ system }: Moment, { lengths, count }: Store): number | undefined {
  if (count > MOST_MATRIX_CELLS) return undefined;
  if (lengths.length > 1) return lengths.at(-1);
  const side = Math.sqrt(count);
  const planar = system.launches.entries.slice(0, 64).some(({ block }) => block[1] > 1);
  return planar && side > 1 && Number.isInteger(side) ? side : undefined;
}

function marksOf(moment: Moment, store: Store, perCell: number): CellMark[] {
  const { id, space } = store.allocation;
  const { focus, statement } = moment;
  const actor = statement?.actor;
  const sameBlock = actor?.side === 'device' && actor.block === focus?.block;
  if ((space === 'shared' && !sameBlock) || (space === 'local' && !moment.focusStepped)) return [];
  const marks = new Map<number, { cell: number; touch: CellMark['touch']; lanes: number[] }>();
  const mark = (element: number, touch: CellMark['touch'], lane?: number) => {
    const cell = Math.floor(Math.min(element, store.count - 1) / perCell);
    const known = marks.get(cell) ?? { cell, touch, lanes: [] };
    if (touch === 'write' || known.touch === 'unused') known.touch = touch;
    if (lane !== undefined && !known.lanes.includes(lane)) known.lanes.push(lane);
    marks.set(cell, known);
  };
  for (const access of eventsOf(moment.events, 'access')) {
    if (marks.size > MOST_MARKS) break;
    const fetches =
      access.operation === 'load' && access.cost > 0 && space !== 'shared' && space !== 'constant';
    for (const lane of access.lanes) {
      if (lane.allocation !== id || (space === 'local' && lane.lane !== focus?.lane)) continue;
      const [first, last] = fetches ? sectorElements(lane, store) : [0, -1];
      for (let element = first; element <= last; element++) mark(element, 'unused');
      const end = (lane.offset + access.bytes) / store.elementBytes;
      for (let element = Math.floor(lane.offset / store.elementBytes); element < end; element++) {
        mark(
          element,
          access.operation === 'load' ? 'read' : 'write',
          moment.focusStepped ? lane.lane : undefined,
        );
      }
    }
  }
  return [...marks.values()];
}

function sweptBy(
  { transfer }: Moment,
  { allocation: { id }, elementBytes }: Store,
  perCell: number,
): BufferScene['swept'] {
  if (!transfer?.contiguous || (transfer.to !== id && transfer.from !== id)) return undefined;
  const start = (transfer.to === id ? transfer.toOffset : transfer.fromOffset) ?? 0;
  const [first, last] = [start, start + transfer.bytes - 1].map((byte) =>
    Math.floor(byte / elementBytes / perCell),
  );
  return { first, last, touch: transfer.to === id ? 'write' : 'read' };
}

function managedPlace({ system }: Moment, id: number): string {
  const homes = system.state.cuda.context.managed.get(id)?.homes;
  const [onHost, onDevice] = [Home.Host, Home.Device].map((home) => homes?.some((page) => page & home));
  if (onHost) return onDevice ? 'pages on both sides' : 'pages on the host';
  return onDevice ? 'pages on the GPU' : 'managed';
}

function placeOf(moment: Moment, { allocation: { id, space, origin } }: Store): string {
  if (space === 'managed') return managedPlace(moment, id);
  if (space === 'pinned') return space;
  if (space !== 'host') return '';
  return origin === 'stack' ? '' : origin === 'static' ? origin : 'heap';
}

function noteOf(written: Uint8Array, perCell: number): string {
  if (perCell > 1) return `1 cell = ${counted(perCell, 'element')}`;
  const whole = written.reduce((sum, state) => sum + Number(state === WHOLLY), 0);
  if (whole === written.length) return written.length > 1 ? 'all written' : '';
  if (whole === 0) return written.includes(PARTLY) ? 'partly written' : 'never written';
  return `${grouped(whole)} of ${grouped(written.length)} written`;
}

export function elementValue(moment: Moment, { store, address }: Located, index: number): string | undefined {
  return moment.speller.at(address + index * store.elementBytes, store.type);
}

export function bufferScene(moment: Moment, located: Located): BufferScene {
  const { store, address } = located;
  const { count, elementBytes } = store;
  const columns = matrixWidth(moment, store);
  const perCell = columns || count <= MOST_CELLS ? 1 : 2 ** Math.ceil(Math.log2(count / MOST_BINS));
  const written = new Uint8Array(Math.ceil(count / perCell));
  for (let cell = 0; cell < written.length; cell++) {
    const start = address + cell * perCell * elementBytes;
    written[cell] =
      perCell === 1
        ? elementState(moment, start, store.type)
        : writtenState(moment.machine.arena, start, Math.min(perCell, count - cell * perCell) * elementBytes);
  }
  return {
    key: `${store.allocation.id}`,
    name: store.name,
    type: store.element + store.lengths.map((length) => `[${length}]`).join(''),
    hue: store.hue,
    place: placeOf(moment, store),
    note: noteOf(written, perCell),
    elements: count,
    elementsPerCell: perCell,
    columns,
    written,
    values:
      count <= MOST_VALUES
        ? Array.from(written, (_, index) => elementValue(moment, located, index) ?? '')
        : undefined,
    marks: marksOf(moment, store, perCell),
    swept: sweptBy(moment, store, perCell),
  };
}
