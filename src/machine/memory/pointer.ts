/** The two halves of a 64-bit pointer, each a signed 32-bit integer. */
export interface Pointer {
  readonly id: number;
  readonly address: number;
}

export const NULL_POINTER: Pointer = { id: 0, address: 0 };

/** The id of every function pointer, whose address is the function's index. */
export const FUNCTION_ID = 1;

/** What an address becomes when it overflows. It is so far from valid ones that later additions keep it wrong. */
export const POISON = 0xc0000000 | 0;

export function isNull({ id, address }: Pointer): boolean {
  return id === 0 && address === 0;
}

export function addToAddress(address: number, bytes: number): number {
  const sum = (address >>> 0) + bytes;
  return sum >= 0 && sum <= 0xffffffff ? sum | 0 : POISON;
}

export function offsetPointer({ id, address }: Pointer, bytes: number): Pointer {
  return { id, address: addToAddress(address, bytes) };
}

export function pointerBits({ id, address }: Pointer): bigint {
  return (BigInt(id >>> 0) << 32n) | BigInt(address >>> 0);
}

export function pointerFromBits(bits: bigint): Pointer {
  return { id: Number(BigInt.asIntN(32, bits >> 32n)), address: Number(BigInt.asIntN(32, bits)) };
}

/** The largest index whose product with `scale` is a signed 32-bit integer. */
export function mostIndex(scale: number): number {
  return (0x7fffffff / (Math.abs(scale) || 1)) | 0;
}
