import { liveBefore, registersIn, steersLoop } from '../code/liveness';
import type { Code, Op } from '../code/op';
import { highWord, lowWord, registerOffset, Shape, shapeOf } from '../code/registers';
import { firstLane } from '../lanes';
import type { Machine } from '../machine';
import type { LaneGroup, Warp } from '../state';
import { FIRST_PROBE_GAP, FIRST_PROBE_INSTRUCTIONS } from '../warp';

const LONGEST_PROBE_GAP = 251;
const MOST_PROBE_INSTRUCTIONS = 1 << 24;

/** In turns. Making way breaks reconvergence, and the counters with it, so it must be rare. */
const WATCHING_LOOP_PATIENCE = 2;
const PATIENCE = 128;

/** 53 bits, so that two different states all but never agree. It covers only what both tiers keep. */
function hashRegisters(i32: Int32Array, { frame, pc, mask }: LaneGroup, code: Code, backEdge: Op): number {
  let first = 0;
  let second = 0;
  const add = (word: number) => {
    first = Math.imul(first ^ word, 0x9e3779b1);
    first ^= first >>> 15;
    second = Math.imul(second + word, 0x85ebca6b);
    second ^= second >>> 13;
  };
  // A wait that counts its tries is still only waiting.
  const watched = backEdge.mayWait ? steersLoop(code, pc, backEdge) : -1n;
  for (const register of registersIn(liveBefore(code, pc) & watched)) {
    const at = (frame >>> 2) + registerOffset(code.source, register);
    const shape = shapeOf(code.source.registers[register]);
    for (let m = mask; m !== 0; m &= m - 1) {
      add(i32[lowWord(at, shape, firstLane(m))]);
      if (shape !== Shape.Word) add(i32[highWord(at, shape, firstLane(m), code.width)]);
    }
  }
  return (first >>> 0) * 2 ** 21 + (second >>> 11);
}

/** Counts a round. A loop that looks like a wait is probed every few rounds, and any other very seldom. */
export function isProbeDue(warp: Warp, backEdge: Op): boolean {
  const due = backEdge.maySpin ? --warp.probeIn <= 0 : warp.instructions >= warp.probeAt;
  return due || warp.probe !== null;
}

/**
 * Notes the loop's state, and on the next round parks the lanes if nothing differs. Probes thin out, since nearly
 * every loop is doing real work.
 */
export function parkIfSpinning(
  { arena, state }: Machine,
  warp: Warp,
  group: LaneGroup,
  code: Code,
  backEdge: Op,
): boolean {
  const { frame, pc, mask } = group;
  const { probe } = warp;
  const { changes } = state;
  if (!probe) {
    warp.probe = {
      frame,
      pc,
      mask,
      changes,
      interacted: false,
      registers: hashRegisters(arena.i32, group, code, backEdge),
    };
    return false;
  }
  warp.probe = null;
  const samePlace = probe.frame === frame && probe.pc === pc && probe.mask === mask;
  const spinning =
    samePlace &&
    !probe.interacted &&
    probe.changes === changes &&
    probe.registers === hashRegisters(arena.i32, group, code, backEdge);
  const wait = Math.min(FIRST_PROBE_INSTRUCTIONS + warp.instructions, MOST_PROBE_INSTRUCTIONS);
  warp.probeGap = spinning ? FIRST_PROBE_GAP : Math.min(2 * warp.probeGap + 1, LONGEST_PROBE_GAP);
  warp.probeIn = spinning ? 0 : warp.probeGap;
  warp.probeAt = spinning ? 0 : warp.instructions + wait;
  if (!spinning) return false;
  group.wait = 'spin';
  group.parkedAt = changes;
  return true;
}

/** Called as a turn runs out. A loop that counts its rounds never parks, yet may be waiting for lanes of its own warp. */
export function makeWayIfOverdue(warp: Warp, group: LaneGroup, backEdge: Op): boolean {
  const others = warp.live & ~group.mask;
  const stillWaiting = warp.passedOver & others;
  warp.turnsPassedOver = stillWaiting === 0 ? 1 : warp.turnsPassedOver + 1;
  warp.passedOver = stillWaiting || others;
  if (others === 0 || warp.turnsPassedOver < (backEdge.mayWait ? WATCHING_LOOP_PATIENCE : PATIENCE))
    return false;
  warp.passedOver = 0;
  group.wait = 'turn';
  return true;
}
