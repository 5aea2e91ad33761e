import { type Code, type Op, Opcode } from '../code/op';
import { copyRegister, undefine, UNWRITTEN } from '../code/registers';

import { FaultSignal } from '../fault';
import { countLanes } from '../lanes';
import type { Machine, Stop } from '../machine';
import { orderByFence } from '../races/ordering';
import type { LaneGroup, LaneMask, Warp } from '../state';
import { tallyBlock } from '../tally';
import { Accesses } from './accesses';
import { runAtomic } from './atomics';
import { arriveAtBarrier } from './barriers';
import { announceBranch, branchTargets, diverge, switchOn } from './branches';
import { call, returnFromCall, throwException } from './calls';
import { arriveAtCollective, completeCollectives } from './collectives';
import { Cursor } from './cursor';
import { announce, announceStep } from './events';
import { NativeCaller } from './native-call';
import { addToPointers, beginSlot, labelAllocations } from './pointers';
import { chooseGroup } from './reconverge';
import { readSpecial } from './specials';
import { isProbeDue, makeWayIfOverdue, parkIfSpinning } from './spin';
import { useOperands } from './unwritten';

/** `choose`: other lanes may now be the earliest. `continue`: the same lanes go on, in another frame. */
type Outcome = WarpStop | 'choose' | 'continue';
/** `hot`: a warp is at the head of a loop, and the compiled tier would like to go on from there. */
type WarpStop = Stop | 'hot';

/** Runs one warp, an instruction at a time for all of its active lanes. It keeps no state of its own between runs. */
export class Interpreter {
  private readonly cursor: Cursor;
  private readonly accesses: Accesses;
  private readonly natives: NativeCaller;

  constructor(private readonly machine: Machine) {
    this.cursor = new Cursor(machine);
    this.accesses = new Accesses(this.cursor);
    this.natives = new NativeCaller(this.cursor);
  }

  runThread(thread: Warp): Stop {
    const stop = this.run(thread);
    if (stop === 'hot') throw new Error('the host enters compiled code by itself');
    return stop;
  }

  run(warp: Warp): WarpStop {
    this.cursor.warp = warp;
    try {
      return this.runGroups(warp);
    } catch (error) {
      if (!(error instanceof FaultSignal)) throw error;
      this.machine.state.fault = { kind: error.kind, reason: error.message, span: this.cursor.studentSpan };
      return 'fault';
    }
  }

  private runGroups(warp: Warp): WarpStop {
    const { machine, cursor } = this;
    while (warp.live !== 0) {
      const group = warp.active ?? chooseGroup(machine.arena.i32, warp, machine.state.changes);
      if (!group) {
        const mayStillCome = warp.groups.some(({ wait }) => wait === 'spin');
        if (mayStillCome || !completeCollectives(machine, warp, true)) return 'waiting';
        continue;
      }
      warp.active = null;
      cursor.group = group;
      let outcome: Outcome;
      do outcome = this.runFrame(warp, group, machine.frames.codeOf(group.frame));
      while (outcome === 'continue');
      if (outcome === 'paused') warp.active = group;
      if (outcome !== 'choose') return outcome;
    }
    return 'done';
  }

  /** The hot loop. `group.pc` is the op that is running, so that reports and faults can find it. */
  private runFrame(warp: Warp, group: LaneGroup, code: Code): Outcome {
    const { machine, cursor, accesses } = this;
    const { arena, state } = machine;
    const { ops, width } = code;
    const { mask } = group;
    const frame = group.frame >>> 2;
    const plainHost = width === 1 && !machine.observer && !warp.order.host;
    let { i32 } = arena;
    for (let pc = group.pc; ; pc++) {
      const op = ops[pc];
      group.pc = pc;
      const d = frame + op.d;
      const a = op.a + (frame & op.aInFrame);
      const b = op.b + (frame & op.bInFrame);
      if (op.code <= Opcode.Compute) {
        const c = op.c + (frame & op.cInFrame);
        const suspect = (i32[a + UNWRITTEN] | i32[b + UNWRITTEN] | i32[c + UNWRITTEN]) & mask;
        const unwritten = suspect === 0 ? 0 : useOperands(cursor, op, d, mask);
        i32[d + UNWRITTEN] = (i32[d + UNWRITTEN] & ~mask) | unwritten;
        if (op.code === Opcode.PointerAdd) addToPointers(i32, op, d, a, b, mask, width);
        else if (op.code === Opcode.Compute || mask !== 1) op.compute(arena, d, a, b, mask, width, c);
        else i32[d] = op.code === Opcode.Add32 ? i32[a] + i32[b] : +(i32[a] < i32[b]);
        continue;
      }
      let target = op.target;
      switch (op.code) {
        case Opcode.Move:
          copyRegister(i32, d, a, op.shape, width, mask);
          continue;
        case Opcode.Load:
          if ((i32[a + UNWRITTEN] & mask) !== 0) cursor.use(a, mask);
          if (plainHost && accesses.loadOnHost(op, d, a)) continue;
          accesses.load(op, d, a, mask, width);
          // The race check may have grown the arena.
          i32 = arena.i32;
          continue;
        case Opcode.Store:
          if ((i32[a + UNWRITTEN] & mask) !== 0) cursor.use(a, mask);
          if (plainHost && accesses.storeOnHost(op, a, b)) continue;
          accesses.store(op, a, b, width);
          i32 = arena.i32;
          continue;
        case Opcode.Step:
          if (state.step >= machine.stepLimit) return 'paused';
          if (width > 1 && op.step?.part === 'start' && --warp.turnStatements < 0) return 'yield';
          state.step++;
          if (op.step) machine.stepListener?.(warp, group, op.step);
          if (machine.observer && op.step) announceStep(cursor, op.step);
          continue;
        case Opcode.Jump:
          break;
        case Opcode.Branch: {
          if ((i32[a + UNWRITTEN] & mask) !== 0) cursor.use(a, mask);
          const taken = mask === 1 ? +(i32[a] !== 0) : branchTargets(i32, a, mask);
          if (machine.observer) announceBranch(cursor, op, taken);
          if (taken === 0) target = op.otherwise;
          if (taken === 0 || taken === mask) break;
          this.countBlock(warp, op, mask);
          diverge(cursor, op, taken);
          return 'choose';
        }
        default: {
          const outcome = this.runRare(op, code, d, a, b);
          if (outcome) return outcome;
          i32 = arena.i32;
          continue;
        }
      }

      this.countBlock(warp, op, mask);
      if (target <= pc) {
        group.pc = target;
        const outcome = this.takeBackEdge(warp, group, code, op);
        if (outcome) return outcome;
      }
      if (target >= warp.joinPc) {
        group.pc = target;
        return 'choose';
      }
      pc = target - 1;
    }
  }

  /** Gives nothing if the same lanes go on to the next op. */
  private runRare(op: Op, code: Code, d: number, a: number, b: number): Outcome | undefined {
    const { machine, cursor, accesses } = this;
    const { warp, group } = cursor;
    const { mask } = group;
    switch (op.code) {
      case Opcode.Call:
        call(cursor, op, code);
        return (op.mayRecurse && this.endOfTurn(warp)) || 'continue';
      case Opcode.Return:
        this.countBlock(warp, op, mask);
        returnFromCall(cursor, op, code);
        return 'choose';
      case Opcode.Switch:
        cursor.use(a, mask);
        this.countBlock(warp, op, mask);
        switchOn(cursor, op, a, code.width);
        return 'choose';
      case Opcode.BeginSlot:
        beginSlot(cursor, op, d, a);
        break;
      case Opcode.EndSlot:
        machine.frames.endSlot(warp, group.frame, op.immediate, mask, op.site);
        break;
      case Opcode.Copy:
      case Opcode.Zero:
        this.useAll(op, mask);
        accesses.copy(op, a, op.code === Opcode.Copy ? b : undefined);
        break;
      case Opcode.Atomic:
        runAtomic(cursor, accesses, op, code.width);
        break;
      case Opcode.Undefine:
        undefine(machine.arena.i32, d, op.shape, code.width, mask, op.site);
        break;
      case Opcode.Special:
        readSpecial(cursor, op, d, mask, code.width);
        break;
      case Opcode.Native:
        return this.callNative(op, d, code.width);
      case Opcode.Label:
        labelAllocations(cursor, op, a, code.width);
        break;
      case Opcode.Barrier:
        arriveAtBarrier(cursor, op);
        return warp.block ? 'choose' : undefined;
      case Opcode.Collective:
        arriveAtCollective(cursor, op);
        return warp.block ? 'choose' : undefined;
      case Opcode.Throw:
        this.countBlock(warp, op, mask);
        throwException(cursor);
        return 'choose';
      case Opcode.Trap:
        throw new FaultSignal('trap', op.instruction.op === 'trap' ? op.instruction.reason : '');
      case Opcode.Fence:
        orderByFence(warp, mask, op.instruction.op === 'fence' && op.instruction.scope !== 'block');
        break;
    }
    return undefined;
  }

  private callNative(op: Op, d: number, width: number): Outcome | undefined {
    const { warp, group } = this.cursor;
    const outcome = this.natives.run(op, d, width);
    if (outcome === 'paused') return outcome;
    if (outcome === 'waiting') {
      warp.attempts++;
      group.wait = 'native';
      return outcome;
    }
    warp.attempts = 0;
    if (outcome === 'yield') group.pc++;
    return outcome === 'returned' ? undefined : outcome;
  }

  private takeBackEdge(warp: Warp, group: LaneGroup, code: Code, op: Op): Outcome | undefined {
    if (isProbeDue(warp, op) && parkIfSpinning(this.machine, warp, group, code, op)) {
      announce(this.cursor, { kind: 'spin' });
      return 'choose';
    }
    const overdue = warp.instructions >= warp.turnEnd && makeWayIfOverdue(warp, group, op);
    const outcome = overdue ? 'choose' : this.endOfTurn(warp);
    if (outcome) return outcome;
    const { tier } = this.machine;
    if (warp.block) return !warp.probe && tier.wants(warp.block.grid, 'resume') ? 'hot' : undefined;
    return tier.runLoop(warp, group, code) ? 'continue' : undefined;
  }

  /** Asked at back edges and recursive calls, one of which every long run keeps passing. */
  private endOfTurn(warp: Warp): Stop | undefined {
    if (warp.instructions >= warp.turnEnd) return 'yield';
    // A pause must not skip a look for lanes to rejoin, or it would change the run.
    const { state, instructionLimit } = this.machine;
    return state.instructions >= instructionLimit && this.cursor.group.pc < warp.joinPc
      ? 'paused'
      : undefined;
  }

  private useAll(op: Op, mask: LaneMask): void {
    for (const place of op.places) this.cursor.use(this.cursor.at(place), mask);
  }

  private countBlock(warp: Warp, op: Op, mask: LaneMask): void {
    warp.instructions += op.ticks;
    this.machine.count(op.ticks, warp.block !== null);
    if (!warp.block) return;
    tallyBlock(
      warp.block.grid,
      op,
      this.machine.frames.callerOf(this.cursor.group.frame),
      1,
      countLanes(mask),
    );
  }
}
