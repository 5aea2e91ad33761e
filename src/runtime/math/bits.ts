const scratch = new Float64Array(1);
const scratchWords = new Int32Array(scratch.buffer);

const LEAST_EXPONENT = -1074;
const GREATEST_EXPONENT = 1023;
const POWERS = new Float64Array(GREATEST_EXPONENT - LEAST_EXPONENT + 1);
POWERS[0] = Number.MIN_VALUE;
for (let i = 1; i < POWERS.length; i++) POWERS[i] = POWERS[i - 1] * 2;

/** Exact, which `2 ** exponent` need not be. Past the range of a double it gives 0 or infinity. */
export function powerOfTwo(exponent: number): number {
  if (exponent < LEAST_EXPONENT) return 0;
  return exponent > GREATEST_EXPONENT ? Infinity : POWERS[exponent - LEAST_EXPONENT];
}

export function fromWords(high: number, low: number): number {
  scratchWords[0] = low;
  scratchWords[1] = high;
  return scratch[0];
}

/** What an invalid operation gives on x86-64, which `printf` shows as `-nan`. */
export function invalid(): number {
  return fromWords(0xfff80000 | 0, 0);
}

/** The sign bit, so -0 counts. */
export function isNegative(x: number): boolean {
  scratch[0] = x;
  return scratchWords[1] < 0;
}

export function copySign(x: number, sign: number): number {
  return isNegative(sign) ? -Math.abs(x) : Math.abs(x);
}

/** The floor of log2 |x|, for a finite `x` that is not zero. */
export function exponentOf(x: number): number {
  scratch[0] = x;
  const biased = (scratchWords[1] >>> 20) & 0x7ff;
  return biased === 0 && x !== 0 ? exponentOf(x * powerOfTwo(64)) - 64 : biased - 1023;
}

/** `x * 2^exponent`, rounded once. */
export function scale(x: number, exponent: number): number {
  if (exponent >= LEAST_EXPONENT && exponent <= GREATEST_EXPONENT) return x * powerOfTwo(exponent);
  if (x === 0 || !Number.isFinite(x)) return x;
  const own = exponentOf(x);
  const unit = x / powerOfTwo(own);
  const total = own + exponent;
  return total === LEAST_EXPONENT - 1 ? (unit / 2) * Number.MIN_VALUE : unit * powerOfTwo(total);
}
