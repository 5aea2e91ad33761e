import { expect } from 'vitest';
import { run } from '../support/run';

export const SEEDED = { seed: 20260105, numRuns: 4 };

/** The lines that some statements print, in `main` or in a kernel of one thread. */
export function printedLines(statements: string[], side = 'host') {
  const body = statements.map((statement) => `{ ${statement} }`).join('\n');
  const source =
    side === 'host'
      ? `int main() {\n${body}\n}`
      : `__global__ void kernel() {\n${body}\n}\nint main() { kernel<<<1, 1>>>(); cudaDeviceSynchronize(); }`;
  const report = run(source);
  expect(report.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(report.hazards).toEqual([]);
  expect(report.status).toBe('ok');
  return report.stdout.split('\n').slice(0, -1);
}

/** Checks that each case's statement prints its one expected line. */
export function expectLines(cases: { statement: string; expected: string }[], side = 'host') {
  const lines = printedLines(
    cases.map(({ statement }) => statement),
    side,
  );
  expect(cases.map(({ statement }, index) => ({ statement, expected: lines[index] }))).toEqual(cases);
}

export function doubleBits(x: number) {
  return new BigUint64Array(Float64Array.of(x).buffer)[0];
}

/** A finite double's magnitude as `mantissa * 2^exponent`. */
export function decompose(x: number) {
  const bits = doubleBits(Math.abs(x));
  const biased = Number(bits >> 52n);
  return {
    mantissa: BigInt.asUintN(52, bits) | (biased ? 1n << 52n : 0n),
    exponent: Math.max(biased, 1) - 1075,
  };
}

export function isNegative(x: number) {
  return doubleBits(x) >> 63n === 1n;
}

export function doubleLiteral(x: number) {
  const { mantissa, exponent } = decompose(x);
  return `${isNegative(x) ? '-' : ''}0x${mantissa.toString(16)}p${exponent}`;
}
