import type { SpecialValue } from '../../ir/instruction';
import type { Op } from '../code/op';
import { UNWRITTEN, writeRegister } from '../code/registers';
import { firstLane, volume } from '../lanes';
import { type Dim3, type LaneMask, type Warp, WARP_SIZE } from '../state';
import type { Cursor } from './cursor';

/** A dependent arithmetic instruction takes this long, which is what a thread that times itself mostly sees. */
const CYCLES_PER_INSTRUCTION = 4;

function component(index: number, size: Dim3, axis: number): number {
  const x = size[0];
  const y = size[1];
  return axis === 0 ? index % x : axis === 1 ? Math.floor(index / x) % y : Math.floor(index / (x * y));
}

function axisOf(value: SpecialValue): number {
  return value.charCodeAt(value.length - 1) - 'x'.charCodeAt(0);
}

function uniformValue(value: SpecialValue, { block, index, instructions }: Warp, mask: LaneMask): number {
  if (value === 'clock') return instructions * CYCLES_PER_INSTRUCTION;
  if (!block) return value === 'hostThread' ? index : 0;
  switch (value) {
    case 'blockIdx.x':
    case 'blockIdx.y':
    case 'blockIdx.z':
      return component(block.index, block.grid.gridDim, axisOf(value));
    case 'blockDim.x':
    case 'blockDim.y':
    case 'blockDim.z':
      return block.grid.blockDim[axisOf(value)];
    case 'gridDim.x':
    case 'gridDim.y':
    case 'gridDim.z':
      return block.grid.gridDim[axisOf(value)];
    case 'warp':
      return index;
    case 'sm':
      return block.sm;
    case 'activeMask':
      return mask;
    case 'dynamicSharedBytes':
      return block.grid.dynamicSharedBytes;
    default:
      return 0;
  }
}

export function readSpecial(
  { machine: { arena }, warp }: Cursor,
  op: Op,
  d: number,
  mask: LaneMask,
  width: number,
): void {
  if (op.instruction.op !== 'special') return;
  const { value } = op.instruction;
  const { i32 } = arena;
  i32[d + UNWRITTEN] &= ~mask;
  if (
    warp.block &&
    (value === 'lane' || value === 'threadIdx.x' || value === 'threadIdx.y' || value === 'threadIdx.z')
  ) {
    const { blockDim } = warp.block.grid;
    const first = value === 'lane' ? 0 : warp.index * WARP_SIZE;
    const linear = value === 'lane' || (value === 'threadIdx.x' && blockDim[0] === volume(blockDim));
    const axis = axisOf(value);
    for (let m = mask; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      i32[d + lane] = linear ? first + lane : component(first + lane, blockDim, axis);
    }
    return;
  }
  if (value === 'clock' && warp.probe) warp.probe.interacted = true;
  const uniform = uniformValue(value, warp, mask);
  if (value === 'clock' && warp.block)
    warp.block.grid.latestClock = Math.max(warp.block.grid.latestClock, uniform);
  if (op.resultType === 'i32') for (let m = mask; m !== 0; m &= m - 1) i32[d + firstLane(m)] = uniform;
  else for (let m = mask; m !== 0; m &= m - 1) writeRegister(arena, d, 'i64', width, firstLane(m), uniform);
}
