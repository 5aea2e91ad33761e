// Where pointers lead: those in variables, and those stored in buffers.
import type { Pointer } from '../../machine/memory/pointer';
import type { CellMap } from './cell-map';
import type { Located } from './located';
import type { Moment } from './moment';
import type { PointerTarget, StoredPointer } from './types';
import { pointersIn, type HeldPointer } from './variables';

/** The drawn cell that holds a byte of an allocation, if it is drawn. */
export type CellFinder = (allocation: number, offset: number) => number | undefined;

/** Nothing, unless it points into a live allocation of the student's. */
export function targetOf(
  { stores }: Moment,
  { id, address }: Pointer,
  onDevice: boolean,
  findCell: CellFinder,
): PointerTarget | undefined {
  const store = stores.get(id);
  if (!store?.allocation.live) return undefined;
  const { base, size, space } = store.allocation;
  const offset = address - base;
  return {
    buffer: `${id}`,
    index: Math.floor(offset / store.elementBytes),
    cell: findCell(id, Math.max(0, Math.min(offset, size - 1))),
    hue: store.hue,
    unreachable: onDevice && space === 'host',
  };
}

/** A container holds several pointers into one buffer, and is drawn as one arrow. */
export function oneForEachBuffer<Held extends Pick<HeldPointer, 'pointer'>>(held: readonly Held[]): Held[] {
  return held.filter(({ pointer }, index) => held.findIndex((it) => it.pointer.id === pointer.id) === index);
}

/** For a buffer with a cell for each element or member. */
export function storedPointers(
  moment: Moment,
  { store, address }: Located,
  map: CellMap,
  findCell: CellFinder,
): StoredPointer[] {
  const { machine } = moment;
  const { id, base, space } = store.allocation;
  // The host may well follow its own pointers in pinned and managed memory.
  const onDevice = space !== 'host' && space !== 'pinned' && space !== 'managed';
  return Array.from({ length: map.cells }, (_, cell) => {
    const member = map.members?.[cell % map.members.length];
    const offset = map.firstElement(cell) * store.elementBytes + (member?.offset ?? 0);
    const held = pointersIn(machine, '', member ? machine.program.module.types[member.type] : store.type, {
      kind: 'memory',
      pointer: { id, address: base + offset },
      address: address + offset,
    });
    return oneForEachBuffer(held).flatMap(({ pointer }) => {
      const target = targetOf(moment, pointer, onDevice, findCell);
      return target ? [{ cell, target }] : [];
    });
  }).flat();
}
