import type { Code, Op } from '../code/op';
import { registerOffset } from '../code/registers';
import type { Machine } from '../machine';
import type { LaneGroup, Warp } from '../state';
import { FIRST_PROBE_GAP, WATCHING_LOOP_WEIGHT } from '../warp';

const LONGEST_PROBE_GAP = 251;

/** In instructions. Making way breaks reconvergence, and the counters with it, so it must be rare. */
const WATCHING_LOOP_PATIENCE = 1 << 18;
const PATIENCE = 1 << 25;

/** 53 bits, so that two different frames all but never agree. */
function hashRegisters(i32: Int32Array, frame: number, { source, firstRegister }: Code): number {
  let first = 0;
  let second = 0;
  const end = (frame >>> 2) + registerOffset(source, source.registers.length) - 2;
  for (let word = (frame >>> 2) + firstRegister; word < end; word++) {
    first = Math.imul(first ^ i32[word], 0x9e3779b1);
    first ^= first >>> 15;
    second = Math.imul(second + i32[word], 0x85ebca6b);
    second ^= second >>> 13;
  }
  return (first >>> 0) * 2 ** 21 + (second >>> 11);
}

/**
 * Called at a back edge when the warp's countdown ends. It notes the loop's state, and on the next round parks the
 * lanes if nothing differs. Probes thin out, since nearly every loop is doing real work.
 */
export function parkIfSpinning({ arena, state }: Machine, warp: Warp, group: LaneGroup, code: Code): boolean {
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
      registers: hashRegisters(arena.i32, frame, code),
    };
    warp.probeIn = 0;
    return false;
  }
  warp.probe = null;
  const samePlace = probe.frame === frame && probe.pc === pc && probe.mask === mask;
  const spinning =
    samePlace &&
    !probe.interacted &&
    probe.changes === changes &&
    probe.registers === hashRegisters(arena.i32, frame, code);
  warp.probeGap = spinning ? FIRST_PROBE_GAP : Math.min(2 * warp.probeGap + 1, LONGEST_PROBE_GAP);
  warp.probeIn = spinning ? 0 : warp.probeGap * WATCHING_LOOP_WEIGHT;
  if (!spinning) return false;
  group.wait = 'spin';
  group.parkedAt = changes;
  return true;
}

/** A loop that counts its rounds never parks, yet may be waiting for lanes of its own warp. */
export function makeWayIfOverdue(warp: Warp, group: LaneGroup, backEdge: Op): boolean {
  const patience = backEdge.maySpin ? WATCHING_LOOP_PATIENCE : PATIENCE;
  if (warp.groups.length === 1 || warp.instructions - warp.partedAt < patience) return false;
  warp.partedAt = warp.instructions;
  group.wait = 'turn';
  return true;
}
