import type { Span } from '../ir/span';
import type { Allocation } from './memory/allocations';
import type { Dim3, LaneMask } from './state';

export type HazardKind =
  | 'out-of-bounds'
  | 'misaligned'
  | 'use-after-free'
  | 'invalid-free'
  | 'leak'
  | 'uninitialized-read'
  | 'shared-race'
  | 'global-race'
  | 'divergent-barrier'
  | 'bad-warp-mask'
  | 'deadlock'
  | 'host-pointer-on-device'
  | 'device-pointer-on-host'
  | 'missing-sync'
  | 'api-error';

export type Thread =
  | { readonly side: 'host'; readonly index: number }
  | {
      readonly side: 'device';
      readonly kernel: string;
      readonly block: Dim3;
      readonly thread: Dim3;
      readonly gridDim: Dim3;
      readonly blockDim: Dim3;
    };

export interface Waiters {
  readonly wait: 'barrier' | 'grid-barrier' | 'collective' | 'spin' | 'native';
  readonly side: 'host' | 'device';
  readonly span?: Span;
  readonly threads: number;
}

export interface RacingAccess {
  readonly thread: Thread;
  /** `updates` is an atomic. */
  readonly action: 'reads' | 'writes' | 'updates';
  readonly span?: Span;
}

export interface Race {
  readonly type: 'race';
  readonly allocation: Allocation;
  readonly offset: number;
  /** In the first finding for an allocation: every offset in it at which threads have raced, up to a limit. */
  readonly offsets: Set<number>;
  hasMore?: boolean;
  readonly action: RacingAccess['action'];
  readonly volatile: boolean;
  /** The access that happened to run first. */
  readonly other: RacingAccess;
  /** With `grids`, the other access is by an ancestor of this grid, and `launch` is where it launched its child. */
  readonly between: 'lanes' | 'warps' | 'blocks' | 'grids' | 'host-threads';
  readonly launch?: Span;
  /** One of the two is an atomic such as `atomicAdd_block`. */
  readonly blockAtomic?: boolean;
}

/** An access by the host, a kernel or a copy as a whole. */
export interface WorkAccess {
  /** `the host`, or a kernel's or a call's name. */
  readonly by: string;
  readonly write: boolean;
  readonly span?: Span;
  readonly step: number;
}

/** The last copy into an allocation before some step. */
export interface LastCopy {
  readonly span?: Span;
  readonly bytes: number;
  readonly source?: string;
}

/** What was seen. `analysis/` puts it into words. */
export type Evidence =
  | {
      readonly type: 'access';
      readonly write: boolean;
      readonly bytes: number;
      /** Absent for a null or wild pointer. */
      readonly allocation?: Allocation;
      /** From the allocation's start. Absent if the address overflowed. */
      readonly offset?: number;
      readonly isNull: boolean;
      /** The library call that made the access, such as `cudaMemcpy`. */
      readonly call?: string;
    }
  | {
      readonly type: 'unwritten';
      readonly allocation?: Allocation;
      readonly name?: string;
      readonly from?: Span;
      /** Set if the allocation's first bytes were written and its last was not: how many come before the first gap. */
      readonly writtenBytes?: number;
      /** Added when the run ends. */
      copy?: LastCopy;
    }
  /** A call through a pointer to no function, or to `callee`, which this side cannot run. */
  | { readonly type: 'call'; readonly callee?: string }
  | Race
  | {
      readonly type: 'unordered';
      readonly allocation: Allocation;
      readonly first: WorkAccess;
      readonly second: WorkAccess;
    }
  /** The host used its own stand-in for a `__device__` or `__constant__` variable. */
  | { readonly type: 'placeholder'; readonly name: string; readonly write: boolean }
  | { readonly type: 'split-barrier'; readonly other?: Span }
  | {
      readonly type: 'mask';
      readonly problem: 'caller-left-out' | 'lanes-missing' | 'source-outside';
      readonly mask: LaneMask;
      readonly lanes: LaneMask;
    }
  | { readonly type: 'deadlock'; readonly waiters: readonly Waiters[]; readonly blocksNotResident: number }
  | {
      readonly type: 'free';
      /** `free`, `delete[]`, `cudaFree`... */
      readonly call: string;
      readonly problem: 'twice' | 'wrong-deallocator' | 'interior' | 'not-allocated';
      readonly allocation?: Allocation;
    }
  /** One of our headers saw its rules broken, and says how. */
  | { readonly type: 'misuse'; readonly message: string; readonly help: string }
  | { readonly type: 'leak'; readonly allocation: Allocation }
  | {
      readonly type: 'api-error';
      readonly call: string;
      readonly error: string;
      readonly why: string;
      readonly cure?: string;
    };

/** Several threads stored one value into one place with nothing ordering them, which is harmless. */
export interface SameValueStore {
  readonly span: Span;
  readonly allocation: Allocation;
}

export interface Finding {
  readonly kind: HazardKind;
  /** In the student's code. */
  readonly span?: Span;
  /** The first occurrence. Repeats of one kind on one line only add to `count`. */
  readonly thread?: Thread;
  readonly step: number;
  readonly evidence: Evidence;
  count: number;
}
