import type { Actor } from './observer';
import { type Dim3, type LaneMask, type LaunchShape, type Warp, WARP_SIZE } from './state';

/** Loops over a mask read `for (let m = mask; m !== 0; m &= m - 1)`, with this as the lane. */
export function firstLane(mask: LaneMask): number {
  return 31 - Math.clz32(mask & -mask);
}

export function countLanes(mask: LaneMask): number {
  const pairs = mask - ((mask >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function lanesOf(mask: LaneMask): number[] {
  const lanes = [];
  for (let m = mask; m !== 0; m &= m - 1) lanes.push(firstLane(m));
  return lanes;
}

export function volume(size: Dim3): number {
  return size[0] * size[1] * size[2];
}

export function warpsPerBlock({ blockDim }: LaunchShape): number {
  return Math.ceil(volume(blockDim) / WARP_SIZE);
}

/** One coordinate of a linear index, with x varying fastest. */
export function coordinate(index: number, size: Dim3, axis: number): number {
  const x = size[0];
  const y = size[1];
  return axis === 0 ? index % x : axis === 1 ? Math.floor(index / x) % y : Math.floor(index / (x * y));
}

export function coordinates(index: number, size: Dim3): Dim3 {
  return [coordinate(index, size, 0), coordinate(index, size, 1), coordinate(index, size, 2)];
}

export function actorOf({ block, index }: Warp): Actor {
  return block
    ? { side: 'device', grid: block.grid.id, block: block.index, warp: index }
    : { side: 'host', thread: index };
}
