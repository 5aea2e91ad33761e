import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mathNatives } from '../../src/runtime/math';
import { fromNumber, toNumber } from '../../src/runtime/math/exact';
import { BINARY_EXTENDED, UNARY_EXTENDED } from '../../src/runtime/math/extended-functions';
import { doubleBits, SEEDED } from './programs';

const SAMPLES = 300;
const uniform = (low, high) => fc.noBias(fc.nat()).map((n) => low + (n / 0x7fffffff) * (high - low));

// The functions on `long double` are plain series at 160 bits, and share no method with the fast ones.
test.each([
  ['exp', uniform(-700, 700)],
  ['exp2', uniform(-1000, 1000)],
  ['log', uniform(0.5, 2)],
  ['log10', uniform(0, 1e9)],
  ['cbrt', uniform(-1000, 1000)],
  ['sin', uniform(-10, 10)],
  ['cos', uniform(-1e7, 1e7)],
  ['tan', uniform(-2, 2)],
  ['asin', uniform(-1, 1)],
  ['acos', uniform(-1, 1)],
  ['sinh', uniform(-3, 3)],
  ['cosh', uniform(-50, 50)],
  ['tanh', uniform(-1, 1)],
  ['pow', uniform(0, 100), uniform(-100, 100)],
  ['atan2', uniform(-9, 9), uniform(-9, 9)],
  ['hypot', uniform(-9, 9), uniform(-9, 9)],
])('%s is correctly rounded nearly always, and otherwise one place off', (name, ...ranges) => {
  const reference = UNARY_EXTENDED[`${name}l`] ?? BINARY_EXTENDED[`${name}l`];
  const errors = fc
    .sample(fc.tuple(...ranges), { ...SEEDED, numRuns: SAMPLES })
    .map(
      (args) =>
        doubleBits(mathNatives[name].pure(...args)) -
        doubleBits(toNumber(reference(...args.map(fromNumber)))),
    )
    .filter((error) => error !== 0n);
  expect(errors.filter((error) => error * error > 1n)).toEqual([]);
  expect(errors.length).toBeLessThanOrEqual(SAMPLES / 100);
});

test('results that a double can hold come out exact', () => {
  const { pow, log10, log2, cbrt, tgamma } = mathNatives;
  let factorial = 1;
  for (let n = 1; n <= 22; n++) {
    expect(pow.pure(10, n)).toBe(Number(10n ** BigInt(n)));
    expect(pow.pure(-3, n)).toBe(Number((-3n) ** BigInt(n)));
    expect(log10.pure(Number(10n ** BigInt(n)))).toBe(n);
    expect(log2.pure(1 << n)).toBe(n);
    expect(cbrt.pure(n * n * n)).toBe(n);
    expect(tgamma.pure(n + 1)).toBe((factorial *= n));
  }
});

test('every half survives a trip through float', () => {
  const halves = Array.from({ length: 0x10000 }, (_, bits) => bits).filter(
    (bits) => (bits & 0x7fff) <= 0x7c00,
  );
  const changed = halves.filter(
    (bits) => mathNatives.__ww_to_half_rn.pure(mathNatives.__ww_from_half.pure(bits)) !== bits,
  );
  expect(changed).toEqual([]);
});
