import type { LaneMask } from '../state';

/**
 * What orders accesses within a launch. Each block counts its synchronisations, and an access is stamped with that
 * count, its epoch. An access is ordered before whatever follows a synchronisation with a higher epoch.
 */
export interface BlockOrder {
  epoch: number;
  /** The epoch that the last barrier began. */
  barrier: number;
  /** Whether some thread had fenced, or had read a flag, before the last barrier. */
  fenced: boolean;
  acquired: boolean;
}

export interface WarpOrder {
  /** The epoch that the last synchronisation of all live lanes began. */
  synced: number;
  /** After one of only some lanes: at `32 * a + b`, the epoch before which lane b's accesses precede lane a's. */
  pairs: Int32Array | null;
  fenced: LaneMask;
  acquired: LaneMask;
}

export interface GridOrder {
  /** Arena addresses of the shadow planes, made as pages are first touched. */
  readonly planes: Map<number, number>;
  /** The sites that stamps refer to. */
  readonly sites: number[];
  /** For each thread, warp and block: the epoch before which its accesses have been released to other threads. */
  readonly released: Record<'thread' | 'warp' | 'block', Map<number, number>>;
}

export function createBlockOrder(): BlockOrder {
  return { epoch: 0, barrier: 0, fenced: false, acquired: false };
}

export function createWarpOrder(): WarpOrder {
  return { synced: 0, pairs: null, fenced: 0, acquired: 0 };
}

export function createGridOrder(): GridOrder {
  return { planes: new Map(), sites: [], released: { thread: new Map(), warp: new Map(), block: new Map() } };
}
