// Barriers that count, such as `__syncthreads_or`, as in interpret/barriers.ts.
import { UNWRITTEN } from '../../code/registers';
import { branchTargets } from '../../interpret/branches';
import { firstLane, lanesOf } from '../../lanes';
import type { LaneMask } from '../../state';
import { Control, read } from '../area';
import { type Block, type Node, opAt, type Region } from '../region/graph';
import type { Transfer } from '../transfer';
import { type Local, type Wasm, when } from '../wasm/code';
import { i32 } from '../wasm/instructions';
import { WarpHead } from './records';

/** For a block that follows such a barrier, its first node. */
export function outcomeAt({ nodes }: Block): Node | undefined {
  return nodes.at(0)?.does === 'outcome' ? nodes[0] : undefined;
}

/** As a barrier opens. `eachWaiting` runs its code for each warp there, with that warp's area in `warp`. */
export function countVotes(
  { blocks }: Region,
  warp: Local,
  ayes: Local,
  eachWaiting: (code: Wasm) => Wasm,
): Wasm {
  const outcomes = { count: ayes, and: i32.eq(ayes, read(Control.liveThreads)), or: i32.ne(ayes, 0) };
  return blocks.map((block) => {
    const outcome = outcomeAt(block);
    const instruction = outcome && opAt(outcome.at).instruction;
    if (instruction?.op !== 'barrier' || !instruction.vote) return [];
    return when(i32.eq(read(Control.pastBarrier), block.index), [
      ayes.set(0),
      eachWaiting(ayes.set(i32.add(ayes, i32.popcount(i32.load(warp, WarpHead.votes))))),
      eachWaiting(i32.store(warp, outcomes[instruction.vote.operator], WarpHead.votes)),
    ]);
  });
}

/** What `WarpHead.votes` would hold for lanes that the interpreter has brought to this outcome. */
export function readVotes(
  words: Int32Array,
  { frames }: Transfer,
  { at }: Node,
  mask: LaneMask,
  isWaiting: boolean,
): number {
  const { a, aInFrame, d } = opAt(at);
  const frame = (frames.get(at.context) ?? 0) >>> 2;
  return isWaiting ? branchTargets(words, a + (frame & aInFrame), mask) : words[frame + d + firstLane(mask)];
}

/** For lanes that go back to the interpreter between the barrier's opening and their next turn. */
export function giveOutcome(
  words: Int32Array,
  { frames }: Transfer,
  { at }: Node,
  mask: LaneMask,
  outcome: number,
): void {
  const register = ((frames.get(at.context) ?? 0) >>> 2) + opAt(at).d;
  for (const lane of lanesOf(mask)) words[register + lane] = outcome;
  words[register + UNWRITTEN] &= ~mask;
}
