// The written bits and dirty flags, as compiled code reads and sets them.
import { DIRTY_FLAGS, PAGE_SHIFT } from '../memory/arena';
import type { Wasm } from './wasm/code';
import { i32 } from './wasm/instructions';

/** This and the next take up to 8 bytes, aligned to their size. */
export function isUnwritten(address: Wasm, bytes: number): Wasm {
  const missing = i32.xor(i32.loadU8(i32.shrU(address, 3)), 0xff);
  return bytes === 8 ? missing : i32.and(i32.shrU(missing, i32.and(address, 7)), (1 << bytes) - 1);
}

export function setWrittenBits(address: Wasm, bytes: number): Wasm {
  const bits = i32.shrU(address, 3);
  return i32.store8(
    bits,
    bytes === 8 ? 0xff : i32.or(i32.loadU8(bits), i32.shl((1 << bytes) - 1, i32.and(address, 7))),
  );
}

export function markWritten(address: Wasm, bytes: number): Wasm {
  return [setWrittenBits(address, bytes), markDirty(address)];
}

export function markDirty(address: Wasm): Wasm {
  return i32.store8(i32.shrU(address, PAGE_SHIFT), 1, DIRTY_FLAGS);
}
