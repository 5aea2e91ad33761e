// For each word that a launch touches: its last plain writer, and two of its other accessors.
import { blockSize } from '../memory/heap';
import type { Memory } from '../memory/memory';
import type { GridOrder, Shadow } from './state';

export const Plane = {
  Writer: 0,
  First: 1,
  Second: 2,
} as const;
export type Plane = (typeof Plane)[keyof typeof Plane];

export const PLANES = [Plane.Writer, Plane.First, Plane.Second];
export const SHADOW_PAGE_SHIFT = 13;
const WORDS_PER_PAGE = 1 << (SHADOW_PAGE_SHIFT - 2);
/** A record is a thread above the bytes that it touched, or zero, and this many words further on its stamp. */
export const STAMP = WORDS_PER_PAGE;
const PLANE_BYTES = blockSize(WORDS_PER_PAGE * 8);

/** A large launch takes its planes in slabs, which snapshots can leave out once they are free. */
const SINGLE_PLANES = 32;
const PLANES_IN_SLAB = 32;
const SLAB_BYTES = PLANES_IN_SLAB * PLANE_BYTES;

/** A word index, or 0. Each plane is made only when needed, so an array that is only read or only written has one. */
export function findPlane({ planes }: Shadow, page: number, plane: Plane): number {
  return (planes.get(4 * page + plane) ?? 0) >>> 2;
}

export function makePlane(memory: Memory, { planes, slabs }: GridOrder, page: number, plane: Plane): number {
  const place = planes.size < SINGLE_PLANES ? -1 : planes.size % PLANES_IN_SLAB;
  const address =
    place > 0
      ? slabs[slabs.length - 1] + place * PLANE_BYTES
      : memory.scratch.take(place < 0 ? PLANE_BYTES : SLAB_BYTES);
  if (place <= 0) slabs.push(address);
  memory.arena.u8.fill(0, address, address + 4 * WORDS_PER_PAGE);
  planes.set(4 * page + plane, address);
  return address >>> 2;
}

export function recordOffset(address: number): number {
  return (address >>> 2) % WORDS_PER_PAGE;
}

export function touchPlane({ arena }: Memory, plane: number): void {
  if (plane !== 0) arena.touch(4 * plane, PLANE_BYTES);
}

/** For memory that is about to become something else. */
export function forgetAccesses(memory: Memory, order: GridOrder, address: number, bytes: number): void {
  forgetIn(memory, order, address, bytes);
  for (const { shadow } of order.ancestors) forgetIn(memory, shadow, address, bytes);
}

function forgetIn(memory: Memory, order: Shadow, address: number, bytes: number): void {
  for (let start = address; start < address + bytes;) {
    const page = start >>> SHADOW_PAGE_SHIFT;
    const end = Math.min(address + bytes, (page + 1) << SHADOW_PAGE_SHIFT);
    for (const which of PLANES) {
      const plane = findPlane(order, page, which);
      if (plane !== 0)
        memory.arena.i32.fill(0, plane + recordOffset(start), plane + recordOffset(end - 1) + 1);
      touchPlane(memory, plane);
    }
    start = end;
  }
}

/** When a grid's threads have ended. If it has children, they still need its shadow, and the runtime frees it. */
export function dropShadows(memory: Memory, order: GridOrder): void {
  if (order.launchers.length === 0) freePlanes(memory, order);
}

export function freePlanes(memory: Memory, { planes, slabs }: Shadow): void {
  slabs
    .splice(0)
    .forEach((address, index) =>
      memory.scratch.give(address, index < SINGLE_PLANES ? PLANE_BYTES : SLAB_BYTES),
    );
  planes.clear();
}
