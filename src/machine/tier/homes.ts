// Where a region's values live in a warp's area, and how a lane's words lie there.
import { Shape, shapeOf } from '../code/registers';
import { WARP_SIZE } from '../state';
import { CHUNK_BYTES, VECTOR_BYTES } from './area';
import { partsOf } from './operations/chunk';
import { type Region, type Slot, slotsOf, type Value } from './region/graph';

/** After a value's flag comes the word that says where its unwritten lanes came from. */
export const FLAG_SOURCE = 4;

/** Gives the area's size. The words that say which slots are alive come first, from `start` to `aliveEnd`. */
export function assignHomes(region: Region, start: number): { aliveEnd: number; bytes: number } {
  let end = start;
  const take = (bytes: number) => {
    const align = Math.min(bytes, CHUNK_BYTES);
    end = Math.ceil(end / align) * align + bytes;
    return end - bytes;
  };
  const slots = slotsOf(region).filter(({ form }) => form !== 'real');
  for (const slot of slots) slot.alive = take(4);
  const aliveEnd = take(CHUNK_BYTES);
  const values = new Set([
    ...region.contexts.flatMap((context) => [...context.values.values()]),
    ...slots.flatMap(({ cells }) => cells),
    ...region.blocks.flatMap(({ nodes }) => nodes.flatMap(({ results }) => results)),
  ]);
  for (const value of values) if (value.flagged) value.flag = take(8);
  for (const value of values) if (value.uniform) value.home = take(8);
  for (const value of values)
    if (!value.uniform) value.home = take(value.linear ? CHUNK_BYTES : partsOf(value.type) * VECTOR_BYTES);
  for (const slot of slots)
    if (slot.form === 'array') slot.home = take(arrayWords(slot) * (VECTOR_BYTES + CHUNK_BYTES));
  return { aliveEnd, bytes: take(CHUNK_BYTES) };
}

/** The offset of a lane's low (0) or high (1) word, unless the value is linear. */
export function wordOf({ uniform, home, type }: Value, lane: number, half: number): number {
  if (uniform) return home + 4 * half;
  if (shapeOf(type) !== Shape.Double) return home + 4 * (lane + WARP_SIZE * half);
  return home + (lane >> 2) * CHUNK_BYTES + ((lane >> 1) & 1) * VECTOR_BYTES + 8 * (lane & 1) + 4 * half;
}

/** An array is a vector for each of its words. Then comes a word for each byte: the lanes that have never written it. */
export function arrayWords({ begin }: Slot): number {
  return Math.max(1, Math.ceil(begin.bytes / 4));
}

export function arrayFlags(slot: Slot): number {
  return slot.home + arrayWords(slot) * VECTOR_BYTES;
}

export function arrayByte({ home }: Slot, lane: number, offset: number): number {
  return home + (offset >> 2) * VECTOR_BYTES + 4 * lane + (offset & 3);
}
