// What a run tells the outside, all of it plain data.
import type { Span } from '../ir/span';
import type { Counters } from '../machine/counters';
import type { Occupancy } from '../machine/profiles/occupancy';
import type { Dim3 } from '../machine/state';
import type { Workload } from './cuda/timing/workload';

export interface Outcome {
  /** `unsupported`: the program reached something valid that we cannot run. */
  readonly status: 'ok' | 'crashed' | 'deadlock' | 'limit' | 'unsupported';
  /** Null unless the status is `ok`. */
  readonly exitCode: number | null;
  readonly reason?: string;
  readonly span?: Span;
}

export type CopyDirection = 'host-to-device' | 'device-to-host' | 'device-to-device' | 'host-to-host';

/** What a copy, a memset or a migration moves. `from` and `to` are allocation ids. */
export interface Transfer {
  readonly bytes: number;
  readonly direction?: CopyDirection;
  readonly from?: number;
  readonly to: number;
  /** Bytes from each allocation's start, and the student's names for them. */
  readonly fromOffset?: number;
  readonly toOffset: number;
  readonly fromName?: string;
  readonly toName?: string;
  /** Whether the host's side is ordinary memory, which the driver must stage. */
  readonly pageable?: boolean;
}

/**
 * The first five are on a host thread's track; `setup` is a cost paid once, such as making a context, which dwarfs
 * the rest. The others are on a stream's. `mixed` stands for `count` entries of a long run.
 */
export type TimelineKind =
  | 'working'
  | 'call'
  | 'spinning'
  | 'asleep'
  | 'setup'
  | 'kernel'
  | 'copy'
  | 'memset'
  | 'migration'
  | 'event'
  | 'host-function'
  | 'range'
  | 'mixed';

export interface TimelineEntry extends Partial<Transfer> {
  /** `host`, `host thread 1`, `driver thread`, `default stream`, `stream 1`, `child grids`, `managed memory` or `second process`. */
  readonly track: string;
  readonly name: string;
  readonly kind: TimelineKind;
  readonly startNs: number;
  readonly endNs: number;
  readonly startStep: number;
  readonly endStep: number;
  readonly span?: Span;
  /** Set on the GPU's entries. The default stream is 0. */
  readonly stream?: number;
  /** The same on a call and on the work that it queued, and the `id` of a kernel's `LaunchRecord`. */
  readonly work?: number;
  /** For a stream's wait for an event: the `work` of that event's record. */
  readonly awaits?: number;
  readonly count?: number;
}

/** What a kernel's modelled time mostly went on. */
export type KernelBound =
  'launch' | 'dispatch' | 'latency' | 'issue' | 'l1' | 'l2' | 'dram' | 'bus' | 'atomics';

export interface LaunchRecord {
  /** Grows in launch order. Records are made as kernels end, which may be another order. */
  readonly id: number;
  /** The machine's `Grid.id`. */
  readonly gridId: number;
  readonly kernel: string;
  readonly function: number;
  readonly grid: Dim3;
  readonly block: Dim3;
  readonly sharedBytes: number;
  /** An estimate, unless the user has given the figure. */
  readonly registers: number;
  readonly occupancy: Occupancy;
  readonly stream: number;
  readonly span?: Span;
  readonly startNs: number;
  readonly durationNs: number;
  readonly bound: KernelBound;
  readonly startStep: number;
  readonly endStep: number;
  readonly counters: Counters;
  /** Kept for the first launches of each kernel. */
  readonly detail?: LaunchDetail;
}

export interface Migrated {
  pages: number;
  bytes: number;
}

export interface LaunchDetail {
  /** All that the time model was given, with the counts of each site. */
  readonly workload: Workload;
  /** Pages of managed memory that it had to fetch, by site. */
  readonly migrated: ReadonlyMap<number, Migrated>;
}

interface KernelEvent {
  readonly work: number;
  readonly stream: number;
  readonly span?: Span;
  readonly kernel: string;
  readonly grid: Dim3;
  readonly block: Dim3;
}

/** `kernel-start`, `kernel-end`, `copy`, `memset`, `migration` and `host-function` each begin a step. */
export type RuntimeEvent = { readonly step: number } & (
  | {
      /** A CUDA call begins. If it `waits`, a `call-return` follows, usually after the GPU's steps. */
      readonly kind: 'call' | 'call-return';
      readonly name: string;
      readonly thread: number;
      readonly span?: Span;
      readonly waits: boolean;
      readonly work?: number;
      readonly error?: { readonly name: string; readonly why: string };
    }
  | { readonly kind: 'allocate' | 'free'; readonly allocation: number; readonly bytes: number }
  | ({ readonly kind: 'kernel-queued' } & KernelEvent)
  | ({
      readonly kind: 'kernel-start';
      readonly gridId: number;
      readonly residentBlocks: number;
    } & KernelEvent)
  | ({ readonly kind: 'kernel-end'; readonly durationNs: number; readonly error?: string } & KernelEvent)
  | ({
      readonly kind: 'copy' | 'memset' | 'migration';
      readonly work: number;
      readonly stream: number;
      readonly span?: Span;
    } & Transfer)
  | { readonly kind: 'host-function'; readonly work: number; readonly stream: number; readonly span?: Span }
  /** The device's `printf` buffer reaches the host. */
  | { readonly kind: 'flush' }
);

/** Attached only while a few steps are replayed for the views. */
export type RuntimeObserver = (event: RuntimeEvent) => void;
