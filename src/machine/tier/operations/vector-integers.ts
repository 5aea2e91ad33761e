// Integer arithmetic on a chunk. Undefined means that there is no short way, and each lane goes alone.
import type { Comparison } from '../../../ir/instruction';
import { IndexKind, type Op } from '../../code/op';
import { mostIndex, POISON } from '../../memory/pointer';
import type { Wasm } from '../wasm/code';
import { f64, f64x2, i32x4, i64x2, operatorNamed, v128 } from '../wasm/instructions';
import { type Chunk, type ChunkLoop, narrowed, unzip, widened, words } from './chunk';

const { and, or, xor, not, choose } = v128;
const ZERO = words(0);
/** Lifts a product with a reciprocal just enough that an exact quotient never truncates to one less. */
const RECIPROCAL_SLACK = 1 + 2 ** -50;

function log2(value: number | undefined): number | undefined {
  const bits = Math.log2(value ?? 0);
  return Number.isInteger(bits) && 2 ** bits === value ? bits : undefined;
}

function wholeProduct(loop: ChunkLoop, a: Wasm, b: Wasm, signed: boolean): Chunk {
  const halves = signed ? [i64x2.mulLow, i64x2.mulHigh] : [i64x2.mulLowU, i64x2.mulHighU];
  return unzip(halves.map((multiply) => loop.keep(multiply(a, b))));
}

/** A double holds any 32-bit quotient closely enough to truncate. */
function divide(loop: ChunkLoop, name: string, a: Wasm, b: Wasm, divisor?: number): Wasm {
  const signed = !name.endsWith('U');
  const bits = log2(divisor);
  const toDoubles = (vector: Wasm) => widened(vector, signed ? f64x2.fromI32 : f64x2.fromI32U);
  const truncate = (pairs: Chunk) => narrowed(pairs, signed ? i32x4.fromF64 : i32x4.fromF64U);
  let quotient: Wasm;
  if (bits !== undefined) {
    if (name === 'remU') return and(a, words(2 ** bits - 1));
    quotient = signed
      ? i32x4.shr(i32x4.add(a, and(i32x4.shr(a, 31), words(2 ** bits - 1))), bits)
      : i32x4.shrU(a, bits);
  } else if (divisor !== undefined && divisor > 0) {
    quotient = truncate(
      toDoubles(a).map((pair) => f64x2.mul(pair, f64x2.splat(f64.of(RECIPROCAL_SLACK / divisor)))),
    );
  } else {
    quotient = truncate(toDoubles(a).map((pair, index) => f64x2.div(pair, toDoubles(b)[index])));
    if (signed) quotient = choose(loop.keep(i32x4.eq(b, words(-1))), i32x4.neg(a), quotient);
  }
  const result = name.startsWith('div') ? quotient : i32x4.sub(a, i32x4.mul(quotient, b));
  return divisor ? result : or(result, i32x4.eq(b, ZERO));
}

/** `right` is the second operand where that is a constant, and `count` where it is at least the same in every lane. */
export function onWords(
  loop: ChunkLoop,
  name: string,
  a: Wasm,
  b: Wasm,
  right?: number,
  count?: Wasm,
): Wasm | undefined {
  switch (name) {
    case 'and':
    case 'or':
    case 'xor':
      return v128[name](a, b);
    case 'not':
      return not(a);
    case 'neg':
    case 'abs':
      return i32x4[name](a);
    case 'wrapU8':
    case 'wrapU16':
      return and(a, words(name === 'wrapU8' ? 0xff : 0xffff));
    case 'wrapI8':
    case 'wrapI16':
      return i32x4.shr(i32x4.shl(a, name === 'wrapI8' ? 24 : 16), name === 'wrapI8' ? 24 : 16);
    case 'mulHigh':
    case 'mulHighU':
      return wholeProduct(loop, a, b, name === 'mulHigh')[1];
    case 'div':
    case 'divU':
    case 'rem':
    case 'remU':
      return divide(loop, name, a, b, right);
    case 'shl':
    case 'shr':
    case 'shrU': {
      if (count === undefined) return undefined;
      const shifted = i32x4[name](a, count);
      if (right !== undefined && right >>> 0 < 32) return shifted;
      return choose(i32x4.gtU(b, words(31)), name === 'shr' ? i32x4.shr(a, 31) : ZERO, shifted);
    }
    default:
      return operatorNamed(i32x4, name)?.(a, b);
  }
}

function shiftLong(name: 'shl' | 'shr' | 'shrU', [low, high]: Chunk, count: number): Chunk {
  if (count === 0) return [low, high];
  if (name === 'shl') {
    if (count >= 32) return [ZERO, i32x4.shl(low, count - 32)];
    return [i32x4.shl(low, count), or(i32x4.shl(high, count), i32x4.shrU(low, 32 - count))];
  }
  if (count >= 32) return [i32x4[name](high, count - 32), name === 'shr' ? i32x4.shr(high, 31) : ZERO];
  return [or(i32x4.shrU(low, count), i32x4.shl(high, 32 - count)), i32x4[name](high, count)];
}

export function onLongs(
  loop: ChunkLoop,
  name: string,
  a: Chunk,
  b: Chunk,
  right?: number,
): Chunk | undefined {
  const bits = log2(right);
  switch (name) {
    case 'and':
    case 'or':
    case 'xor':
      return a.map((part, index) => v128[name](part, b[index]));
    case 'not':
      return a.map((part) => not(part));
    case 'add': {
      const low = loop.keep(i32x4.add(a[0], b[0]));
      return [low, i32x4.sub(i32x4.add(a[1], b[1]), i32x4.ltU(low, a[0]))];
    }
    case 'sub':
      return [i32x4.sub(a[0], b[0]), i32x4.add(i32x4.sub(a[1], b[1]), i32x4.ltU(a[0], b[0]))];
    case 'mul': {
      if (bits !== undefined) return shiftLong('shl', a, bits);
      const [low, high] = wholeProduct(loop, a[0], b[0], false);
      return [low, i32x4.add(high, i32x4.add(i32x4.mul(a[0], b[1]), i32x4.mul(a[1], b[0])))];
    }
    case 'shl':
    case 'shr':
    case 'shrU':
      return right !== undefined && right >>> 0 < 64 ? shiftLong(name, a, right) : undefined;
    case 'divU':
      return bits === undefined ? undefined : shiftLong('shrU', a, bits);
    case 'remU':
      return bits === undefined || bits > 32 ? undefined : [and(a[0], words(2 ** bits - 1)), ZERO];
    default:
      return undefined;
  }
}

/** Gives all ones where it holds. */
export function compareLongs(name: Comparison, a: Chunk, b: Chunk): Wasm {
  if (name === 'eq' || name === 'ne') return i32x4[name](or(xor(a[0], b[0]), xor(a[1], b[1])), ZERO);
  const [x, y] = name.startsWith('l') ? [a, b] : [b, a];
  const lowHolds = (name[1] === 't' ? i32x4.ltU : i32x4.leU)(x[0], y[0]);
  return or((name.endsWith('U') ? i32x4.ltU : i32x4.lt)(x[1], y[1]), and(i32x4.eq(x[1], y[1]), lowHolds));
}

export function addToPointers(
  loop: ChunkLoop,
  { flags, immediate: scale }: Op,
  [address, id]: Chunk,
  index: Chunk,
): Chunk {
  const bits = log2(scale);
  const sum = loop.keep(
    i32x4.add(address, bits === undefined ? i32x4.mul(index[0], words(scale)) : i32x4.shl(index[0], bits)),
  );
  const size = flags === IndexKind.Unsigned32 ? index[0] : i32x4.abs(index[0]);
  let poisoned = or(i32x4.gtU(size, words(mostIndex(scale))), i32x4.shr(or(address, sum), 31));
  if (flags === IndexKind.Wide) poisoned = or(poisoned, i32x4.ne(index[1], i32x4.shr(index[0], 31)));
  return [choose(loop.keep(poisoned), words(POISON), sum), id];
}
