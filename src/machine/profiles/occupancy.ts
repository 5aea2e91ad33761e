import { roundUp } from '../../ir/round-up';
import type { GpuLimits } from './profile';

export interface BlockNeeds {
  readonly threads: number;
  readonly registersPerThread: number;
  /** Static and dynamic together. */
  readonly sharedBytes: number;
}

export interface Occupancy {
  readonly blocksPerSm: number;
  readonly limitedBy: 'blocks' | 'warps' | 'registers' | 'shared';
}

/** Each of an SM's schedulers has its own part of the register file, handed out in granules to whole warps. */
export const SCHEDULERS = 4;
const REGISTER_GRANULE = 256;

/** How many such blocks each of an SM's four limits would allow alone. */
export function occupancyBounds(limits: GpuLimits, needs: BlockNeeds): Occupancy[] {
  const warps = Math.ceil(needs.threads / 32);
  const registersPerWarp = roundUp(32 * needs.registersPerThread, REGISTER_GRANULE);
  const warpsByRegisters = SCHEDULERS * Math.floor(limits.registersPerSm / SCHEDULERS / registersPerWarp);
  const shared = roundUp(needs.sharedBytes + limits.sharedReserved, limits.sharedGranule);
  return [
    { limitedBy: 'warps', blocksPerSm: Math.floor(limits.warpsPerSm / warps) },
    { limitedBy: 'blocks', blocksPerSm: limits.blocksPerSm },
    { limitedBy: 'registers', blocksPerSm: Math.floor(warpsByRegisters / warps) },
    { limitedBy: 'shared', blocksPerSm: Math.floor(limits.sharedPerSm / shared) },
  ];
}

/** How many such blocks one SM holds at once, and what stops it holding more. */
export function occupancy(limits: GpuLimits, needs: BlockNeeds): Occupancy {
  return occupancyBounds(limits, needs).reduce((least, bound) =>
    bound.blocksPerSm < least.blocksPerSm ? bound : least,
  );
}
