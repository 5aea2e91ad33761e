import type { Span } from '../../ir/span';
import type { LaneMask, LaunchShape } from '../state';

/**
 * What orders accesses within a launch. Each block counts its synchronisations, and an access is stamped with that
 * count, its epoch. An access is ordered before whatever follows a synchronisation with a higher epoch.
 */
export interface BlockOrder {
  epoch: number;
  /** The epoch that the last barrier began. */
  barrier: number;
  /** Whether some thread had fenced before the last barrier: at all, and for the whole device. */
  fenced: boolean;
  fencedDevice: boolean;
  /** The flags that some thread had read before the last barrier. */
  acquired: Set<number> | null;
}

export interface WarpOrder {
  /** The epoch that the last synchronisation of all live lanes began. */
  synced: number;
  /** After one of only some lanes: at `32 * a + b`, the epoch before which lane b's accesses precede lane a's. */
  pairs: Int32Array | null;
  fenced: LaneMask;
  fencedDevice: LaneMask;
  /** The epoch that each lane's last fence began, and from 32 on its last fence for the whole device. */
  fences: Int32Array | null;
  /** For each flag, the lanes that have read it. */
  acquired: Map<number, LaneMask> | null;
  /** For a host thread, while the program has more than one. They all share it. */
  host: HostOrder | null;
}

/** A word through which threads signal each other. */
export interface Flag {
  /** For a thread, warp or block: the epoch before which its accesses were released here. */
  readonly released: Map<number, number>;
  /** The flags that those threads had read by then. */
  readonly follows: Set<number>;
}

/** What is known of the accesses that a launch has made. */
export interface Shadow {
  /** Arena addresses of the shadow planes, made as pages are first touched. */
  readonly planes: Map<number, number>;
  /** The blocks of the scratch heap that hold them. */
  readonly slabs: number[];
  /** The sites that stamps refer to. */
  readonly sites: number[];
}

export interface Signals {
  /** By word index. */
  readonly flags: Map<number, Flag>;
  /** For each block: the epoch that the last grid barrier began. */
  readonly gridBarrier: Map<number, number>;
}

/** As much of a warp and of a block as says what happened before their present. */
export interface WarpView {
  readonly index: number;
  readonly order: WarpOrder;
}

export interface BlockView {
  readonly index: number;
  readonly warps: { readonly length: number };
  readonly order: BlockOrder;
  readonly grid: { readonly order: Signals };
}

/** A thread at the moment when it launched a child grid. */
export interface Launcher {
  readonly warp: WarpView;
  readonly block: BlockView;
  readonly lane: number;
  readonly shadow: Shadow;
  readonly shape: Pick<LaunchShape, 'kernel' | 'gridDim' | 'blockDim'>;
  readonly span?: Span;
}

export interface GridOrder extends Shadow, Signals {
  /** The blocks that have ended since the last grid barrier, with their epochs. */
  readonly exited: Map<number, number>;
  /** One for each child, in order. A grid that has any keeps its shadow until they have ended. */
  readonly launchers: Launcher[];
  /** For a child grid: the thread that launched it, the one that launched that thread's grid, and so on. */
  ancestors: readonly Launcher[];
}

/** Host threads are few, so each has a vector clock: the last epoch of each thread that it has heard of. */
export interface HostOrder {
  /** For each thread that has not been joined. */
  readonly clocks: Map<number, number[]>;
  /** The threads that the driver started for queued host functions. They pass order on, but are not checked. */
  readonly drivers: Set<number>;
  /** By word index: the clock that locks and atomics have left there, and in which allocation. */
  readonly flags: Map<number, { readonly id: number; readonly clock: number[] }>;
  /** Arena addresses of the shadow's pages. */
  readonly pages: Map<number, number>;
  readonly sites: number[];
}

export function createBlockOrder(): BlockOrder {
  return { epoch: 0, barrier: 0, fenced: false, fencedDevice: false, acquired: null };
}

export function createWarpOrder(): WarpOrder {
  return { synced: 0, pairs: null, fenced: 0, fencedDevice: 0, fences: null, acquired: null, host: null };
}

export function createGridOrder(): GridOrder {
  return {
    planes: new Map(),
    slabs: [],
    sites: [],
    flags: new Map(),
    gridBarrier: new Map(),
    exited: new Map(),
    launchers: [],
    ancestors: [],
  };
}
