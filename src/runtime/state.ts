import type { Span } from '../ir/span';
import type { Pointer } from '../machine/memory/pointer';
import type { Mark } from './cuda/happens-before';
import type { CudaState } from './cuda/state';
import type { LibcState } from './libc';
import type { Outcome, TimelineEntry } from './records';

/** Why a host thread is not running. */
export type HostWait =
  /** For all of this work to end. */
  | { readonly kind: 'gpu'; work: number[]; readonly asleep: boolean }
  | { readonly kind: 'input' }
  | { readonly kind: 'join'; readonly thread: number }
  | { readonly kind: 'word'; readonly address: number; readonly untilNs: number }
  /** Its loop changes nothing until something else writes to memory. */
  | { readonly kind: 'spin' };

/** A CUDA call that has begun and not returned. */
export interface PendingCall {
  readonly name: string;
  readonly span?: Span;
  readonly work?: number;
  /** Set for the calls that wait for the GPU, even if it happens to be idle. */
  readonly awaited?: readonly Mark[];
  readonly asleep: boolean;
}

export interface HostThread {
  /** Index into the machine's threads. */
  readonly index: number;
  readonly track: string;
  /** Its clock, less the time of the instructions that it has run. */
  offsetNs: number;
  wait: HostWait | null;
  call: PendingCall | null;
  /** Where its next timeline entry starts. */
  sinceNs: number;
  sinceStep: number;
  /** The query that it has been repeating since then. */
  polling: string | null;
  /** Set on the driver's thread while it runs a queued host function. */
  readonly work?: number;
}

/** Who is on the machine. After a pause the same one must go on. */
export type Runner = { readonly thread: number } | { readonly work: number };

/** Everything that changes outside the machine. It holds no closures, so a snapshot is a structured clone. */
export interface SystemState {
  /** The modelled time of the latest thing that happened. */
  nowNs: number;
  runner: Runner | null;
  /** The threads that have not ended, by index. */
  readonly hosts: Map<number, HostThread>;
  /** Those that have ended and not been joined. */
  readonly finished: Map<number, { readonly result: Pointer; readonly endNs: number }>;
  /** Set once the program has exited, while the GPU's queue drains. */
  exitCode: number | null;
  outcome: Outcome | null;
  /** In a long run: each track's entry that is still absorbing short neighbours. */
  readonly merging: Map<string, TimelineEntry>;
  readonly cuda: CudaState;
  readonly libc: LibcState;
}
