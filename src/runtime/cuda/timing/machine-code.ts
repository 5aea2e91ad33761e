// A sketch of the machine code that an optimising compiler makes of a function. Only the time model reads it.
import type { Instruction, Terminator } from '../../../ir/instruction';
import type { Cost } from './instruction-costs';

/** One copy of an IR block. Inlining and unrolling make several, which share the block's runs. */
export interface BlockCopy {
  readonly terminator: Terminator;
  readonly call: CallCopy;
  index: number;
  /** How many copies of its block this call has. */
  siblings: number;
}

/** One inlined copy of a function. The outermost has no `from`. */
export interface CallCopy {
  readonly entry: Terminator;
  readonly from?: BlockCopy;
}

/** How much a value changes with `threadIdx.x`, with `threadIdx.y` and in each round of its loop. NaN is unknown. */
export type Slope = readonly [x: number, y: number, round: number];

/** Where a pointer points, when the code alone shows it. A `slot` is a local object, and a number a `__restrict__` parameter. */
export type KnownSpace = 'slot' | 'packet' | 'shared' | 'constant' | number;

/** A machine instruction, a routine, or a value that costs nothing. */
export interface Operation {
  readonly kind: 'compute' | 'branch' | 'load' | 'store' | 'atomic' | 'barrier' | 'loop';
  readonly cost: Cost;
  inputs: Operation[];
  readonly block: BlockCopy;
  /** The innermost loop that it runs in, and the one that it stands for. */
  readonly loop: Loop;
  readonly body?: Loop;
  readonly access?: Access;
  index: number;

  readonly slope: Slope;
  readonly space?: KnownSpace;
  /** A multiple of 16. */
  readonly aligned?: boolean;
  /** Comes from data or from hashing, so that as an address it scatters. */
  readonly irregular?: boolean;
  /** Grows evenly with its loop's counter. */
  readonly linear?: boolean;
  readonly product?: boolean;
}

export interface Access {
  /** The student's instruction that it is counted under, if there is one. */
  readonly countedAt?: Instruction;
  readonly address?: Operation;
  /** An earlier load brought in the same sector. */
  readonly repeats: boolean;
  /** The share of a pass through L1 that it takes, which is less as part of a vector load. */
  readonly passes: number;
  /** The registers that it fills. */
  readonly words: number;
  /** An atomic that the compiler cannot fold into one for each warp, even if the lanes turn out to name one address. */
  readonly laneByLane?: boolean;
}

/** A loop that is not wholly unrolled, or a function's whole body, at depth 0. */
export interface Loop {
  readonly depth: number;
  /** Where the loop is entered from. */
  readonly before: BlockCopy;
  /** Its live operations, in order. */
  readonly operations: Operation[];
  /** For each unrolled round: the block that ends it, and the index after its last operation. */
  readonly rounds: { readonly latch: BlockCopy; end: number }[];
}

export interface MachineCode {
  readonly body: Loop;
  readonly blocks: readonly BlockCopy[];
  readonly operations: readonly Operation[];
}
