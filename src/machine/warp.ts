import type { Thread } from './finding';
import { coordinates } from './lanes';
import type { Program } from './code/program';
import { createWarpOrder } from './races/state';
import { type Block, type Grid, type LaneGroup, type LaneMask, type Warp, WARP_SIZE } from './state';

export const TURN_INSTRUCTIONS = 1 << 18;
const ENDLESS_TURN = 1 << 29;
/** In an interleaved launch. Waiting for global memory ends a turn too, as it does on a real SM. */
export const TURN_STATEMENTS = 6;
export const FIRST_PROBE_GAP = 2;
export const FIRST_PROBE_INSTRUCTIONS = 1 << 17;

export function createWarp(id: number, block: Block | null, index: number, lanes: LaneMask): Warp {
  return {
    id,
    block,
    index,
    lanes,
    live: lanes,
    groups: [],
    active: null,
    joinPc: 0,
    instructions: 0,
    turnStatements: 0,
    turnEnd: 0,
    passedOver: 0,
    turnsPassedOver: 0,
    stackBytes: 0,
    probeIn: FIRST_PROBE_GAP,
    probeAt: FIRST_PROBE_INSTRUCTIONS,
    probeGap: FIRST_PROBE_GAP,
    probe: null,
    attempts: 0,
    clock: { skipped: 0, lastRead: 0, watchingSince: 0, latest: 0 },
    order: createWarpOrder(),
  };
}

export function createGroup(frame: number, pc: number, mask: LaneMask): LaneGroup {
  return { frame, pc, mask, wait: 'none', parkedAt: 0 };
}

export function beginTurn(warp: Warp, statements = ENDLESS_TURN): void {
  warp.turnStatements = statements;
  warp.turnEnd = warp.instructions + TURN_INSTRUCTIONS;
}

export function canResume({ wait, parkedAt }: LaneGroup, changes: number): boolean {
  return wait === 'none' || wait === 'turn' || (wait === 'spin' && parkedAt !== changes);
}

export function isRunnable({ groups }: Warp, changes: number): boolean {
  for (const group of groups) if (canResume(group, changes)) return true;
  return false;
}

/** Moves some of a group's lanes into a group of their own, and gives it. */
export function splitGroup(warp: Warp, group: LaneGroup, lanes: LaneMask): LaneGroup {
  if (lanes === group.mask) return group;
  const split = createGroup(group.frame, group.pc, lanes);

  group.mask &= ~lanes;
  warp.groups.push(split);
  return split;
}

export function removeGroup({ groups }: Warp, group: LaneGroup): void {
  groups[groups.indexOf(group)] = groups[groups.length - 1];
  groups.pop();
}

/** `block` and `thread` are linear. */
export function threadAt(
  { kernel, gridDim, blockDim }: Pick<Grid, 'kernel' | 'gridDim' | 'blockDim'>,
  block: number,
  thread: number,
  program: Program,
): Thread {
  return {
    side: 'device',
    kernel: program.functions[kernel].name,
    block: coordinates(block, gridDim),
    thread: coordinates(thread, blockDim),
    gridDim,
    blockDim,
  };
}

export function threadOf({ block, index }: Warp, lane: number, program: Program): Thread {
  return block
    ? threadAt(block.grid, block.index, index * WARP_SIZE + lane, program)
    : { side: 'host', index };
}
