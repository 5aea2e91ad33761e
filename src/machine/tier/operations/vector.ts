// Chooses how an op computes a chunk.
import type { Comparison, Conversion, ValueType } from '../../../ir/instruction';
import type { Op } from '../../code/op';
import { type Local, type Wasm, when } from '../wasm/code';
import { f32x4, f64, f64x2, i32, i32x4, operatorNamed } from '../wasm/instructions';
import {
  type Chunk,
  type ChunkLoop,
  fromWords,
  laneOf,
  narrowed,
  partsOf,
  setLane,
  toWords,
  unzip,
  widened,
  words,
} from './chunk';
import type { ScalarOperations } from './scalar';
import { fuseDoubles, fuseFloats, onDoubles, onFloats, withDeviceNaN } from './vector-floats';
import { addToPointers, compareLongs, onLongs, onWords } from './vector-integers';

export interface VectorOperand {
  readonly chunk: Chunk;
  /** Where every lane has the same value. A constant is a `number` or a `bigint`. */
  readonly scalar?: Wasm;
}

/** Gives all ones where it holds. */
export function compareChunks(type: ValueType, name: Comparison, a: Chunk, b: Chunk): Wasm {
  if (type === 'i64') return compareLongs(name, a, b);
  const compare = operatorNamed({ i32: i32x4, f32: f32x4, f64: f64x2 }[type], name);
  const parts = a.map((part, index) => compare?.(part, b[index]) ?? []);
  return type === 'f64' ? unzip(parts)[0] : parts[0];
}

export function computeChunk(
  loop: ChunkLoop,
  scalars: ScalarOperations,
  op: Op,
  operands: readonly VectorOperand[],
): Chunk {
  const alone = (results: readonly Local[]) => computeLanes(loop, scalars, op, operands, results);
  const together = computeTogether(loop, op, operands, alone);
  if (together) return together;
  const results = Array.from({ length: partsOf(op.resultType) }, () => loop.keep(words(0)));
  loop.addBranching(alone(results));
  return results;
}

function computeLanes(
  loop: ChunkLoop,
  scalars: ScalarOperations,
  op: Op,
  operands: readonly VectorOperand[],
  results: readonly Local[],
): Wasm {
  const result = loop.scope.local(op.resultType);
  return [0, 1, 2, 3].map((lane) => {
    const values = operands.map(
      ({ chunk, scalar }, index) => scalar ?? laneOf(op.places[index].type, chunk, lane),
    );
    return when(i32.and(loop.activeBits, 1 << lane), [
      result.set(scalars.compute(op, values)),
      setLane(op.resultType, results, lane, result),
    ]);
  });
}

function computeTogether(
  loop: ChunkLoop,
  op: Op,
  operands: readonly VectorOperand[],
  alone: (results: Local[]) => Wasm,
): Chunk | undefined {
  const { instruction, places, native } = op;
  const chunks = operands.map(({ chunk }) => chunk);
  const [a, b = []] = chunks;
  const { type } = places[0];
  switch (instruction.op) {
    case 'pointerAdd':
      return addToPointers(loop, op, a, b);
    case 'convert':
      return convert(instruction.mode, type, op.resultType, a);
    case 'fma':
      return type === 'f32' ? fuseFloats(loop, chunks) : fuseDoubles(loop, chunks, alone);
    case 'unary':
    case 'binary': {
      const name = instruction.operator;
      if (type === 'f32') return onFloats(loop, name, chunks);
      if (type === 'f64') return onDoubles(loop, name, chunks);
      const count = operands.at(1)?.scalar;
      const exact =
        typeof count === 'number' || (typeof count === 'bigint' && Number.isSafeInteger(Number(count)));
      const right = exact ? Number(count) : undefined;
      if (type === 'i64') return onLongs(loop, name, a, b, right);
      const result = onWords(loop, name, a[0], b[0], right, count);
      return result === undefined ? undefined : [result];
    }
    default: {
      if (typeof native !== 'object' || !native.reciprocalRoot) return undefined;
      const roots = widened(a[0], f64x2.fromF32).map((pair) =>
        f64x2.div(f64x2.splat(f64.of(1)), f64x2.sqrt(pair)),
      );
      return [withDeviceNaN(loop, narrowed(roots, f32x4.fromF64))];
    }
  }
}

function convert(mode: Conversion, from: ValueType, to: ValueType, a: Chunk): Chunk | undefined {
  const suffix = mode === 'signed' ? '' : 'U';
  if (from === to || (mode === 'bits' && partsOf(from) === partsOf(to)))
    return fromWords(to, toWords(from, a));
  const conversions: Partial<Record<`${ValueType} ${ValueType}`, () => Chunk>> = {
    'i32 i64': () => [a[0], mode === 'signed' ? i32x4.shr(a[0], 31) : words(0)],
    'i64 i32': () => [a[0]],
    'i32 f32': () => [f32x4[`fromI32${suffix}`](a[0])],
    'i32 f64': () => widened(a[0], f64x2[`fromI32${suffix}`]),
    'f32 i32': () => [i32x4[`fromF32${suffix}`](a[0])],
    'f32 f64': () => widened(a[0], f64x2.fromF32),
    'f64 f32': () => [narrowed(a, f32x4.fromF64)],
  };
  return conversions[`${from} ${to}`]?.();
}
