import { roundUp } from '../ir/round-up';
import type { Code, Op } from './code/op';
import type { Program } from './code/program';
import { Frame, UNWRITTEN } from './code/registers';
import { FaultSignal } from './fault';
import { Entry, NO_SITE } from './memory/allocations';
import type { Arena } from './memory/arena';
import { blockSize } from './memory/heap';
import type { Memory } from './memory/memory';
import type { Pointer } from './memory/pointer';
import { setWritten } from './memory/written';
import type { LaneGroup, LaneMask, MachineState, Warp } from './state';
import { createGroup } from './warp';

/** Linux's default stack, and the most local memory that a thread may have. */
export const HOST_STACK_BYTES = 8 << 20;
const DEVICE_STACK_BYTES = 512 << 10;
export const HOST_FRAME_BYTES = 32;
const MOST_DEVICE_DEPTH = 1024;

/** Call frames and their slots. They live in the arena, as a tree, since a warp's lanes may be in different calls. */
export class Frames {
  private readonly arena: Arena;

  constructor(
    private readonly memory: Memory,
    private readonly program: Program,
  ) {
    this.arena = memory.arena;
  }

  codeOf(frame: number): Code {
    return this.program.decoded[this.arena.i32[(frame >>> 2) + Frame.Function]];
  }

  parentOf(frame: number): number {
    return this.arena.i32[(frame >>> 2) + Frame.Parent];
  }

  callerOf(frame: number): number {
    return this.arena.i32[(frame >>> 2) + Frame.Caller];
  }

  enter(warp: Warp, code: Code, parent: number, callPc: number, lanes: LaneMask): number {
    const depth = parent === 0 ? 0 : this.arena.i32[(parent >>> 2) + Frame.Depth] + 1;
    if (!warp.block) this.growStack(warp, HOST_FRAME_BYTES);
    else if (depth > MOST_DEVICE_DEPTH)
      throw new FaultSignal('stack-overflow', 'a thread overflowed its stack');
    const frame = this.memory.scratch.take(code.frameBytes);
    const { i32 } = this.arena;
    const at = frame >>> 2;
    this.arena.touch(frame, code.frameBytes);
    i32[at + Frame.Function] = code.index;
    i32[at + Frame.Parent] = parent;
    i32[at + Frame.CallPc] = callPc;
    i32[at + Frame.Lanes] = lanes;
    i32[at + Frame.Depth] = depth;
    i32[at + Frame.Path] =
      parent === 0 ? 0 : Math.imul(i32[(parent >>> 2) + Frame.Path] ^ callPc, 0x9e3779b1) + code.index;
    i32[at + Frame.Caller] =
      parent === 0 ? NO_SITE : this.studentSite(parent, this.codeOf(parent).ops[callPc]);
    for (let word = at + Frame.Slots; word < at + code.firstRegister; word++) i32[word] = 0;
    // Registers keep stale bits, so until assigned they count as never written.
    const { registers } = code.source;
    for (let r = 0; r < registers.length; r++)
      i32[at + code.firstRegister + r * code.registerWords + UNWRITTEN] = -1;
    return frame;
  }

  /** Puts all of a new warp's lanes at the start of a function. */
  enterFirst(warp: Warp, functionIndex: number, args: readonly (number | Pointer)[]): void {
    const code = this.program.code(functionIndex);
    const frame = this.enter(warp, code, 0, 0, warp.lanes);
    const { i32 } = this.arena;
    for (let index = 0; index < Math.min(args.length, code.source.parameterCount); index++) {
      const arg = args[index];
      const register = (frame >>> 2) + code.firstRegister + index * code.registerWords;
      const [low, high] = typeof arg === 'number' ? [arg, arg >> 31] : [arg.address, arg.id];
      i32[register + UNWRITTEN] = 0;
      for (let lane = 0; lane < code.width; lane++) {
        i32[register + lane] = low;
        i32[register + code.width + lane] = high;
      }
    }
    warp.groups.push(createGroup(frame, 0, warp.lanes));
  }

  /** The frame goes when its last lanes leave. */
  leave(warp: Warp, frame: number, code: Code, lanes: LaneMask, site: number): void {
    for (let slot = code.source.slots.length - 1; slot >= 0; slot--)
      this.endSlot(warp, frame, slot, lanes, site);
    if ((this.arena.i32[(frame >>> 2) + Frame.Lanes] &= ~lanes) !== 0) return;
    this.memory.scratch.give(frame, code.frameBytes);
    if (!warp.block) warp.stackBytes -= HOST_FRAME_BYTES;
  }

  /** Frees every frame of a warp that will not run again. */
  unwindAll(warp: Warp): void {
    for (const group of warp.groups) {
      for (const { frame, code } of [...this.walk(group)]) this.leave(warp, frame, code, group.mask, NO_SITE);
    }
    warp.groups = [];
  }

  /** Gives the slot's table entry. Lanes that enter a scope at different times share one allocation. */
  beginSlot(warp: Warp, frame: number, code: Code, op: Op, bytes: number, lanes: LaneMask): number {
    const { table, scratch } = this.memory;
    const word = (frame >>> 2) + Frame.Slots + op.immediate;
    this.endSlot(warp, frame, op.immediate, lanes, op.site);
    if (this.arena.i32[word] !== 0) return this.joinSlot(table.entryOf(this.arena.i32[word]), lanes);

    this.growStack(warp, bytes);
    const { align } = code.source.slots[op.immediate];
    const stride = code.width === 1 ? 0 : roundUp(bytes, align);
    const size = blockSize(code.width === 1 ? bytes : stride * code.width, align);
    const entry = table.add(scratch.takeCleared(size), bytes, op.flags, op.site, size);
    const { i32 } = this.arena;
    i32[entry + Entry.Stride] = stride;
    i32[entry + Entry.Lanes] = lanes;
    i32[entry + Entry.Owner] = warp.id;
    i32[word] = i32[entry + Entry.Id];
    return entry;
  }

  endSlot(warp: Warp, frame: number, slot: number, lanes: LaneMask, site: number): void {
    const { i32 } = this.arena;
    const word = (frame >>> 2) + Frame.Slots + slot;
    if (i32[word] === 0) return;
    const { table } = this.memory;
    const entry = table.entryOf(i32[word]);
    const remaining = i32[entry + Entry.Lanes] & ~lanes;
    if (remaining !== 0) return table.set(entry, Entry.Lanes, remaining);
    warp.stackBytes -= i32[entry + Entry.Size];
    table.remove(entry, site);
    i32[word] = 0;
  }

  /** A group's frames from the innermost out, each with the op that it is at. */
  *walk(group: LaneGroup): Generator<{ frame: number; code: Code; op: Op }> {
    const parked = group.wait === 'barrier' || group.wait === 'grid-barrier' || group.wait === 'collective';
    for (
      let { frame } = group, pc = parked ? group.pc - 1 : group.pc;
      frame !== 0;
      frame = this.parentOf(frame)
    ) {
      const code = this.codeOf(frame);
      yield { frame, code, op: code.ops[pc] };
      pc = this.arena.i32[(frame >>> 2) + Frame.CallPc];
    }
  }

  /** The innermost site in the student's code, for lanes that are running `op` in `frame`. */
  studentSite(frame: number, op: Op): number {
    return this.program.isLibrary(op.instruction.span) ? this.callerOf(frame) : op.site;
  }

  /** The same, for lanes that are not running. */
  studentSiteOf(group: LaneGroup): number {
    const [{ frame, op }] = this.walk(group);
    return this.studentSite(frame, op);
  }

  /** Writes to registers mark no page, so after a snapshot every live frame counts as changed. */
  touchAll({ threads, grids }: MachineState): void {
    const blocks = grids.flatMap(({ resident }) => resident);
    for (const { groups } of [...threads, ...blocks.flatMap((block) => block?.warps ?? [])]) {
      for (const group of groups)
        for (const { frame, code } of this.walk(group)) this.arena.touch(frame, code.frameBytes);
    }
  }

  private joinSlot(entry: number, lanes: LaneMask): number {
    const { i32, u8 } = this.arena;
    this.memory.table.set(entry, Entry.Lanes, i32[entry + Entry.Lanes] | lanes);
    for (let lane = 0; lane < 32; lane++) {
      const address = i32[entry + Entry.Base] + lane * i32[entry + Entry.Stride];
      if ((lanes >>> lane) & 1) setWritten(u8, address, i32[entry + Entry.Size], false);
    }
    this.arena.touch(i32[entry + Entry.Base], i32[entry + Entry.BlockSize]);
    return entry;
  }

  private growStack(warp: Warp, bytes: number): void {
    if (warp.stackBytes + bytes > (warp.block ? DEVICE_STACK_BYTES : HOST_STACK_BYTES)) {
      const stack = warp.block ? "a thread's 512 KB of local memory" : 'the 8 MB stack';
      throw new FaultSignal(
        'stack-overflow',
        `stack overflow: the local variables and calls need more than ${stack}`,
      );
    }
    warp.stackBytes += bytes;
  }
}
