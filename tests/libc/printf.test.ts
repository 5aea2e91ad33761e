import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decompose, doubleLiteral, expectLines, isNegative, printedLines, SEEDED } from './programs';

/** More decimals than any double has. */
const PLACES = 1100;

/** Every decimal digit of a double, with the point `PLACES` from the end. */
function allDigits(x) {
  const { mantissa, exponent } = decompose(x);
  return ((mantissa * 10n ** BigInt(PLACES)) << BigInt(exponent)).toString();
}

/** Drops digits from the end, with a tie going to the even neighbour. */
function dropDigits(digits, count) {
  const padded = digits.padStart(count + 1, '0');
  const kept = BigInt(padded.slice(0, -count));
  const [dropped, half] = [padded.slice(-count), '5'.padEnd(count, '0')];
  return (dropped > half || (dropped === half && kept % 2n === 1n) ? kept + 1n : kept).toString();
}

function fixed(x, decimals) {
  const digits = dropDigits(allDigits(x), PLACES - decimals).padStart(decimals + 1, '0');
  return decimals ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits;
}

function scientific(x, decimals) {
  const all = allDigits(x);
  const digits = x === 0 ? '0'.repeat(decimals + 1) : dropDigits(all, all.length - decimals - 1);
  const power = x === 0 ? 0 : all.length - PLACES - 1 + (digits.length - decimals - 1);
  const fraction = decimals ? '.' + digits.slice(1, decimals + 1) : '';
  return `${digits[0]}${fraction}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
}

function general(x, precision) {
  const decimals = Math.max(precision - 1, 0);
  const power = Number(scientific(x, decimals).split('e')[1]);
  const text = power < -4 || power > decimals ? scientific(x, decimals) : fixed(x, decimals - power);
  return text.includes('.') ? text.replace(/\.?0*(?=e|$)/, '') : text;
}

function layOut(sign, digits, flags, width, zeroFill) {
  if (flags.includes('-')) return (sign + digits).padEnd(width);
  return zeroFill ? sign + digits.padStart(width - sign.length, '0') : (sign + digits).padStart(width);
}

const signOf = (negative, flags) =>
  negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
const flagSets = fc.subarray(['-', '+', ' ', '0']).map((flags) => flags.join(''));
const widths = fc.integer({ min: 1, max: 24 });
const batchOf = (cases) => fc.array(cases, { minLength: 1, maxLength: 200, size: 'max' });

const ties = fc.tuple(fc.integer({ min: -99999, max: 99999 }), fc.nat(8)).map(([n, twos]) => n / (1 << twos));
const doubles = fc.oneof(
  ties,
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.integer().map((n) => n / 1000),
);

const floatCases = fc
  .tuple(
    doubles,
    fc.constantFrom('f', 'e', 'g'),
    fc.constantFrom('', 'L'),
    flagSets,
    widths,
    fc.oneof(fc.nat(8), fc.nat(20)),
  )
  .map(([x, style, length, flags, width, precision]) => ({
    statement: `printf("[%${flags}${width}.${precision}${length}${style}]\\n", ${doubleLiteral(x)}${length});`,
    expected: `[${layOut(signOf(isNegative(x), flags), { f: fixed, e: scientific, g: general }[style](x, precision), flags, width, flags.includes('0'))}]`,
  }));

const LENGTH_BITS = { hh: 8, h: 16, '': 32, l: 64, ll: 64, z: 64 };

const integerCases = fc
  .tuple(
    fc.oneof(fc.bigInt(0n, 300n), fc.bigInt(0n, 2n ** 64n - 1n)),
    fc.constantFrom('d', 'u', 'o', 'x'),
    fc.constantFrom(...Object.keys(LENGTH_BITS)),
    flagSets,
    widths,
    fc.option(fc.nat(22)),
  )
  .map(([raw, style, length, flags, width, precision]) => {
    const bits = LENGTH_BITS[length];
    const value = style === 'd' ? BigInt.asIntN(bits, raw) : BigInt.asUintN(bits, raw);
    const digits =
      value === 0n ? '' : (value < 0n ? -value : value).toString({ d: 10, u: 10, o: 8, x: 16 }[style]);
    const sign = style === 'd' ? signOf(value < 0n, flags) : '';
    const conversion = `%${flags}${width}${precision === null ? '' : `.${precision}`}${length}${style}`;
    return {
      statement: `printf("[${conversion}]\\n", ${bits === 64 ? '' : '(int)'}${raw}UL);`,
      expected: `[${layOut(sign, digits.padStart(precision ?? 1, '0'), flags, width, flags.includes('0') && precision === null)}]`,
    };
  });

test('prints floating-point values as their exact decimal digits round', () => {
  fc.assert(
    fc.property(batchOf(floatCases), (cases) => expectLines(cases)),
    SEEDED,
  );
});

test('prints integers of every length in every layout', () => {
  fc.assert(
    fc.property(batchOf(integerCases), (cases) => expectLines(cases)),
    SEEDED,
  );
});

test('reads back exactly what it printed', () => {
  const roundTrips = fc.tuple(doubles, fc.constantFrom('%.17g', '%a')).map(([x, conversion]) => ({
    statement: `char text[40]; double x = ${doubleLiteral(x)}, y; sprintf(text, "${conversion}", x);
      sscanf(text, "%lf", &y); printf("%d %d\\n", memcmp(&x, &y, 8), strtod(text, NULL) == x);`,
    expected: '0 1',
  }));
  fc.assert(
    fc.property(batchOf(roundTrips), (cases) => expectLines(cases)),
    SEEDED,
  );
});

test('a kernel prints conversions that it does not know as they are written, like a real GPU', () => {
  const statements = ['printf("[%zu]\\n", sizeof(int));', 'printf("[%*d] [%.*f]\\n", 5, 42, 2, 1.0);'];
  expect(printedLines(statements, 'device')).toEqual(['[%zu]', '[   42] [%.*f]']);
});
