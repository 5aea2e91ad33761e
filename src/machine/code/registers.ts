// A register is two header words and then two planes of `width` words. A 32-bit value uses the first plane, an
// `i64` has its low words there and its high words in the second, and `f64` values fill both.
import type { Register, ValueType } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import { firstLane } from '../lanes';
import type { Arena } from '../memory/arena';
import { type LaneMask, WARP_SIZE } from '../state';

/** The header, relative to a register's index: the lanes whose value was never written, and where it came from. */
export const UNWRITTEN = -1;
/** An allocation's id, or the complement of a site. */
export const SOURCE = -2;
export const HEADER_WORDS = 2;

/** The words that start a frame. The ids of its slots follow, then its registers. */
export const Frame = {
  Function: 0,
  Parent: 1,
  /** The parent's call op. */
  CallPc: 2,
  /** The lanes that have not returned. */
  Lanes: 3,
  Depth: 4,
  /** A hash of the calls that led here, which tells two ways to one barrier apart. */
  Path: 5,
  /** The innermost call that led here from the student's code, or `NO_SITE`. */
  Caller: 6,
  Slots: 7,
} as const;

export function widthOf({ side }: IrFunction): number {
  return side === 'host' ? 1 : WARP_SIZE;
}

/** In words from the frame's start. Always even, so that an `f64` is aligned. */
export function registerOffset(source: IrFunction, register: Register): number {
  const first = (Frame.Slots + source.slots.length + 1) & ~1;
  return first + register * (HEADER_WORDS + 2 * widthOf(source)) + HEADER_WORDS;
}

export function readRegister(
  arena: Arena,
  at: number,
  type: ValueType,
  width: number,
  lane: number,
): number | bigint {
  if (type === 'i32') return arena.i32[at + lane];
  if (type === 'f32') return arena.f32[at + lane];
  if (type === 'f64') return arena.f64[(at >> 1) + lane];
  return (BigInt(arena.i32[at + width + lane]) << 32n) | BigInt(arena.i32[at + lane] >>> 0);
}

export function writeRegister(
  arena: Arena,
  at: number,
  type: ValueType,
  width: number,
  lane: number,
  value: number | bigint,
): void {
  if (type === 'f32') arena.f32[at + lane] = Number(value);
  else if (type === 'f64') arena.f64[(at >> 1) + lane] = Number(value);
  else if (typeof value === 'number') {
    arena.i32[at + lane] = value;
    if (type === 'i64') arena.i32[at + width + lane] = Math.floor(value / 2 ** 32);
  } else {
    arena.i32[at + lane] = Number(BigInt.asIntN(32, value));
    if (type === 'i64') arena.i32[at + width + lane] = Number(BigInt.asIntN(32, value >> 32n));
  }
}

/** How a type lies in the planes. */
export const Shape = { Word: 0, TwoPlanes: 1, Double: 2 } as const;

export function shapeOf(type: ValueType): number {
  return type === 'i64' ? Shape.TwoPlanes : type === 'f64' ? Shape.Double : Shape.Word;
}

/** The word indexes of a lane's two halves in a register, for any shape. */
export function lowWord(register: number, shape: number, lane: number): number {
  return register + (shape === Shape.Double ? 2 * lane : lane);
}

export function highWord(register: number, shape: number, lane: number, width: number): number {
  return register + (shape === Shape.Double ? 2 * lane + 1 : width + lane);
}

/** Copies bits, and with them whether they were written. */
export function copyRegister(
  i32: Int32Array,
  to: number,
  from: number,
  shape: number,
  width: number,
  mask: LaneMask,
): void {
  const unwritten = i32[from + UNWRITTEN] & mask;
  i32[to + UNWRITTEN] = (i32[to + UNWRITTEN] & ~mask) | unwritten;
  if (unwritten !== 0) i32[to + SOURCE] = i32[from + SOURCE];
  if (width === 1) {
    i32[to] = i32[from];
    i32[to + 1] = i32[from + 1];
  } else if (mask === -1) {
    const words = shape === Shape.Word ? WARP_SIZE : 2 * WARP_SIZE;
    for (let i = 0; i < words; i++) i32[to + i] = i32[from + i];
  } else {
    for (let m = mask; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      const low = lowWord(0, shape, lane);
      const high = highWord(0, shape, lane, width);
      i32[to + low] = i32[from + low];
      i32[to + high] = i32[from + high];
    }
  }
}

/** Makes these lanes never written, from `site`. They are zero, so that a run never depends on an earlier frame. */
export function undefine(
  i32: Int32Array,
  register: number,
  shape: number,
  width: number,
  mask: LaneMask,
  site: number,
): void {
  for (let m = mask; m !== 0; m &= m - 1)
    i32[lowWord(register, shape, firstLane(m))] = i32[highWord(register, shape, firstLane(m), width)] = 0;
  i32[register + UNWRITTEN] |= mask;
  i32[register + SOURCE] = ~site;
}
