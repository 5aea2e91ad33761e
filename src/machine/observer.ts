import type { AtomicOperator, CollectiveOperator, MemoryType, StatementRole } from '../ir/instruction';
import type { Span } from '../ir/span';
import type { Space } from './memory/allocations';
import type { LaneMask } from './state';

export type Actor =
  | { readonly side: 'host'; readonly thread: number }
  | { readonly side: 'device'; readonly grid: number; readonly block: number; readonly warp: number };

export interface LaneAccess {
  readonly lane: number;
  readonly allocation: number;
  /** Bytes from the allocation's start. */
  readonly offset: number;
  /** Sector `address >>> 5`; bank `(address >>> 2) & 31`. */
  readonly address: number;
  /** What was read or stored; for an atomic, the value that it left. Absent for a piece of an aggregate. */
  readonly value?: number | bigint;
  /** For a store or an atomic: what was there. */
  readonly before?: number | bigint;
  /** Whether those bytes had been written before this access. */
  readonly written: boolean;
}

/** Plain data about one thing that a warp or a host thread did. */
export type MachineEvent = { readonly actor: Actor; readonly mask: LaneMask } & (
  | {
      readonly kind: 'step';
      readonly step: number;
      readonly function: number;
      /** The whole statement. */
      readonly span: Span;
      readonly role: StatementRole;
      /** A statement is cut before each further device memory access, and after a call into the student's code. */
      readonly part: 'start' | 'access' | 'after-call';
      /** Indexes into the function's variables: those in registers that this step may assign. */
      readonly assigns: readonly number[];
    }
  | {
      readonly kind: 'access';
      readonly operation: 'load' | 'store' | AtomicOperator;
      /** Just the expression, such as `s[k + d]`. */
      readonly span: Span;
      /** Whether `span` lies in one of our headers. */
      readonly library: boolean;
      readonly space: Space;
      readonly bytes: number;
      /** Absent for a piece of an aggregate. */
      readonly type?: MemoryType;
      /** Only the lanes whose access was valid. */
      readonly lanes: readonly LaneAccess[];
      /** Counted: sectors in global, managed or pinned memory; passes in shared or constant memory; else 0. */
      readonly cost: number;
    }
  | { readonly kind: 'branch'; readonly span: Span; readonly library: boolean; readonly taken: LaneMask }
  /** `paths` has one mask for each case that some lane went to. */
  | { readonly kind: 'switch'; readonly span: Span; readonly paths: readonly LaneMask[] }
  | {
      readonly kind: 'barrier';
      readonly scope: 'block' | 'grid';
      /** Threads there now, these included, and those that must come. When they are equal, it opens. */
      readonly arrived: number;
      readonly expected: number;
    }
  | {
      readonly kind: 'collective';
      readonly operator: CollectiveOperator;
      /** By lane. `sources` is filled for shuffles. */
      readonly sources: readonly number[];
      readonly operands: readonly (number | bigint)[];
      readonly results: readonly (number | bigint)[];
    }
  | { readonly kind: 'call' | 'return'; readonly function: number }
  | { readonly kind: 'native'; readonly name: string; readonly waits: boolean }
  /** `exit`: lanes left the kernel or thread. `block-done`: they were the last of their block. */
  | { readonly kind: 'spin' | 'exit' | 'block-done' }
);

/** Attached only while a few steps are replayed for the views, so events may be costly to build. */
export type MachineObserver = (event: MachineEvent) => void;
