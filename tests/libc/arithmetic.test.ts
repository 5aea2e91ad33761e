import fc from 'fast-check';
import { describe, test } from 'vitest';
import { decompose, doubleBits, doubleLiteral, expectLines, SEEDED } from './programs';

const INTEGERS = [
  ['char', 8],
  ['short', 16],
  ['int', 32],
  ['long', 64],
  ['long long', 64],
  ['__int128', 128],
].flatMap(([name, bits]) => [
  { name: `signed ${name}`, bits, signed: true },
  { name: `unsigned ${name}`, bits, signed: false },
]);
const INT = INTEGERS.find(({ name }) => name === 'signed int');
const PRECISIONS = { float: 24, double: 53, 'long double': 64 };

const wrap = ({ bits, signed }, value) => (signed ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value));
const promote = (type) => (type.bits < 32 ? INT : type);

function commonType(left, right) {
  const [a, b] = [promote(left), promote(right)];
  return a.bits === b.bits ? (a.signed ? b : a) : a.bits > b.bits ? a : b;
}

/** Rounds an integer to so many significant bits, with a tie going to the even neighbour. */
function roundToBits(value, precision) {
  if (value < 0n) return -roundToBits(-value, precision);
  const unit = 1n << BigInt(Math.max(value.toString(2).length - precision, 0));
  const [kept, twiceDropped] = [value / unit, 2n * (value % unit)];
  return (twiceDropped > unit || (twiceDropped === unit && kept % 2n === 1n) ? kept + 1n : kept) * unit;
}

const integers = fc.constantFrom(...INTEGERS).chain((type) => {
  const half = 1n << BigInt(type.bits - 1);
  const nearEdge = fc.tuple(fc.constantFrom(0n, half), fc.bigInt(-3n, 3n)).map(([edge, step]) => edge + step);
  return fc
    .oneof(nearEdge, fc.bigInt(0n, 70n), fc.bigInt(-half, half))
    .map((raw) => ({ type, value: wrap(type, raw) }));
});

function integerLiteral({ type, value }) {
  const low = `${BigInt.asUintN(64, value)}UL`;
  return type.bits < 128 ? low : `(unsigned __int128)${BigInt.asUintN(64, value >> 64n)}UL << 64 | ${low}`;
}

/** A `const` operand lets the compiler fold the expression, and a `volatile` one makes the machine compute it. */
const qualifiers = fc.constantFrom('const', 'volatile');
const declare = (qualifier, name, operand) =>
  `${qualifier} ${operand.type.name} ${name} = ${integerLiteral(operand)};`;

function printsInteger(setUp, expression, value, bits) {
  const print = 'printf("%lx %lx %d\\n", (long)((__int128)r >> 64), (long)r, (int)sizeof r);';
  const words = [value >> 64n, value].map((word) => BigInt.asUintN(64, word).toString(16));
  return {
    statement: `${setUp} auto r = ${expression}; ${print}`,
    expected: `${words.join(' ')} ${bits / 8}`,
  };
}

function printsDouble(setUp, expression, value) {
  const print = 'unsigned long bits; memcpy(&bits, &r, 8); printf("%lx\\n", bits);';
  return {
    statement: `${setUp} double r = ${expression}; ${print}`,
    expected: doubleBits(value).toString(16),
  };
}

const ARITHMETIC = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, '/': (a, b) => a / b };
const INTEGER_ONLY = {
  '%': (a, b) => a % b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
};
const COMPARISONS = { '<': (a, b) => a < b, '>=': (a, b) => a >= b, '==': (a, b) => a === b };
const OPERATORS = { ...ARITHMETIC, ...INTEGER_ONLY, ...COMPARISONS };

/** Null where C++ leaves the result undefined. */
function integerOperation([qualifier, left, operator, right]) {
  const type = commonType(left.type, right.type);
  const [a, b] = [wrap(type, left.value), wrap(type, right.value)];
  if ('/%'.includes(operator) && (b === 0n || wrap(type, a / b) !== a / b)) return null;
  const exact = BigInt(OPERATORS[operator](a, b));
  if (type.signed && wrap(type, exact) !== exact) return null;
  const setUp = declare(qualifier, 'a', left) + declare(qualifier, 'b', right);
  return printsInteger(setUp, `a ${operator} b`, wrap(type, exact), operator in COMPARISONS ? 8 : type.bits);
}

function shift([qualifier, operand, operator, distance]) {
  const type = promote(operand.type);
  const count = BigInt(distance % type.bits);
  const value = wrap(type, operator === '<<' ? operand.value << count : operand.value >> count);
  return printsInteger(declare(qualifier, 'a', operand), `a ${operator} ${count}`, value, type.bits);
}

function integerConversion([qualifier, operand, type]) {
  return printsInteger(
    declare(qualifier, 'a', operand),
    `(${type.name})a`,
    wrap(type, operand.value),
    type.bits,
  );
}

const narrow = (type, x) => (type === 'float' ? Math.fround(x) : x);
const ordinaryReals = fc
  .tuple(fc.maxSafeInteger(), fc.integer({ min: -70, max: 20 }))
  .map(([mantissa, twos]) => mantissa * 2 ** twos);
const reals = fc.oneof(ordinaryReals, fc.double({ min: -1e38, max: 1e38, noNaN: true }));

function realOperation([qualifier, leftType, x, operator, rightType, y]) {
  const type = leftType === 'float' ? rightType : leftType;
  const value = narrow(type, ARITHMETIC[operator](narrow(leftType, x), narrow(rightType, y)));
  const setUp = `${qualifier} ${leftType} a = ${doubleLiteral(x)}; ${qualifier} ${rightType} b = ${doubleLiteral(y)};`;
  return Number.isNaN(value) ? null : printsDouble(setUp, `a ${operator} b`, value);
}

function integerToReal([qualifier, operand, type]) {
  const value = Number(roundToBits(roundToBits(operand.value, PRECISIONS[type]), PRECISIONS.double));
  return printsDouble(declare(qualifier, 'a', operand), `(${type})a`, narrow(type, value));
}

function realToInteger([qualifier, realType, x, type]) {
  const whole = BigInt(Math.trunc(narrow(realType, x)));
  if (wrap(type, whole) !== whole) return null;
  return printsInteger(
    `${qualifier} ${realType} a = ${doubleLiteral(x)};`,
    `(${type.name})a`,
    whole,
    type.bits,
  );
}

/** On whole numbers, so that every bit of the result shows in `%.0Lf`. */
function extendedOperation([qualifier, x, operator, y]) {
  const [a, b] = [x, y].map((operand) => decompose(operand).mantissa << BigInt(decompose(operand).exponent));
  const setUp = `${qualifier} long double a = ${doubleLiteral(x)}, b = ${doubleLiteral(y)};`;
  const expected = String(roundToBits(ARITHMETIC[operator](a, b), PRECISIONS['long double']));
  return { statement: `${setUp} printf("%.0Lf\\n", a ${operator} b);`, expected };
}

function check(side, makeCase, ...parts) {
  const cases = fc
    .tuple(...parts)
    .map(makeCase)
    .filter(Boolean);
  const batches = fc.array(cases, { minLength: 1, maxLength: 100, size: 'max' });
  fc.assert(
    fc.property(batches, (batch) => expectLines(batch, side)),
    SEEDED,
  );
}

const keysOf = (table) => fc.constantFrom(...Object.keys(table));
const integerTypes = fc.constantFrom(...INTEGERS);
const ieeeTypes = fc.constantFrom('float', 'double');

describe.each(['host', 'device'])('on the %s', (side) => {
  const realTypes = side === 'host' ? keysOf(PRECISIONS) : ieeeTypes;

  test('integer operators follow the usual conversions', () =>
    check(side, integerOperation, qualifiers, integers, keysOf(OPERATORS), integers));

  test('shifts keep the promoted type of their left operand', () =>
    check(side, shift, qualifiers, integers, fc.constantFrom('<<', '>>'), fc.nat(127)));

  test('integer conversions wrap', () => check(side, integerConversion, qualifiers, integers, integerTypes));

  test('floating-point operators round once, in the wider type', () =>
    check(side, realOperation, qualifiers, ieeeTypes, reals, keysOf(ARITHMETIC), ieeeTypes, reals));

  test('integers round to the nearest floating-point value', () =>
    check(side, integerToReal, qualifiers, integers, realTypes));

  test('floating-point values truncate to integers', () =>
    check(side, realToInteger, qualifiers, realTypes, reals, integerTypes));
});

test('long double keeps 64 bits', () => {
  const wholes = fc.double({ min: 2 ** 53, max: 2 ** 80, noNaN: true });
  check('host', extendedOperation, qualifiers, wholes, fc.constantFrom('+', '-', '*'), wholes);
});
