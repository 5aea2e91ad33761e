// x87's 80-bit `long double`, as it lies in memory.

import { offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall } from '../../machine/native';
import { type Exact, EXTENDED, infinity, NAN, round, zero } from './exact';

const SIGN = 0x8000;
const ALL_ONES = 0x7fff;
const LEADING_BIT = 1n << 63n;

export function loadExtended(call: NativeCall, at: Pointer): Exact {
  const mantissa = call.load('u64', at);
  const top = call.load('u16', offsetPointer(at, 8));
  const negative = top >= SIGN;
  const biased = top & ALL_ONES;
  if (biased === ALL_ONES) return mantissa === LEADING_BIT ? infinity(negative) : { ...NAN, negative };
  if (mantissa === 0n) return zero(negative);
  return { kind: 'finite', negative, mantissa, exponent: Math.max(biased, 1) - 1 + EXTENDED.leastExponent };
}

/** Rounds to nearest. The padding is written too, so that copying the value copies nothing undefined. */
export function storeExtended(call: NativeCall, at: Pointer, value: Exact): void {
  const { kind, negative, mantissa, exponent } = round(value, EXTENDED);
  const biased =
    kind !== 'finite' ? ALL_ONES : mantissa < LEADING_BIT ? 0 : exponent - EXTENDED.leastExponent + 1;
  call.store('u64', at, kind === 'finite' ? mantissa : kind === 'infinite' ? LEADING_BIT : 3n << 62n);
  call.store('u64', offsetPointer(at, 8), BigInt(negative ? biased | SIGN : biased));
}
