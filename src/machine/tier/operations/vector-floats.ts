// Floating-point arithmetic on a chunk. WebAssembly has no fused multiply-add, so that is built as in arithmetic/fma.ts.
import { type Local, type Wasm, when } from '../wasm/code';
import { f32x4, f64, f64x2, i32x4, i64x2, operatorNamed, v128 } from '../wasm/instructions';
import { type Chunk, type ChunkLoop, narrowed, unzip, widened, words } from './chunk';
import { DEFAULT_NAN, DEVICE_NAN } from './scalar';

const { and, or, xor, choose, anySet } = v128;
const { add, sub, mul, abs, lt, gt } = f64x2;
const doubles = (value: number) => f64x2.splat(f64.of(value));

/** The bits of a double below a float's, and what they are halfway between two floats. */
const DROPPED_BITS = 0x1fffffff;
const HALFWAY = 0x10000000;
const EXPONENT_BITS = 0x7ff00000;
const LEAST_NORMAL_FLOAT = (1023 - 126) << 20;

export function withDeviceNaN(loop: ChunkLoop, value: Wasm): Wasm {
  const result = loop.keep(value);
  return choose(f32x4.eq(result, result), result, words(DEVICE_NAN));
}

function apply(lanes: typeof f32x4 | typeof f64x2, name: string, operands: readonly Wasm[]): Wasm {
  const [a, b] = operands;
  const plain = operatorNamed(lanes, name)?.(...operands) ?? [];
  return name === 'min' || name === 'max'
    ? choose(lanes.ne(a, a), b, choose(lanes.ne(b, b), a, plain))
    : plain;
}

export function onFloats(loop: ChunkLoop, name: string, operands: readonly Chunk[]): Chunk {
  const result = apply(f32x4, name, operands.flat());
  return [name === 'neg' || name === 'abs' ? result : withDeviceNaN(loop, result)];
}

export function onDoubles(loop: ChunkLoop, name: string, operands: readonly Chunk[]): Chunk {
  const isNaN = (pair: Wasm) => f64x2.ne(pair, pair);
  const inputs = [0, 1].map((part) => operands.map((chunk) => chunk[part]));
  const results = inputs.map((pairs) => loop.keep(apply(f64x2, name, pairs)));
  if (name === 'neg' || name === 'abs') return results;
  const mend = results.map((result, part) => {
    const passedOn = inputs[part].reduceRight(
      (rest, it) => choose(isNaN(it), it, rest),
      f64x2.splat(DEFAULT_NAN.f64),
    );
    return result.set(choose(isNaN(result), passedOn, result));
  });
  loop.addBranching(when(anySet(or(isNaN(results[0]), isNaN(results[1]))), mend));
  return results;
}

/** What rounding took from `x + y`. */
function sumError(x: Wasm, y: Wasm, sum: Wasm): Wasm {
  const yPart = sub(sum, x);
  return add(sub(x, sub(sum, yPart)), sub(y, yPart));
}

/** Sets the last bit of `sum`, which is `x + y`, if that is inexact. */
function roundToOdd(loop: ChunkLoop, x: Wasm, y: Wasm, sum: Local): Wasm {
  const [error, inexact] = loop.scope.locals(2, 'v128');
  const tooFar = and(inexact, xor(lt(error, doubles(0)), lt(sum, doubles(0))));
  return [
    error.set(sumError(x, y, sum)),
    inexact.set(gt(abs(error), doubles(0))),
    sum.set(or(i64x2.add(sum, tooFar), i64x2.shrU(inexact, 63))),
  ];
}

/** Rounding through a double is right unless that lands halfway between two floats, or among the subnormal ones. */
export function fuseFloats(loop: ChunkLoop, operands: readonly Chunk[]): Chunk {
  const [a, b, c] = operands.map(([vector]) => widened(vector, f64x2.fromF32).map((pair) => loop.keep(pair)));
  const products = a.map((pair, part) => loop.keep(mul(pair, b[part])));
  const sums = products.map((product, part) => loop.keep(add(product, c[part])));
  const [low, high] = unzip(sums);
  const halfway = i32x4.eq(and(low, words(DROPPED_BITS)), words(HALFWAY));
  const tiny = i32x4.leU(i32x4.sub(and(high, words(EXPONENT_BITS)), words(1)), words(LEAST_NORMAL_FLOAT - 2));
  loop.addBranching(
    when(
      anySet(or(halfway, tiny)),
      sums.map((sum, part) => roundToOdd(loop, products[part], c[part], sum)),
    ),
  );
  return [withDeviceNaN(loop, narrowed(sums, f32x4.fromF64))];
}

/** `alone` sets the results lane by lane, for numbers so large or small that splitting them is inexact. */
export function fuseDoubles(
  loop: ChunkLoop,
  [a, b, c]: readonly Chunk[],
  alone: (results: Local[]) => Wasm,
): Chunk {
  const split = (x: Wasm) => {
    const scaled = loop.keep(mul(x, doubles(2 ** 27 + 1)));
    const high = loop.keep(sub(scaled, sub(scaled, x)));
    return [high, loop.keep(sub(x, high))];
  };
  const safe: Wasm[] = [];
  const results = [0, 1].map((part) => {
    const [x, y, z] = [a[part], b[part], c[part]];
    const product = loop.keep(mul(x, y));
    const [xHigh, xLow] = split(x);
    const [yHigh, yLow] = split(y);
    const terms = [sub(mul(xHigh, yHigh), product), mul(xHigh, yLow), mul(xLow, yHigh), mul(xLow, yLow)];
    const productError = loop.keep(terms.reduce((total, term) => add(total, term)));
    const sum = loop.keep(add(product, z));
    const lost = loop.keep(sumError(product, z, sum));
    const rest = loop.keep(add(lost, productError));
    loop.addBranching(roundToOdd(loop, lost, productError, rest));
    const zero = loop.keep(or(f64x2.eq(x, doubles(0)), f64x2.eq(y, doubles(0))));
    const size = add(add(abs(x), abs(y)), add(abs(z), abs(product)));
    safe.push(and(lt(size, doubles(2 ** 799)), or(zero, gt(abs(product), doubles(2 ** -800)))));
    return loop.keep(choose(zero, sum, add(sum, rest)));
  });
  loop.addBranching(when(anySet(v128.andNot(loop.active, unzip(safe)[0])), alone(results)));
  return results;
}
