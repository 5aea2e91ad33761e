import type { Op } from '../code/op';
import { Frame, UNWRITTEN } from '../code/registers';
import { FaultSignal } from '../fault';
import { countLanes, firstLane } from '../lanes';
import type { Machine } from '../machine';
import { orderByBarrier, orderByGridBarrier } from '../races/ordering';
import type { Block, Grid, LaneGroup, Wait, Warp } from '../state';
import { threadOf } from '../warp';
import type { Cursor } from './cursor';
import { announce } from './events';

interface Arrival {
  readonly warp: Warp;
  readonly group: LaneGroup;
}

function arrivals({ warps }: Block, wait: Wait): Arrival[] {
  const found = [];
  for (const warp of warps)
    for (const group of warp.groups) if (group.wait === wait) found.push({ warp, group });
  return found;
}

/** Parks the running lanes just past a barrier, and opens it if they are the last. */
export function arriveAtBarrier(cursor: Cursor, op: Op): void {
  const { machine, warp, group } = cursor;
  const { block } = warp;
  if (!block || op.instruction.op !== 'barrier') return;
  const { grid } = block;
  const { scope } = op.instruction;
  if (scope === 'grid' && !grid.cooperative)
    throw new FaultSignal('trap', 'a grid-wide barrier needs a cooperative launch');
  for (const place of op.places) cursor.use(cursor.at(place), group.mask);

  if (warp.probe) warp.probe.interacted = true;
  group.pc++;
  group.wait = scope === 'grid' ? 'grid-barrier' : 'barrier';
  const threads = countLanes(group.mask);
  const arrived =
    scope === 'grid' ? (grid.threadsAtGridBarrier += threads) : (block.threadsAtBarrier += threads);
  if (machine.observer) {
    announce(cursor, {
      kind: 'barrier',
      scope,
      arrived,
      expected: scope === 'grid' ? grid.liveThreads : block.liveThreads,
    });
  }
  openBarriers(machine, block);
}

/** Also called when threads exit, since a barrier waits only for those that have not. */
export function openBarriers(machine: Machine, block: Block): void {
  if (block.threadsAtBarrier > 0 && block.threadsAtBarrier === block.liveThreads)
    openBlockBarrier(machine, block);
  const { grid } = block;
  if (grid.threadsAtGridBarrier > 0 && grid.threadsAtGridBarrier === grid.liveThreads) openGridBarrier(grid);
}

function openGridBarrier(grid: Grid): void {
  grid.threadsAtGridBarrier = 0;
  for (const block of grid.resident) {
    if (!block) continue;
    orderByGridBarrier(block);
    for (const { group } of arrivals(block, 'grid-barrier')) group.wait = 'none';
  }
}

/** The hardware counts arrivals at any `__syncthreads`, so it opens even when threads are at different ones. */
function openBlockBarrier(machine: Machine, block: Block): void {
  const { frames, program, arena } = machine;
  const waiting = arrivals(block, 'barrier');
  const pathOf = ({ frame }: LaneGroup) => arena.i32[(frame >>> 2) + Frame.Path];
  const first = waiting[0].group;
  const stray = waiting.find(({ group }) => group.pc !== first.pc || pathOf(group) !== pathOf(first));
  if (stray) {
    const spanOf = (group: LaneGroup) => program.spanAt(frames.studentSiteOf(group));
    machine.report('divergent-barrier', spanOf(first), () => ({
      evidence: { type: 'split-barrier', other: spanOf(stray.group) },
      thread: threadOf(stray.warp, firstLane(stray.group.mask), program),
    }));
  }
  countVotes(machine, waiting, block.liveThreads);
  for (const { group } of waiting) group.wait = 'none';
  block.threadsAtBarrier = 0;
  orderByBarrier(block);
}

function countVotes({ frames, arena }: Machine, waiting: readonly Arrival[], threads: number): void {
  const { i32 } = arena;
  const voters = [];
  let ayes = 0;
  for (const { group } of waiting) {
    const { instruction, a, aInFrame, d } = frames.codeOf(group.frame).ops[group.pc - 1];
    if (instruction.op !== 'barrier' || !instruction.vote) continue;
    const base = group.frame >>> 2;
    for (let m = group.mask; m !== 0; m &= m - 1) ayes += +(i32[a + (base & aInFrame) + firstLane(m)] !== 0);
    voters.push({ operator: instruction.vote.operator, dest: base + d, mask: group.mask });
  }
  for (const { operator, dest, mask } of voters) {
    const result = operator === 'count' ? ayes : +(operator === 'and' ? ayes === threads : ayes > 0);
    for (let m = mask; m !== 0; m &= m - 1) i32[dest + firstLane(m)] = result;
    i32[dest + UNWRITTEN] &= ~mask;
  }
}
