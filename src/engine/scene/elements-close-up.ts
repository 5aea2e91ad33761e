// A few neighbouring elements with their values, for steps in which no warp meets memory.
import { eventsOf } from '../../analysis/narrate/facts';
import { formatBytes } from '../../analysis/narrate/units';
import type { Transfer } from '../../runtime/records';
import { elementValue, type Located } from './located';
import type { Moment } from './moment';
import type { ElementRow, ElementsCloseUp } from './types';

const WINDOW = 12;
const MOST_ROWS = 4;

type TouchOf = (offset: number, bytes: number) => 'read' | 'write' | undefined;

function windowAround(index: number, count: number): number[] {
  const first = Math.max(0, Math.min(Math.floor(index / WINDOW) * WINDOW, count - WINDOW));
  return Array.from({ length: Math.min(WINDOW, count) }, (_, offset) => first + offset);
}

function wholeRow(
  moment: Moment,
  located: Located,
  indexes: readonly number[],
  touchOf: TouchOf,
): ElementRow {
  const { allocation, name, hue, elementBytes } = located.store;
  const { cell } = moment;
  const cells = indexes.map((index) => ({
    index,
    chosen: cell?.id === allocation.id && cell.index === index,
    value: elementValue(moment, located, index),
    touch: touchOf(index * elementBytes, elementBytes),
  }));
  return { buffer: `${allocation.id}`, bufferName: name, name, hue, cells };
}

function accessTouch({ events }: Moment, { store }: Located): TouchOf {
  const accesses = eventsOf(events, 'access').filter(
    ({ lanes }) => lanes.at(0)?.allocation === store.allocation.id,
  );
  return (offset, bytes) => {
    const hits = accesses.filter((access) =>
      access.lanes.some((lane) => lane.offset < offset + bytes && offset < lane.offset + access.bytes),
    );
    if (hits.length === 0) return undefined;
    return hits.some(({ operation }) => operation !== 'load') ? 'write' : 'read';
  };
}

/** A struct gets a row for each of its first members. */
function around(
  moment: Moment,
  located: Located,
  index: number,
  touchOf = accessTouch(moment, located),
): ElementsCloseUp {
  const { store, address } = located;
  const { types } = moment.machine.program.module;
  const indexes = windowAround(index, store.count);
  const whole = wholeRow(moment, located, indexes, touchOf);
  const fields = store.type.kind === 'record' ? store.type.fields.slice(0, MOST_ROWS) : [];
  const members = fields.map((field) => ({
    ...whole,
    name: `.${field.name}`,
    cells: whole.cells.map(({ index: element, chosen }) => ({
      index: element,
      chosen,
      value: moment.speller.field(address + element * store.elementBytes, field),
      touch: touchOf(element * store.elementBytes + field.offset, types[field.type].size),
    })),
  }));
  return {
    kind: 'elements',
    subject: store.name,
    count: store.count,
    elementBytes: store.elementBytes,
    rows: members.length > 0 ? members : [whole],
  };
}

function routeOf({ direction, pageable }: Transfer): string {
  if (direction === 'device-to-device') return 'within the GPU';
  if (direction === 'host-to-host') return 'within the host';
  if (!pageable) return 'straight over the bus, as the host’s side is pinned';
  return direction === 'host-to-device'
    ? 'into the driver’s pinned buffer, then over the bus'
    : 'over the bus, then out of the driver’s pinned buffer';
}

function transferred(moment: Moment, transfer: Transfer, to: Located, from?: Located): ElementsCloseUp {
  const { bytes, fromOffset, toOffset } = transfer;
  const inside =
    (start: number, touch: 'read' | 'write'): TouchOf =>
    (offset) =>
      offset >= start && offset < start + bytes ? touch : undefined;
  const first = ({ store }: Located, offset: number) =>
    Math.min(store.count - 1, Math.floor(offset / store.elementBytes));
  const [source, destination] = [fromOffset ?? 0, toOffset ?? 0];
  if (from?.store.elementBytes !== to.store.elementBytes) {
    return around(moment, to, first(to, destination), inside(destination, 'write'));
  }
  const length = Math.min(
    WINDOW,
    from.store.count - first(from, source),
    to.store.count - first(to, destination),
  );
  const row = (located: Located, offset: number, touch: 'read' | 'write') =>
    wholeRow(
      moment,
      located,
      Array.from({ length }, (_, index) => first(located, offset) + index),
      inside(offset, touch),
    );
  return {
    kind: 'elements',
    subject: `the ${formatBytes(bytes)} copy`,
    count: Math.ceil(bytes / to.store.elementBytes),
    elementBytes: to.store.elementBytes,
    rows: [row(from, source, 'read'), row(to, destination, 'write')],
    route: routeOf(transfer),
  };
}

/** The copy that this step made, or else the chosen cell, the touched cell, or the start of the likeliest buffer. */
export function elementsCloseUp(moment: Moment, shown: readonly Located[]): ElementsCloseUp | undefined {
  const { transfer, cell, access, system } = moment;
  const find = (id: number | undefined) => shown.find(({ store }) => store.allocation.id === id);
  const destination = find(transfer?.to);
  if (destination && transfer?.contiguous)
    return transferred(moment, transfer, destination, find(transfer.from));

  // Arrays of one length in one memory usually go together, index by index.
  const withPeers = (located: Located, index: number): ElementsCloseUp => {
    const own = around(moment, located, index);
    const { count, hue, type } = located.store;
    const peers = shown.filter(
      ({ store }) => store.count === count && store.hue === hue && store.element === type.name,
    );
    if (type.kind === 'record' || peers.length < 2) return own;
    const first = Math.floor(peers.indexOf(located) / MOST_ROWS) * MOST_ROWS;
    const rows = peers.slice(first, first + MOST_ROWS).flatMap((peer) => around(moment, peer, index).rows);
    return {
      ...own,
      rows,
      subject: [...new Set(rows.map(({ name }) => name))].join(', '),
    };
  };
  const chosen = find(cell?.id);
  if (chosen && cell) return withPeers(chosen, cell.index);
  const touched = find(access?.lanes[0].allocation);
  if (touched && access)
    return withPeers(touched, Math.floor(access.lanes[0].offset / touched.store.elementBytes));

  const named = moment.statement && new Set(moment.quote(moment.statement.span).match(/\w+/g));
  const lastCopy = system.timeline.entries.findLast(
    ({ to, endStep }) => to !== undefined && endStep <= moment.step,
  );
  const newest = shown.toSorted((a, b) => b.store.allocation.serial - a.store.allocation.serial);
  const likeliest = newest.find(({ store }) => named?.has(store.name)) ?? find(lastCopy?.to) ?? newest.at(0);
  return likeliest && withPeers(likeliest, 0);
}
