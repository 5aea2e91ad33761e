import type { TypeId } from './data-type';
import type { Span } from './span';

/**
 * What a register holds. A pointer is an `i64`: allocation id above, address below. `bool`, `char` and `short`
 * sit in an `i32`, already extended. `long double` and `__int128` live in memory, behind native calls.
 */
export type ValueType = 'i32' | 'i64' | 'f32' | 'f64';
export type MemoryType = ValueType | 'i8' | 'u8' | 'i16' | 'u16';

/** Index into `IrFunction.registers`. A register may be assigned many times. */
export type Register = number;
/** Index into `IrFunction.blocks`. */
export type BlockId = number;

export type Constant =
  | { readonly kind: 'i32' | 'f32' | 'f64'; readonly value: number }
  | { readonly kind: 'i64'; readonly value: bigint }
  /** A pointer into `Module.globals[index]`. */
  | { readonly kind: 'global'; readonly index: number; readonly offset: number }
  /** A pointer to `Module.functions[index]`. */
  | { readonly kind: 'function'; readonly index: number };

export type Operand = Register | Constant;

/** The result has the operand's type, except for the three bit counts, which give an `i32`. */
export type UnaryOperator =
  | 'neg'
  | 'abs'
  // Integers
  | 'not'
  | 'clz'
  | 'ctz'
  | 'popcount'
  | 'reverseBits'
  // An `i32` narrowed and extended again
  | 'wrapI8'
  | 'wrapU8'
  | 'wrapI16'
  | 'wrapU16'
  // Floats
  | 'sqrt'
  | 'floor'
  | 'ceil'
  | 'trunc'
  | 'nearest';

/**
 * Operands and result share one type, except that a shift count is an `i32`. Operators are signed unless they
 * end in `U`. An oversized shift count wraps on the host and clamps on the device, as the hardware does.
 * Float `min` and `max` are `fmin` and `fmax`.
 */
export type BinaryOperator =
  | 'add'
  | 'sub'
  | 'mul'
  | 'div'
  | 'min'
  | 'max'
  // Integers
  | 'divU'
  | 'rem'
  | 'remU'
  | 'minU'
  | 'maxU'
  | 'mulHigh'
  | 'mulHighU'
  | 'and'
  | 'or'
  | 'xor'
  | 'shl'
  | 'shr'
  | 'shrU';

export type Comparison = 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge' | 'ltU' | 'leU' | 'gtU' | 'geU';

/**
 * Converts between the operand's type and the destination's. `signed` and `unsigned` describe the integer side,
 * or the source when both are integers. A float out of range saturates on the device and gives the x86-64
 * result on the host. `bits` reinterprets a value of the same size.
 */
export type Conversion = 'signed' | 'unsigned' | 'bits';

export type AtomicOperator =
  | 'add'
  | 'sub'
  | 'exchange'
  | 'min'
  | 'minU'
  | 'max'
  | 'maxU'
  | 'inc'
  | 'dec'
  | 'and'
  | 'or'
  | 'xor'
  | 'compareExchange';

/**
 * Warp-wide operations. `args[0]` is the member mask. Then: value, source lane or delta, and width for the
 * shuffles; a predicate for the votes; a value for matches and reductions. `matchAll` gives the mask or 0.
 */
export type CollectiveOperator =
  | 'sync'
  | 'shuffle'
  | 'shuffleUp'
  | 'shuffleDown'
  | 'shuffleXor'
  | 'ballot'
  | 'all'
  | 'any'
  | 'uniform'
  | 'matchAny'
  | 'matchAll'
  | 'reduceAdd'
  | 'reduceMin'
  | 'reduceMinU'
  | 'reduceMax'
  | 'reduceMaxU'
  | 'reduceAnd'
  | 'reduceOr'
  | 'reduceXor';

/** All are `i32` except `clock`, the warp's own cycles, which is an `i64`. `hostThread` counts from 0. */
export type SpecialValue =
  | `${'threadIdx' | 'blockIdx' | 'blockDim' | 'gridDim'}.${'x' | 'y' | 'z'}`
  | 'lane'
  | 'warp'
  | 'sm'
  | 'activeMask'
  | 'dynamicSharedBytes'
  | 'clock'
  | 'hostThread';

/** What a step of the student's code is, for the narration. */
export type StatementRole =
  | 'declaration'
  | 'expression'
  | 'if'
  | 'switch'
  | 'loop-test'
  | 'loop-step'
  | 'break'
  | 'continue'
  | 'goto'
  | 'return'
  /** The closing brace of a function. */
  | 'end'
  /** The body of a kernel from one of our headers, which is one step for each warp. */
  | 'library';

/** Where an exception thrown below a call lands. `catches` is false if only destructors wait there. */
export interface Unwind {
  readonly block: BlockId;
  readonly catches: boolean;
}

interface Access {
  readonly type: MemoryType;
  readonly address: Operand;
  /** A constant number of bytes past `address`. */
  readonly offset: number;
  readonly volatile?: boolean;
  /** A member of a packed struct, which may sit at any address. */
  readonly packed?: boolean;
}

export type Operation =
  /** Begins a step. Only the student's own code has these. */
  | { readonly op: 'statement'; readonly role: StatementRole }
  /** A copy: a never-written value passes through unreported, as it does through loads, stores and calls. */
  | { readonly op: 'move'; readonly dest: Register; readonly value: Operand }
  /** A variable in a register is declared with no initialiser. */
  | { readonly op: 'undefine'; readonly dest: Register }
  | {
      readonly op: 'unary';
      readonly operator: UnaryOperator;
      readonly dest: Register;
      readonly value: Operand;
    }
  | {
      readonly op: 'binary';
      readonly operator: BinaryOperator;
      readonly dest: Register;
      readonly left: Operand;
      readonly right: Operand;
    }
  /** Gives the `i32` 0 or 1. */
  | {
      readonly op: 'compare';
      readonly operator: Comparison;
      readonly dest: Register;
      readonly left: Operand;
      readonly right: Operand;
    }
  | { readonly op: 'convert'; readonly mode: Conversion; readonly dest: Register; readonly value: Operand }
  /** `left * right + addend`, rounded once. */
  | {
      readonly op: 'fma';
      readonly dest: Register;
      readonly left: Operand;
      readonly right: Operand;
      readonly addend: Operand;
    }
  /** `base + index * scale`, keeping the allocation id. `index` is an `i32` or `i64`; `scale` may be negative. */
  | {
      readonly op: 'pointerAdd';
      readonly dest: Register;
      readonly base: Operand;
      readonly index: Operand;
      readonly unsignedIndex?: boolean;
      readonly scale: number;
    }
  | { readonly op: 'special'; readonly dest: Register; readonly value: SpecialValue }
  /** Starts the life of a slot, never written, and points `dest` at it. `bytes` sizes a host VLA. */
  | { readonly op: 'beginSlot'; readonly dest: Register; readonly slot: number; readonly bytes?: Operand }
  /** Ends a slot's life. Harmless if it has not begun, and leaving the function ends them all. */
  | { readonly op: 'endSlot'; readonly slot: number }
  /** `merge` reads a bit-field's unit, whose other bits need not have been written. */
  | ({ readonly op: 'load'; readonly dest: Register; readonly merge?: boolean } & Access)
  | ({ readonly op: 'store'; readonly value: Operand } & Access)
  /** Copies an aggregate, in pieces as wide as `align` up to 16 bytes. */
  | {
      readonly op: 'copy';
      readonly to: Operand;
      readonly from: Operand;
      readonly bytes: number;
      readonly align: number;
    }
  | { readonly op: 'zero'; readonly to: Operand; readonly bytes: number; readonly align: number }
  /** Gives the old value. Only `compareExchange` has `expected`. */
  | {
      readonly op: 'atomic';
      readonly operator: AtomicOperator;
      readonly type: MemoryType;
      readonly dest: Register;
      readonly address: Operand;
      readonly value: Operand;
      readonly expected?: Operand;
    }
  | { readonly op: 'fence'; readonly scope: 'block' | 'device' | 'system' }
  | {
      readonly op: 'barrier';
      readonly scope: 'block' | 'grid';
      readonly vote?: {
        readonly operator: 'count' | 'and' | 'or';
        readonly dest: Register;
        readonly predicate: Operand;
      };
    }
  | {
      readonly op: 'collective';
      readonly operator: CollectiveOperator;
      readonly dest?: Register;
      readonly args: readonly Operand[];
    }
  /** `callee` is a `function` constant, or a register that holds a function pointer. */
  | {
      readonly op: 'call';
      readonly dest?: Register;
      readonly callee: Operand;
      readonly args: readonly Operand[];
      readonly unwind?: Unwind;
    }
  /** A call into the runtime. It never throws and never calls back. */
  | {
      readonly op: 'native';
      readonly name: string;
      readonly dest?: Register;
      readonly args: readonly Operand[];
    }
  /** Names the heap allocation that starts at `pointer`, unless it has a name: `d_a`, holding `element`s. */
  | { readonly op: 'label'; readonly pointer: Operand; readonly name: string; readonly element: TypeId };

export type Exit =
  /** `unroll` is on a loop's jump back: the count of its `#pragma unroll`, or 0 for all its rounds. */
  | { readonly op: 'jump'; readonly target: BlockId; readonly unroll?: number }
  /** `condition` is an `i32`. */
  | {
      readonly op: 'branch';
      readonly condition: Operand;
      readonly ifTrue: BlockId;
      readonly ifFalse: BlockId;
    }
  /** Case values are signed, at the width of `value`. */
  | {
      readonly op: 'switch';
      readonly value: Operand;
      readonly cases: readonly { readonly value: bigint; readonly target: BlockId }[];
      readonly otherwise: BlockId;
    }
  /** Without a value, a caller that expects one gets a never-written one. */
  | { readonly op: 'return'; readonly value?: Operand }
  /** Goes to `unwind`, or else to that of the nearest call that has one. If none catches: `Module.terminate`. */
  | { readonly op: 'throw'; readonly unwind?: Unwind }
  /** Crashes the host program, or fails the kernel. */
  | { readonly op: 'trap'; readonly reason: string };

/** A memory access's span covers just the expression accessed, such as `s[k + d]`, which the views quote. */
export type Instruction = Operation & { readonly span: Span };
export type Terminator = Exit & { readonly span: Span };
