// The written bits: one for each byte of the heap, at the bottom of the arena.

import type { Evidence } from '../finding';
import type { Allocation } from './allocations';
import type { Arena } from './arena';

/** From this many bytes on it pays to read the bits by words. */
const LONG_RUN = 4096;

export function isByteWritten(u8: Uint8Array, address: number): boolean {
  return ((u8[address >>> 3] >>> (address & 7)) & 1) !== 0;
}

function setByteWritten(u8: Uint8Array, address: number, written: boolean): void {
  if (written) u8[address >>> 3] |= 1 << (address & 7);
  else u8[address >>> 3] &= ~(1 << (address & 7));
}

export function isWritten(u8: Uint8Array, address: number, bytes: number): boolean {
  const end = address + bytes;
  for (let at = address; at < end;) {
    if ((at & 31) === 0 && end - at > LONG_RUN) {
      const words = new Int32Array(u8.buffer, at >>> 3, (end - at) >>> 5);
      for (let word = 0; word < words.length; word++) if (words[word] !== -1) return false;
      at += 32 * words.length;
    } else if ((at & 7) === 0 && at + 8 <= end) {
      if (u8[at >>> 3] !== 0xff) return false;
      at += 8;
    } else if (!isByteWritten(u8, at++)) {
      return false;
    }
  }
  return true;
}

/** How many bytes from `address` on are written before the first that is not. */
function writtenPrefix(u8: Uint8Array, address: number, bytes: number): number {
  let length = 0;
  while (length + LONG_RUN <= bytes && isWritten(u8, address + length, LONG_RUN)) length += LONG_RUN;
  while (length < bytes && isByteWritten(u8, address + length)) length++;
  return length;
}

/** The evidence for a use of a never-written value that was loaded from this allocation. */
export function unwrittenIn(u8: Uint8Array, allocation: Allocation | undefined): Evidence {
  const hasOneCopy = allocation?.live && allocation.space !== 'shared' && allocation.space !== 'local';
  if (!hasOneCopy || isByteWritten(u8, allocation.base + allocation.size - 1))
    return { type: 'unwritten', allocation };
  const writtenBytes = writtenPrefix(u8, allocation.base, allocation.size) || undefined;
  return { type: 'unwritten', allocation, writtenBytes };
}

export function setWritten(u8: Uint8Array, address: number, bytes: number, written: boolean): void {
  let start = address;
  let end = address + bytes;
  while (start < end && (start & 7) !== 0) setByteWritten(u8, start++, written);
  while (start < end && (end & 7) !== 0) setByteWritten(u8, --end, written);
  if (start < end) u8.fill(written ? 0xff : 0, start >>> 3, end >>> 3);
}

/** Like `memmove`, for the bytes and their written bits. */
export function copyWithWrittenBits(arena: Arena, to: number, from: number, bytes: number): void {
  const { u8 } = arena;
  // Only an allocation that was written throughout can stop being so.
  if (bytes > LONG_RUN || (isWritten(u8, to, bytes) && !isWritten(u8, from, bytes))) arena.erasures++;
  const forwards = to <= from || to >= from + bytes;
  if (forwards && bytes <= 32) for (let i = 0; i < bytes; i++) u8[to + i] = u8[from + i];
  else u8.copyWithin(to, from, from + bytes);

  if (((to | from | bytes) & 7) === 0 && bytes <= 8) {
    if (bytes > 0) u8[to >>> 3] = u8[from >>> 3];
  } else if (((to | from | bytes) & 7) === 0) {
    u8.copyWithin(to >>> 3, from >>> 3, (from + bytes) >>> 3);
  } else if (isWritten(u8, from, bytes)) {
    setWritten(u8, to, bytes, true);
  } else {
    for (let n = 0; n < bytes; n++) {
      const i = forwards ? n : bytes - 1 - n;
      setByteWritten(u8, to + i, isByteWritten(u8, from + i));
    }
  }
}
