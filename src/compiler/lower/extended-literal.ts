const BIAS = 16383;
const LOWEST_SCALE = 1 - BIAS - 63;
const INFINITY = (0x7fffn << 64n) | (1n << 63n);
/** Any exponent beyond this overflows or underflows, in either base. */
const EXPONENT_LIMIT = 20_000;

/** The x87 80-bit pattern nearest to a decimal or hexadecimal floating literal. */
export function extendedBits(text: string): bigint {
  const hex = /^0x/i.test(text);
  const [significand, power = '0'] = text.replaceAll("'", '').split(hex ? /p/i : /e/i);
  const [whole, fraction = ''] = significand.split('.');
  const digits = BigInt(whole + fraction);
  if (digits === 0n) return 0n;
  const written = Math.max(-EXPONENT_LIMIT, Math.min(EXPONENT_LIMIT, Number(power)));
  const exponent = written - fraction.length * (hex ? 4 : 1);
  const factor = (hex ? 2n : 10n) ** BigInt(Math.abs(exponent));
  return exponent < 0 ? roundRatio(digits, factor) : roundRatio(digits * factor, 1n);
}

function roundRatio(numerator: bigint, denominator: bigint): bigint {
  const estimate = numerator.toString(2).length - denominator.toString(2).length - 64;
  for (let scale = Math.max(estimate, LOWEST_SCALE); ; scale++) {
    const [top, bottom] =
      scale < 0 ? [numerator << BigInt(-scale), denominator] : [numerator, denominator << BigInt(scale)];
    const twiceRest = 2n * (top % bottom);
    let mantissa = top / bottom;
    if (twiceRest > bottom || (twiceRest === bottom && mantissa % 2n === 1n)) mantissa++;
    if (mantissa >> 64n !== 0n) continue;
    const biased = mantissa >> 63n === 0n ? 0 : scale + 63 + BIAS;
    return biased >= 0x7fff ? INFINITY : (BigInt(biased) << 64n) | mantissa;
  }
}
