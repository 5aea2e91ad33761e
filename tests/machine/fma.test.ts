import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fma32, fma64 } from '../../src/machine/arithmetic/fma';

const SCALE = 2200n;

/** `x * 2^SCALE`, exactly. */
function exact(x) {
  let doublings = 0n;
  for (; !Number.isInteger(x); doublings++) x *= 2;
  return BigInt(x) << (SCALE - doublings);
}

const distance = (x, y) => (x > y ? x - y : y - x);

/** No neighbour of the result is nearer to the true value, and a tie goes to the even one. */
function expectNearest(result, [a, b, c], Float, Bits) {
  const truth = ((exact(a) * exact(b)) >> SCALE) + exact(c);
  const [bits] = new Bits(Float.of(result).buffer);
  const one = Bits === BigInt64Array ? 1n : 1;
  const neighbours = [...new Float(Bits.of(bits - one, bits + one).buffer)].filter(Number.isFinite);
  const error = distance(exact(result), truth);
  for (const neighbour of neighbours) {
    const other = distance(exact(neighbour), truth);
    expect(error < other || (error === other && !(bits & one))).toBe(true);
  }
}

test.each([
  ['float', fc.float, (...args) => Math.fround(fma32(...args)), Math.fround, Float32Array, Int32Array],
  ['double', fc.double, fma64, (x) => x, Float64Array, BigInt64Array],
])('a %s fma is rounded once', (_name, any, fma, round, Float, Bits) => {
  const value = fc.oneof(any({ noNaN: true, noDefaultInfinity: true }), any({ min: 1, max: 2, noNaN: true }));
  const property = fc.property(value, value, value, fc.boolean(), (a, b, other, cancel) => {
    const c = cancel ? round(-a * b) : other;
    fc.pre(Number.isFinite(c) && Number.isFinite(fma(a, b, c)));
    expectNearest(fma(a, b, c), [a, b, c], Float, Bits);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test('a float fma is not rounded through a double', () => {
  const [a, b, c] = [1 + 2 ** -23, 2 ** -24 - 2 ** -47, 1 + 2 ** -23];
  expect(Math.fround(a * b + c)).toBe(1 + 2 ** -22);
  expect(Math.fround(fma32(a, b, c))).toBe(1 + 2 ** -23);
});
