// Of a warp's ready lanes, the earliest in the code run. So the others wait where the paths join.
import { Frame } from '../code/registers';
import type { LaneGroup, Warp } from '../state';
import { canResume, removeGroup } from '../warp';

const NO_JOIN = 1 << 29;

/** Lanes inside a call are at that call, as far as the caller's other lanes can tell. */
function isEarlier(i32: Int32Array, x: LaneGroup, y: LaneGroup): boolean {
  let xFrame = x.frame >>> 2;
  let yFrame = y.frame >>> 2;
  let xPc = x.pc;
  let yPc = y.pc;
  while (xFrame !== yFrame) {
    if (i32[xFrame + Frame.Depth] >= i32[yFrame + Frame.Depth]) {
      xPc = i32[xFrame + Frame.CallPc];
      xFrame = i32[xFrame + Frame.Parent] >>> 2;
    } else {
      yPc = i32[yFrame + Frame.CallPc];
      yFrame = i32[yFrame + Frame.Parent] >>> 2;
    }
  }
  return xPc < yPc;
}

function earliestReady(i32: Int32Array, warp: Warp): LaneGroup | null {
  let best: LaneGroup | null = null;
  for (const group of warp.groups) {
    if (group.wait === 'none' && (!best || isEarlier(i32, group, best))) best = group;
  }
  return best;
}

/** Chooses the lanes that run next, merging all that are at the same place, and sets `warp.joinPc`. */
export function chooseGroup(i32: Int32Array, warp: Warp, changes: number): LaneGroup | null {
  let best = earliestReady(i32, warp);
  if (!best) {
    // Parked lanes go last, or the holder of the lock that they want would never get to release it.
    for (const group of warp.groups) if (canResume(group, changes)) group.wait = 'none';
    best = earliestReady(i32, warp);
    if (!best) return null;
  }
  warp.joinPc = NO_JOIN;
  for (let i = warp.groups.length - 1; i >= 0; i--) {
    const group = warp.groups[i];
    if (group === best || group.wait !== 'none') continue;
    if (group.frame !== best.frame) {
      // Lanes in a call from this frame, or in a call beside this one, could be met anywhere.
      if (i32[(group.frame >>> 2) + Frame.Depth] >= i32[(best.frame >>> 2) + Frame.Depth]) warp.joinPc = 0;
    } else if (group.pc === best.pc) {
      best.mask |= group.mask;
      removeGroup(warp, group);
    } else {
      warp.joinPc = Math.min(warp.joinPc, group.pc);
    }
  }
  return best;
}

/** For lanes that have just entered a call, where none of the others can be. */
export function forgetJoin(warp: Warp): void {
  warp.joinPc = NO_JOIN;
}
