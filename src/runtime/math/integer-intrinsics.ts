import type { PureNative } from '../../machine/native';
import { PACKED_INTRINSICS } from './packed-intrinsics';

type Pure = PureNative['pure'];

const unsignedByte = (word: number, index: number) => (word >>> (8 * index)) & 0xff;

function packBytes(byteAt: (index: number) => number): number {
  return (byteAt(0) & 0xff) | ((byteAt(1) & 0xff) << 8) | ((byteAt(2) & 0xff) << 16) | (byteAt(3) << 24);
}

/** The low word of `high:low` shifted right by 0 to 32 bits. */
function funnel(low: number, high: number, count: number): number {
  return count === 0 ? low : count === 32 ? high : (low >>> count) | (high << (32 - count));
}

/** The place of the `offset`th set bit from `base`, counting down if it is negative. */
function findNthSet(mask: number, base: number, offset: number): number {
  if (offset === 0) return (mask >>> base) & 1 ? base : -1;
  let left = Math.abs(offset);
  for (let bit = base; bit >= 0 && bit < 32; bit += Math.sign(offset)) {
    if ((mask >>> bit) & 1 && --left === 0) return bit;
  }
  return -1;
}

export const INTEGER_INTRINSICS: Readonly<Record<string, Pure>> = {
  __ffs: (x) => 32 - Math.clz32(x & -x),
  __fns: findNthSet,
  byteSwap: (x) => packBytes((index) => unsignedByte(x, 3 - index)),
  __byte_perm: (low, high, selector) =>
    packBytes((index) => {
      const source = (selector >>> (4 * index)) & 7;
      return unsignedByte(source < 4 ? low : high, source & 3);
    }),
  __funnelshift_l: (low, high, count) => funnel(low, high, 32 - (count & 31)),
  __funnelshift_lc: (low, high, count) => funnel(low, high, 32 - Math.min(count >>> 0, 32)),
  __funnelshift_r: (low, high, count) => funnel(low, high, count & 31),
  __funnelshift_rc: (low, high, count) => funnel(low, high, Math.min(count >>> 0, 32)),
  __mul24: (a, b) => Math.imul((a << 8) >> 8, (b << 8) >> 8),
  __umul24: (a, b) => Math.imul(a & 0xffffff, b & 0xffffff),
  __sad: (a, b, addend) => (Math.abs(a - b) + addend) | 0,
  __usad: (a, b, addend) => (Math.abs((a >>> 0) - (b >>> 0)) + addend) | 0,
  __hadd: (a, b) => Math.floor((a + b) / 2),
  __rhadd: (a, b) => Math.floor((a + b + 1) / 2),
  __uhadd: (a, b) => (((a >>> 0) + (b >>> 0)) / 2) | 0,
  __urhadd: (a, b) => (((a >>> 0) + (b >>> 0) + 1) / 2) | 0,
  ...PACKED_INTRINSICS,
};
