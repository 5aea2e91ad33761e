// Calls, returns and exceptions. Each leaves the running lanes at their next op.
import type { Code, Op } from '../code/op';
import { copyRegister, Frame, undefine } from '../code/registers';
import { FaultSignal } from '../fault';
import { countLanes, firstLane } from '../lanes';
import { tallyFinishedWarp } from '../tally';
import { removeGroup, splitGroup } from '../warp';
import { openBarriers } from './barriers';
import { completeCollectives } from './collectives';
import type { Cursor } from './cursor';
import { announce } from './events';
import { forgetJoin } from './reconverge';

/** Lanes that point elsewhere stay at the call, and make it in their turn. */
function chooseCallee(cursor: Cursor, pointers: number, width: number): number {
  const { machine, warp, group } = cursor;
  const { i32 } = machine.arena;
  cursor.use(pointers, group.mask);
  const lane = firstLane(group.mask);
  const pointer = { id: i32[pointers + width + lane], address: i32[pointers + lane] };
  let others = 0;
  for (let m = group.mask; m !== 0; m &= m - 1)
    if (i32[pointers + firstLane(m)] !== pointer.address) others |= m & -m;
  if (others !== 0) splitGroup(warp, group, others);

  const index = machine.program.functionAt(pointer);
  const callee = index === undefined ? undefined : machine.program.functions[index];
  if (index !== undefined && callee?.side === (warp.block ? 'device' : 'host') && !callee.kernel)
    return index;
  const wrongSide = warp.block ? 'host-pointer-on-device' : 'device-pointer-on-host';
  cursor.report(callee ? wrongSide : 'out-of-bounds', group.mask, () => ({
    type: 'call',
    callee: callee?.name,
  }));
  throw new FaultSignal('illegal-address', warp.block ? 'an illegal memory access' : 'segmentation fault');
}

export function call(cursor: Cursor, op: Op, caller: Code): void {
  const { machine, warp, group } = cursor;
  const { places } = op;
  const code = machine.program.code(
    op.target >= 0 ? op.target : (op.lastCallee = chooseCallee(cursor, cursor.at(places[0]), caller.width)),
  );
  const frame = machine.frames.enter(warp, code, group.frame, group.pc, group.mask);
  const { i32 } = machine.arena;
  const count = Math.min(places.length - 1, code.source.parameterCount);
  for (let index = 0; index < count; index++) {
    const place = places[index + 1];
    const parameter = (frame >>> 2) + code.firstRegister + index * code.registerWords;
    copyRegister(i32, parameter, cursor.at(place), place.shape, code.width, group.mask);
  }
  if (machine.observer && !code.source.library) announce(cursor, { kind: 'call', function: code.index });
  group.frame = frame;
  group.pc = 0;
  forgetJoin(warp);
}

export function returnFromCall(cursor: Cursor, op: Op, code: Code): void {
  const { machine, warp, group } = cursor;
  const { frames } = machine;
  const { i32 } = machine.arena;
  const { frame, mask } = group;
  const parent = frames.parentOf(frame);
  const callPc = i32[(frame >>> 2) + Frame.CallPc];
  const callOp = parent === 0 ? undefined : frames.codeOf(parent).ops[callPc];
  if (callOp && callOp.d !== 0) {
    const result = (parent >>> 2) + callOp.d;
    if (op.places.length > 0) {
      copyRegister(i32, result, cursor.at(op.places[0]), callOp.shape, code.width, mask);
    } else {
      undefine(i32, result, callOp.shape, code.width, mask, op.site);
    }
  }
  frames.leave(warp, frame, code, mask, op.site);
  // The next call may get this frame again, and its loop is then not the same wait.
  if (warp.probe?.frame === frame) warp.probe.interacted = true;
  if (parent === 0) return exit(cursor);
  if (machine.observer && !code.source.library) announce(cursor, { kind: 'return', function: code.index });
  group.frame = parent;
  group.pc = callPc + 1;
}

function exit(cursor: Cursor): void {
  const { machine, warp, group } = cursor;
  announce(cursor, { kind: 'exit' });
  removeGroup(warp, group);
  warp.live &= ~group.mask;
  const { block } = warp;
  if (!block) return;
  block.liveThreads -= countLanes(group.mask);
  block.grid.liveThreads -= countLanes(group.mask);
  openBarriers(machine, block);
  if (warp.live !== 0) completeCollectives(machine, warp);
  else tallyFinishedWarp(block.grid, warp.instructions);
}

/** Like the real unwinder, it first looks for a handler, and without one runs no destructor. */
export function throwException(cursor: Cursor): void {
  const { machine, warp, group } = cursor;
  const { frames, program } = machine;
  let caught = false;
  for (const { op } of frames.walk(group)) {
    caught = 'unwind' in op.instruction && op.instruction.unwind?.catches === true;
    if (caught) break;
  }
  if (!caught) {
    const { terminate } = program.module;
    if (terminate === undefined) throw new FaultSignal('trap', 'an exception was not caught');
    group.frame = frames.enter(warp, program.code(terminate), group.frame, group.pc, group.mask);
    group.pc = 0;
    return;
  }
  const { site } = cursor.op;
  while (cursor.op.otherwise < 0) {
    const { frame } = group;
    const { code } = cursor;
    group.pc = machine.arena.i32[(frame >>> 2) + Frame.CallPc];
    group.frame = frames.parentOf(frame);
    frames.leave(warp, frame, code, group.mask, site);
  }
  group.pc = cursor.op.otherwise;
}
