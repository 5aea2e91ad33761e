import type { Span } from '../ir/span';

import type { Fault } from './fault';
import type { Finding, SameValueStore } from './finding';
import type { AllocationTableState } from './memory/allocations';
import type { HeapState } from './memory/heap';
import type { Pointer } from './memory/pointer';
import type { BlockOrder, GridOrder, WarpOrder } from './races/state';
import type { Tally } from './tally';

export const WARP_SIZE = 32;

/** One bit for each lane, as a signed 32-bit integer: a full warp is -1. */
export type LaneMask = number;
export type Dim3 = readonly [x: number, y: number, z: number];

/**
 * Why lanes are not running. `spin`: their last loop round changed nothing. `turn`: they have looped for very long,
 * and the rest of their warp goes first. `native`: the runtime blocked them.
 */
export type Wait = 'none' | 'barrier' | 'grid-barrier' | 'collective' | 'spin' | 'turn' | 'native';

/** Lanes of one warp that are at the same place. */
export interface LaneGroup {
  /** Address of the call frame. */
  frame: number;
  /** The next op to run. Lanes that wait at a barrier or a collective are just past it. */
  pc: number;
  mask: LaneMask;
  wait: Wait;
  /** For `spin`: the count of memory changes when the lanes parked. */
  parkedAt: number;
}

/** A loop's state at its back edge, kept for one round to learn whether that round changes anything. */
export interface SpinProbe {
  readonly frame: number;
  readonly pc: number;
  readonly mask: LaneMask;
  readonly registers: number;
  readonly changes: number;
  /** The round has since asked the runtime or a clock, or met other threads, so it must go on. */
  interacted: boolean;
}

/** A warp's cycles are its instructions' cycles, plus those skipped while it did nothing but watch the clock. */
export interface WarpClock {
  skipped: number;
  /** Its count of instructions at the latest read, and its cycles when the present run of reads began. */
  lastRead: number;
  watchingSince: number;
  /** What the latest read gave. */
  latest: number;
}

/** A warp of a block, or a host thread, which is a warp of one lane. */
export interface Warp {
  /** Unique in the run. */
  readonly id: number;
  /** Null for a host thread. */
  readonly block: Block | null;
  /** Its place in the block, or the host thread's number. */
  readonly index: number;
  /** The lanes that exist, and those of them that have not exited. */
  readonly lanes: LaneMask;
  live: LaneMask;
  groups: LaneGroup[];
  /** The group that was running at a pause, and the pc at which it must look for others to rejoin. */
  active: LaneGroup | null;
  joinPc: number;
  instructions: number;
  /** The turn ends after this many more statements, or when `instructions` reaches `turnEnd`. */
  turnStatements: number;
  turnEnd: number;
  /** Lanes that were not running at the end of this many turns in a row. */
  passedOver: LaneMask;
  turnsPassedOver: number;
  stackBytes: number;
  /** Rounds of a loop that may spin until the next probe, and the gap after that one. */
  probeIn: number;
  probeGap: number;
  /** Any other loop is probed once `instructions` reaches this. */
  probeAt: number;
  probe: SpinProbe | null;
  /** How often the blocked native call has been tried. */
  attempts: number;
  readonly clock: WarpClock;
  readonly order: WarpOrder;
}

export interface Block {
  readonly grid: Grid;
  /** Linear, with x varying fastest. */
  index: number;
  readonly sm: number;
  /** Empty until the block first runs. */
  warps: Warp[];
  /** Address of its shared memory. */
  shared: number;
  liveThreads: number;
  threadsAtBarrier: number;
  nextWarp: number;
  readonly order: BlockOrder;
}

export interface LaunchShape {
  /** Index into the program's functions. */
  readonly kernel: number;
  readonly gridDim: Dim3;
  readonly blockDim: Dim3;
  readonly dynamicSharedBytes: number;
  readonly smCount: number;
  readonly blocksPerSm: number;
  readonly cooperative: boolean;
  /** The student's line that made the launch, to blame when the kernel is one of our headers'. */
  readonly span?: Span;
}

export interface Grid extends LaunchShape, Tally {
  readonly id: number;
  readonly packet: Pointer;
  readonly blockCount: number;
  /** Small launches take turns statement by statement; in large ones a block runs until it ends or waits. */
  interleaved: boolean;
  /** One place for each block that fits on the GPU; place `i` is on SM `i % smCount`. */
  readonly resident: (Block | null)[];
  /** Blocks from this index on wait for a place. Those below it that are not resident are done. */
  nextBlock: number;
  blocksDone: number;
  nextPlace: number;
  running: Warp | null;
  liveThreads: number;
  threadsAtGridBarrier: number;
  /** The highest cycle count that a thread has read, so a kernel that waits on its clock lasts that long. */
  latestClock: number;

  readonly order: GridOrder;
}

/** Everything that changes outside the arena. It holds no closures, so a snapshot is a structured clone. */
export interface MachineState {
  /** Steps begun so far. */
  step: number;
  instructions: number;
  /** See `effort.ts`. */
  effort: number;
  /** Grows whenever memory or the outside world may have changed, which wakes spinning lanes. */
  changes: number;
  random: number;
  nextId: number;
  readonly threads: Warp[];
  /** Started and not yet finished. */
  grids: Grid[];
  readonly heap: HeapState;
  readonly allocations: AllocationTableState;
  readonly findings: Finding[];
  /** For each kernel, the turns that its launches have taken while interleaved. */
  readonly interleavedTurns: Map<number, number>;
  /** By site. */
  readonly sameValueStores: Map<number, SameValueStore>;
  fault: Fault | null;
}
