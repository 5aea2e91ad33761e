import type { Instruction, StatementRole, Terminator, ValueType } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Arena } from '../memory/arena';
import type { Native } from '../native';
import type { LaneMask } from '../state';

/** The interpreter switches on these. Those up to `Compute` use their operands and give a written result. */
export const Opcode = {
  Add32: 0,
  Less32: 1,
  PointerAdd: 2,
  Compute: 3,
  Move: 4,
  Load: 5,
  Store: 6,
  Step: 7,
  Jump: 8,
  Branch: 9,
  Switch: 10,
  Call: 11,
  Return: 12,
  BeginSlot: 13,
  EndSlot: 14,
  Copy: 15,
  Zero: 16,
  Atomic: 17,
  Undefine: 18,
  Special: 19,
  Native: 20,
  Label: 21,
  Fence: 22,
  Barrier: 23,
  Collective: 24,
  Throw: 25,
  Trap: 26,
} as const;
export type Opcode = (typeof Opcode)[keyof typeof Opcode];

/** One operation for the lanes of `mask`. `d`, `a`, `b` and `c` are registers' word indexes; `w` is their width. */
export type LaneFunction = (
  arena: Arena,
  d: number,
  a: number,
  b: number,
  mask: LaneMask,
  w: number,
  c: number,
) => void;

/** A register of the running frame, or a constant: its word index is `offset + (frame & inFrame)`. */
export interface Place {
  readonly offset: number;
  readonly inFrame: 0 | -1;
  readonly type: ValueType;
  readonly shape: number;
}

export interface StepInfo {
  readonly span: Span;
  readonly role: StatementRole;
  readonly part: 'start' | 'access' | 'after-call';
}

/** What one line of a basic block adds to the counts when a warp runs it. The block's terminator carries it. */
export interface Weight {
  /** Undefined for code from our headers. */
  readonly site: number | undefined;
  readonly issued: number;
  readonly integers: number;
  readonly floats: number;
  readonly doubles: number;
  readonly conversions: number;
  readonly slow: number;
  readonly floatOperations: number;
  readonly doubleOperations: number;
  readonly barriers: number;
  readonly collectives: number;
  readonly branches: number;
}

/** An instruction made ready to run. Every op has every field, so that the interpreter's loop sees one shape. */
export class Op {
  /** The destination's offset in the frame, or 0. */
  d = 0;
  a = 0;
  aInFrame = 0;
  b = 0;
  bInFrame = 0;
  c = 0;
  cInFrame = 0;
  /** The destination's `Shape`, or the stored value's. */
  shape = 0;
  /** An access's width; a copy's length; a slot's size. */
  bytes = 0;
  /** An access's constant offset; a pointer addition's scale; a slot's index; a special's place in its block. */
  immediate = 0;
  /** An access's `AccessFlag`s; a pointer addition's `IndexKind`; a slot's table flags. */
  flags = 0;
  /** Where a jump, a taken branch or an exception goes; a direct call's function; else -1. */
  target = -1;
  otherwise = -1;
  /** For a terminator: the instructions in its block. */
  ticks = 0;
  weights: readonly Weight[] = [];
  /** A back edge of a loop that could be waiting for another thread, and of one whose rounds could then be all alike. */
  mayWait = false;
  maySpin = false;
  /** A call through a pointer, or to a function that can reach itself. */
  mayRecurse = false;
  /** For a call through a pointer: where it last went, or -1. It only guides what is compiled. */
  lastCallee = -1;
  compute: LaneFunction = doNothing;
  native: Native | undefined = undefined;
  step: StepInfo | undefined = undefined;
  cases: ReadonlyMap<number | bigint, number> | undefined = undefined;
  /** All that it reads. A call's callee comes first. */
  places: readonly Place[] = [];
  resultType: ValueType = 'i32';

  constructor(
    readonly code: Opcode,
    readonly instruction: Instruction | Terminator,
    readonly site: number,
  ) {}
}

function doNothing(): void {}

export const AccessFlag = {
  Signed: 1,
  Packed: 2,
  Merge: 4,
  Volatile: 8,
} as const;

export const IndexKind = {
  Signed32: 0,
  Unsigned32: 1,
  Wide: 2,
} as const;

export interface Code {
  readonly index: number;
  readonly source: IrFunction;
  readonly width: number;
  readonly ops: readonly Op[];
  /** The size of a frame's heap block. */
  readonly frameBytes: number;
  readonly firstRegister: number;
  readonly registerWords: number;
}
