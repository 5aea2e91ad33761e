// Four lanes of a value. A 32-bit one is one `v128`. An `i64` is its low and its high words, and an `f64` two pairs.
import type { ValueType } from '../../../ir/instruction';
import type { Local, Wasm, WasmType } from '../wasm/code';
import { f32x4, f64x2, i32, i32x4, v128 } from '../wasm/instructions';
import type { Scope } from '../wasm/module';
import { highHalf, joinHalves } from './scalar';

export type Chunk = readonly Wasm[];

/** The body of a loop over a warp's chunks. */
export interface ChunkLoop {
  readonly scope: Scope;
  /** All ones in the chunk's active lanes, and the same as the low four bits. */
  readonly active: Wasm;
  readonly activeBits: Wasm;
  /** Adds a long or branching statement. */
  addBranching(code: Wasm): void;
  /** Evaluates it now, once. */
  keep(value: Wasm, type?: WasmType): Local;
}

export const words = (value: number): Wasm => i32x4.splat(value);

export function partsOf(type: ValueType): number {
  return type === 'i64' || type === 'f64' ? 2 : 1;
}

/** From low and high words to two pairs of 64-bit lanes, and back. */
export const zip = ([low, high]: Chunk): Chunk => [
  v128.shuffle(low, high, [0, 4, 1, 5]),
  v128.shuffle(low, high, [2, 6, 3, 7]),
];
export const unzip = ([a, b]: Chunk): Chunk => [
  v128.shuffle(a, b, [0, 2, 4, 6]),
  v128.shuffle(a, b, [1, 3, 5, 7]),
];

export const toWords = (type: ValueType, chunk: Chunk): Chunk => (type === 'f64' ? unzip(chunk) : chunk);
export const fromWords = (type: ValueType, chunk: Chunk): Chunk => (type === 'f64' ? zip(chunk) : chunk);

/** `widen` takes the two low lanes, and `narrow` gives them. */
export function widened(vector: Wasm, widen: (vector: Wasm) => Wasm): Chunk {
  return [widen(vector), widen(v128.shuffle(vector, vector, [2, 3, 0, 1]))];
}

export function narrowed([a, b]: Chunk, narrow: (vector: Wasm) => Wasm): Wasm {
  return v128.shuffle(narrow(a), narrow(b), [0, 1, 4, 5]);
}

export function splat(type: ValueType, value: Wasm): Chunk {
  if (type === 'i64') return [i32x4.splat(i32.wrap(value)), i32x4.splat(highHalf(value))];
  if (type === 'f64') return [f64x2.splat(value), f64x2.splat(value)];
  return [(type === 'f32' ? f32x4 : i32x4).splat(value)];
}

export function laneOf(type: ValueType, [a, b]: Chunk, lane: number): Wasm {
  if (type === 'i64') return joinHalves(i32x4.lane(a, lane), i32x4.lane(b, lane));
  if (type === 'f64') return f64x2.lane(lane < 2 ? a : b, lane & 1);
  return (type === 'f32' ? f32x4 : i32x4).lane(a, lane);
}

export function setLane(type: ValueType, [a, b]: readonly Local[], lane: number, value: Wasm): Wasm {
  if (type === 'i64')
    return [a.set(i32x4.withLane(a, lane, i32.wrap(value))), b.set(i32x4.withLane(b, lane, highHalf(value)))];
  const pair = lane < 2 ? a : b;
  if (type === 'f64') return pair.set(f64x2.withLane(pair, lane & 1, value));
  return a.set((type === 'f32' ? f32x4 : i32x4).withLane(a, lane, value));
}
