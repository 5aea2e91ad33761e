import type { PureNative } from '../../machine/native';

type Pure = PureNative['pure'];

const unsignedByte = (word: number, index: number) => (word >>> (8 * index)) & 0xff;
const signedByte = (word: number, index: number) => (unsignedByte(word, index) << 24) >> 24;

function packBytes(byteAt: (index: number) => number): number {
  return (byteAt(0) & 0xff) | ((byteAt(1) & 0xff) << 8) | ((byteAt(2) & 0xff) << 16) | (byteAt(3) << 24);
}

function sumBytes(termAt: (index: number) => number): number {
  return termAt(0) + termAt(1) + termAt(2) + termAt(3);
}

function bytewise(operate: (a: number, b: number) => number): Pure {
  return (a, b) => packBytes((index) => operate(unsignedByte(a, index), unsignedByte(b, index)));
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
  __dp4a: (a, b, addend) => (sumBytes((i) => signedByte(a, i) * signedByte(b, i)) + addend) | 0,
  dp4aUnsigned: (a, b, addend) => (sumBytes((i) => unsignedByte(a, i) * unsignedByte(b, i)) + addend) | 0,
  __vadd4: bytewise((a, b) => a + b),
  __vsub4: bytewise((a, b) => a - b),
  __vaddus4: bytewise((a, b) => Math.min(a + b, 0xff)),
  __vsubus4: bytewise((a, b) => Math.max(a - b, 0)),
  __vminu4: bytewise(Math.min),
  __vmaxu4: bytewise(Math.max),
  __vavgu4: bytewise((a, b) => (a + b + 1) >> 1),
  __vabsdiffu4: bytewise((a, b) => Math.abs(a - b)),
  __vcmpeq4: bytewise((a, b) => (a === b ? 0xff : 0)),
  __vsadu4: (a, b) => sumBytes((i) => Math.abs(unsignedByte(a, i) - unsignedByte(b, i))),
};
