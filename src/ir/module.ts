import type { DataType, TypeId } from './data-type';
import type { Constant, Instruction, Register, Terminator, ValueType } from './instruction';
import type { SourceFile, Span } from './span';

export type Side = 'host' | 'device';

export interface BasicBlock {
  readonly instructions: readonly Instruction[];
  readonly terminator: Terminator;
}

/** Memory in a call frame: an array, a class object, a scalar whose address is taken, or a temporary. */
export interface Slot {
  /** 0 for a VLA. */
  readonly size: number;
  readonly align: number;
  readonly type: TypeId;
  /** Absent for a temporary. */
  readonly name?: string;
  readonly span: Span;
}

export type VariableHome =
  | { readonly kind: 'register'; readonly register: Register }
  | { readonly kind: 'slot'; readonly slot: number }
  /** The register points to it, as for a struct passed by value. */
  | { readonly kind: 'indirect'; readonly register: Register }
  /** A static or `__shared__` local. */
  | { readonly kind: 'global'; readonly index: number };

export interface Variable {
  readonly name: string;
  readonly type: TypeId;
  readonly home: VariableHome;
  readonly parameter: boolean;
  /** The name in its declaration. */
  readonly span: Span;
  /** From the start of its declaration statement to the end of its block. A parameter's is the whole function. */
  readonly scope: Span;
}

export interface KernelParameter {
  readonly name: string;
  readonly type: TypeId;
  readonly offset: number;
  readonly size: number;
  /** A `__restrict__` pointer. */
  readonly restrict?: boolean;
}

/** A kernel's one IR parameter points to its launch packet, which holds the arguments as laid out here. */
export interface KernelInfo {
  readonly parameters: readonly KernelParameter[];
  readonly packetBytes: number;
  /** From `__launch_bounds__`. */
  readonly maxThreadsPerBlock?: number;
}

/**
 * A function for one side: a `__host__ __device__` function appears twice.
 *
 * Calling convention, natives included: a result in memory (a class, `long double`, `__int128`) is built at a
 * hidden first pointer; `this` comes next; an argument of such a type is a pointer to the caller's temporary; a
 * reference is a pointer. Arguments that match `...` are packed into 8-byte cells (narrower integers
 * zero-extended from 32 bits, `long double` in two cells) behind one last pointer, which is the `va_list`.
 */
export interface IrFunction {
  /** As a student would say it, without parameters or template arguments: `reduce`, `Matrix::at`. */
  readonly name: string;
  /** Unique on its side. */
  readonly symbol: string;
  readonly side: Side;
  /** From one of our headers, or made up by the compiler. */
  readonly library: boolean;
  readonly span: Span;
  readonly registers: readonly ValueType[];
  /** The first this many registers receive the arguments. */
  readonly parameterCount: number;
  readonly slots: readonly Slot[];
  /**
   * Block 0 is the entry. The order is the reconvergence order, since a warp always runs its earliest lanes:
   * a join comes after both arms, and a loop's exit after its body and its one back edge.
   */
  readonly blocks: readonly BasicBlock[];
  readonly variables: readonly Variable[];
  readonly kernel?: KernelInfo;
}

/** Every `extern __shared__` array is the one `dynamic-shared` allocation of its block. */
export type GlobalSpace = 'host' | 'global' | 'constant' | 'managed' | 'shared' | 'dynamic-shared';

export interface Global {
  readonly name: string;
  readonly space: GlobalSpace;
  readonly size: number;
  readonly align: number;
  readonly type: TypeId;
  readonly span: Span;
  /** A literal, a vtable or a header's own variable, which the views leave out. */
  readonly hidden: boolean;
  readonly readOnly: boolean;
  /** The leading bytes. The rest are zero, except in shared memory, which starts never written. */
  readonly bytes?: Uint8Array;
  /** Pointers to store over those bytes. */
  readonly pointers?: readonly { readonly offset: number; readonly target: Constant }[];
  /** Set on the host's placeholder for a `__device__` or `__constant__` variable: the real one's index. */
  readonly placeholderFor?: number;
}

/** A whole linked program, holding only what its entry and the student's kernels can reach. */
export interface Module {
  readonly files: readonly SourceFile[];
  readonly types: readonly DataType[];
  readonly globals: readonly Global[];
  readonly functions: readonly IrFunction[];
  /** `void (int argc, char **argv)`: runs the global constructors, then `exit(main(argc, argv))`. */
  readonly entry: number;
  /** `void ()`: what an uncaught exception calls. Absent if nothing throws. */
  readonly terminate?: number;
}
