// How much of each cell has been written.
import type { DataType } from '../../ir/data-type';
import { countLanes } from '../../machine/lanes';
import type { Machine } from '../../machine/machine';
import type { Arena } from '../../machine/memory/arena';
import { isByteWritten } from '../../machine/memory/written';
import type { CellMap } from './cell-map';
import type { Located } from './located';

export const [NEVER, PARTLY, WHOLLY] = [0, 1, 2];

/** On its own, so that the loop over a large buffer is compiled for small integers alone. */
function bitsSet(words: Int32Array, first: number, length: number): number {
  let count = 0;
  for (let index = first, end = first + length; index < end; index++) {
    const word = words[index];
    if (word === -1) count += 32;
    else if (word !== 0) count += countLanes(word);
  }
  return count;
}

function writtenBytes({ u8, i32 }: Arena, address: number, bytes: number): number {
  const end = address + bytes;
  let [at, count] = [address, 0];
  for (; at < end && (at & 31) !== 0; at++) count += Number(isByteWritten(u8, at));
  // One word of the shadow covers 32 bytes.
  const words = (end - at) >>> 5;
  count += bitsSet(i32, at >>> 5, words);
  at += words * 32;
  for (; at < end; at++) count += Number(isByteWritten(u8, at));
  return count;
}

/** Padding is never written, so a struct is whole without it. */
function solidBytes(types: readonly DataType[], type: DataType): number {
  if (type.kind === 'array') return type.count * solidBytes(types, types[type.element]);
  if (type.kind !== 'record') return type.size;
  const sizes = type.fields.map(({ bits, type: id }) =>
    bits ? bits.width / 8 : solidBytes(types, types[id]),
  );
  return Math.max(
    1,
    Math.min(
      type.size,
      sizes.reduce((sum, size) => sum + size, 0),
    ),
  );
}

/** The share of the whole buffer, or of so many elements from `address`, that has been written, from 0 to 1. */
export function writtenShare(
  { arena, program }: Machine,
  { store, address }: Located,
  count = store.count,
): number {
  const { type } = store;
  return Math.min(
    1,
    writtenBytes(arena, address, count * type.size) / (count * solidBytes(program.module.types, type)),
  );
}

/** The same for each cell. `overall` is the whole buffer's. */
export function writtenShares(machine: Machine, { store, address }: Located, map: CellMap, overall: number) {
  const { arena, program } = machine;
  const { types } = program.module;
  const { type } = store;
  const { members } = map;
  const shares = new Float64Array(map.cells);
  if (overall === 0 || (overall === 1 && solidBytes(types, type) === type.size)) return shares.fill(overall);
  if (members) {
    return shares.map((_, cell) => {
      const { offset, type: id } = members[cell % members.length];
      const start = address + map.firstElement(cell) * type.size + offset;
      return Math.min(1, writtenBytes(arena, start, types[id].size) / solidBytes(types, types[id]));
    });
  }
  const solid = solidBytes(types, type);
  const wanted = new Float64Array(map.cells);
  map.eachRun((cell, first, length) => {
    shares[cell] += writtenBytes(arena, address + first * type.size, length * type.size);
    wanted[cell] += length * solid;
  });
  return shares.map((bytes, cell) => Math.min(1, bytes / wanted[cell]));
}

export function statesOf(shares: Float64Array): Uint8Array {
  const states = new Uint8Array(shares.length);
  for (let cell = 0; cell < shares.length; cell++)
    states[cell] = shares[cell] === 1 ? WHOLLY : shares[cell] > 0 ? PARTLY : NEVER;
  return states;
}
