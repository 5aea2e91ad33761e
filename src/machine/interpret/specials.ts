import type { SpecialValue } from '../../ir/instruction';
import type { Op } from '../code/op';
import { UNWRITTEN, writeRegister } from '../code/registers';
import { coordinate, firstLane, volume } from '../lanes';
import { type LaneMask, type Warp, WARP_SIZE } from '../state';
import { readClock } from './clock';
import type { Cursor } from './cursor';

function axisOf(value: SpecialValue): number {
  return value.charCodeAt(value.length - 1) - 'x'.charCodeAt(0);
}

function uniformValue(value: SpecialValue, { block, index }: Warp, mask: LaneMask): number {
  if (!block) return value === 'hostThread' ? index : 0;
  switch (value) {
    case 'blockIdx.x':
    case 'blockIdx.y':
    case 'blockIdx.z':
      return coordinate(block.index, block.grid.gridDim, axisOf(value));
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
      i32[d + lane] = linear ? first + lane : coordinate(first + lane, blockDim, axis);
    }
    return;
  }
  const uniform = value === 'clock' ? readClock(warp, op.immediate) : uniformValue(value, warp, mask);

  if (op.resultType === 'i32') for (let m = mask; m !== 0; m &= m - 1) i32[d + firstLane(m)] = uniform;
  else for (let m = mask; m !== 0; m &= m - 1) writeRegister(arena, d, 'i64', width, firstLane(m), uniform);
}
