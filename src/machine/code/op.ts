import type { Instruction, StatementRole, Terminator, ValueType } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Arena } from '../memory/arena';
import type { Native } from '../native';
import type { LaneMask } from '../state';

/** The interpreter switches on these. Those up to `Compute` use their operands and give a written result. */
export const enum Opcode {
  Add32,
  Less32,
  PointerAdd,
  Compute,
  Move,
  Load,
  Store,
  Step,
  Jump,
  Branch,
  Switch,
  Call,
  Return,
  BeginSlot,
  EndSlot,
  Copy,
  Zero,
  Atomic,
  Undefine,
  Special,
  Native,
  Label,
  Fence,
  Barrier,
  Collective,
  Throw,
  Trap,
}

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

/** What running a basic block once adds to the counts. Its terminator carries it. */
export interface BlockWeight {
  readonly issued: number;
  readonly floats: number;
  readonly doubles: number;
  readonly slow: number;
}

export const NO_WEIGHT: BlockWeight = { issued: 0, floats: 0, doubles: 0, slow: 0 };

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
  /** An access's constant offset; a pointer addition's scale; a slot's index. */
  immediate = 0;
  /** An access's `AccessFlag`s; a pointer addition's `IndexKind`; a slot's table flags. */
  flags = 0;
  /** Where a jump, a taken branch or an exception goes; a direct call's function; else -1. */
  target = -1;
  otherwise = -1;
  /** For a terminator: the instructions in its block. */
  ticks = 0;
  weight = NO_WEIGHT;
  /** A back edge of a loop that could be waiting for another thread. */
  maySpin = false;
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

export const enum AccessFlag {
  Signed = 1,
  Packed = 2,
  Merge = 4,
  Volatile = 8,
}

export const enum IndexKind {
  Signed32,
  Unsigned32,
  Wide,
}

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
