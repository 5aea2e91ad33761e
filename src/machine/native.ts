import type { Side } from '../ir/module';
import type { Span } from '../ir/span';
import type { Evidence, HazardKind } from './finding';
import type { Allocation, AllocationRequest } from './memory/allocations';
import type { Pointer } from './memory/pointer';
import type { Warp } from './state';

/** Blocks a host thread. After `Machine.wake` the same call is made again, with `attempt` one higher. */
export const WAIT = Symbol('wait');
/** Stops the thread or grid with `halted`, for `exit` or a failed device `assert`. The runtime knows why. */
export const HALT = Symbol('halt');

/** It is converted to the declared type, so a `number` serves for a `long` too. */
export type NativeResult = number | bigint | boolean | Pointer | undefined | typeof WAIT | typeof HALT;

export interface ScalarValues {
  i8: number;
  u8: number;
  i16: number;
  u16: number;
  i32: number;
  u32: number;
  i64: bigint;
  u64: bigint;
  f32: number;
  f64: number;
  pointer: Pointer;
}

/**
 * One lane's call, valid only while the native runs. Memory is reached as that lane would reach it: a bad access
 * becomes a finding at the student's line, and then reads zeros or, if it would crash, throws a `FaultSignal`.
 */
export interface NativeCall {
  readonly name: string;
  readonly side: Side;
  readonly warp: Warp;
  readonly lane: number;
  /** 0 the first time; see `WAIT`. */
  readonly attempt: number;
  /** The student's line that led here, however deep in our headers the call is. */
  readonly span: Span | undefined;

  int(index: number): number;
  uint(index: number): number;
  long(index: number): bigint;
  /** An unsigned 64-bit argument, such as a `size_t`. Exact up to 2^53. */
  size(index: number): number;
  /** A `float` or a `double`. */
  float(index: number): number;
  pointer(index: number): Pointer;

  /** Uses the value, so never-written bytes are a finding. */
  load<Type extends keyof ScalarValues>(type: Type, at: Pointer): ScalarValues[Type];
  store<Type extends keyof ScalarValues>(type: Type, at: Pointer, value: ScalarValues[Type]): void;
  /** A view of the bytes, valid until the next allocation. Unless only `copying`, they count as used. */
  read(at: Pointer, bytes: number, purpose?: 'using' | 'copying'): Uint8Array;
  /** Up to the terminating zero or `most` bytes, without the zero. A view, like `read`. */
  readString(at: Pointer, most?: number): Uint8Array;
  write(at: Pointer, data: Uint8Array): void;
  fill(at: Pointer, byte: number, bytes: number): void;
  /** Like `memmove`. Never-written bytes stay so. */
  copy(to: Pointer, from: Pointer, bytes: number): void;

  /** Zeroed but never written, and noted as made on the student's line. Throws at the memory limit. */
  allocate(request: AllocationRequest): Pointer;
  free(allocation: Allocation): void;
  /** A finding by this thread, on the student's line. */
  report(kind: HazardKind, evidence: Evidence): void;
  /** Makes the run stop with `yield` once this call has returned, so that the runtime can act. */
  yieldAfter(): void;
}

/**
 * A function of up to four `i32`, `f32` or `f64` values that never touches the machine, as maths functions and `rand`
 * do not. It needs no `NativeCall`, so compiled code can call it.
 */
export interface PureNative {
  readonly pure: (a: number, b: number, c: number, d: number) => number;
  /** How many instructions a call by the host counts for, beyond its own. */
  readonly ticks?: number;
  /** It has a state of its own, so a loop that calls it is never idle. */
  readonly stateful?: boolean;
  /** It is `1 / Math.sqrt(a)` of a `float`, which compiled code can do for four lanes at once. */
  readonly reciprocalRoot?: boolean;
}

/** One that may write a great many bytes. It says which beforehand, so that the run can pause until they are ready. */
export interface BulkNative {
  (call: NativeCall): NativeResult;
  readonly fills: (call: NativeCall) => [at: Pointer, bytes: number];
}

// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a native for a `void` function has no `return`
export type Native = ((call: NativeCall) => NativeResult | void) | BulkNative | PureNative;
export type NativeTable = Readonly<Record<string, Native>>;
