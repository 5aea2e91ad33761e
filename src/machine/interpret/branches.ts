// Each leaves the running lanes at their target, and splits off those that go elsewhere.
import type { Op } from '../code/op';
import { readRegister } from '../code/registers';
import { firstLane } from '../lanes';
import type { LaneMask } from '../state';
import { tallyDivergence } from '../tally';
import { splitGroup } from '../warp';
import type { Cursor } from './cursor';
import { announce } from './events';

export function branchTargets(i32: Int32Array, conditions: number, mask: LaneMask): LaneMask {
  let taken = 0;
  for (let m = mask; m !== 0; m &= m - 1) if (i32[conditions + firstLane(m)] !== 0) taken |= m & -m;
  return taken;
}

export function announceBranch(cursor: Cursor, { instruction: { span } }: Op, taken: LaneMask): void {
  announce(cursor, { kind: 'branch', span, library: cursor.machine.program.isLibrary(span), taken });
}

export function diverge({ warp, group, studentSite }: Cursor, op: Op, taken: LaneMask): void {
  splitGroup(warp, group, group.mask & ~taken).pc = op.otherwise;
  group.pc = op.target;
  if (warp.block) tallyDivergence(warp.block.grid, studentSite, 1);
}

export function switchOn(cursor: Cursor, op: Op, values: number, width: number): void {
  const { machine, warp, group } = cursor;
  const paths = new Map<number, LaneMask>();
  for (let m = group.mask; m !== 0; m &= m - 1) {
    const value = readRegister(machine.arena, values, op.places[0].type, width, firstLane(m));
    const target = op.cases?.get(value) ?? op.otherwise;
    paths.set(target, (paths.get(target) ?? 0) | (m & -m));
  }
  if (machine.observer)
    announce(cursor, { kind: 'switch', span: op.instruction.span, paths: [...paths.values()] });
  if (warp.block && paths.size > 1) tallyDivergence(warp.block.grid, cursor.studentSite, 1);
  for (const [target, lanes] of paths) splitGroup(warp, group, lanes).pc = target;
}
