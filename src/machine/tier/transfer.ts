// Moves a warp's registers and slots between the interpreter's frames and the tier's area.
import { type Op, Opcode } from '../code/op';
import {
  copyRegister,
  Frame,
  highWord,
  lowWord,
  registerOffset,
  Shape,
  shapeOf,
  SOURCE,
  UNWRITTEN,
} from '../code/registers';
import { addToPointers } from '../interpret/pointers';
import { firstLane } from '../lanes';
import type { Machine } from '../machine';
import { Entry } from '../memory/allocations';
import { isByteWritten, isWritten, setWritten } from '../memory/written';
import type { LaneMask, Warp } from '../state';
import { arrayByte, arrayFlags, FLAG_SOURCE, wordOf } from './homes';
import {
  type Context,
  type Origin,
  type Point,
  type Slot,
  SLOT_ADDRESS,
  slotBehind,
  type Value,
} from './region/graph';
import { guessLinear, linearAt } from './threads';

/** A place where compiled code can hand some lanes to the interpreter, or take them. */
export interface Crossing {
  readonly at: Point;
  readonly values: readonly Value[];
  /** Address arithmetic that compiled code left out, whose results the interpreter expects. */
  readonly skipped?: readonly Op[];
}

export interface Exit extends Crossing {
  /** The steps that its block had begun. */
  readonly steps: number;
}

export interface Entrance extends Crossing {
  /** Those of `values` that compiled code takes for written. */
  readonly trusted: ReadonlySet<Value>;
}

/** One warp's crossing, in either direction. */
export class Transfer {
  /** The frame of each context, for the lanes in hand. */
  readonly frames = new Map<Context, number>();

  constructor(
    private readonly machine: Machine,
    private readonly warp: Warp,
    private readonly area: number,
  ) {}

  /** Gives false if compiled code cannot take these lanes. `filled` holds the values that are not vectors and that other lanes gave. */
  copyIn({ values, trusted }: Entrance, mask: LaneMask, filled?: Set<Value>): boolean {
    const { i32 } = this.machine.arena;
    for (const value of values) {
      const register = this.registerOf(value);
      const unwritten = i32[register + UNWRITTEN] & mask;
      if (unwritten !== 0 && trusted.has(value)) return false;
      if (value.flagged) {
        this.setFlag(value.flag, mask, unwritten);
        if (unwritten !== 0) i32[(this.area + value.flag + FLAG_SOURCE) >> 2] = i32[register + SOURCE];
      }
      const shape = shapeOf(value.type);
      const { width } = this;
      const shift = this.shiftOf(value.origin);
      if (value.linear && unwritten !== mask && !filled?.has(value)) {
        guessLinear(
          i32,
          (this.area + value.home) >> 2,
          value.axes,
          this.warp.index,
          register,
          mask & ~unwritten,
        );
        filled?.add(value);
      }
      for (let m = mask & ~unwritten; m !== 0; m &= m - 1) {
        const lane = firstLane(m);
        const low = i32[lowWord(register, shape, lane)] - (shift?.by ?? 0);
        const high = shape === Shape.Word || shift ? 0 : i32[highWord(register, shape, lane, width)];
        if (!this.put(value, lane, low, high, filled)) return false;
      }
    }
    for (const [context, frame] of this.frames) {
      for (const [index, slot] of context.slots) {
        const id = i32[(frame >>> 2) + Frame.Slots + index];
        const entry = this.machine.memory.table.entryOf(id);
        const lanes = id === 0 ? 0 : i32[entry + Entry.Lanes] & mask;
        // The host's own frame stays, and its slots with it.
        const stays = !this.warp.block && slot.form === 'real';
        if (lanes === 0 || stays) continue;
        if (slot.form === 'real' || !this.warp.block || !this.copySlotIn(slot, entry, lanes, filled))
          return false;
      }
    }
    return true;
  }

  /** Makes the frames that lanes at `at` are in, and their slots. `lanesIn` gives all the lanes that are in a context. */
  makeFrames({ context }: Point, lanesIn: (context: Context) => LaneMask): number {
    const known = this.frames.get(context);
    if (known !== undefined) return known;
    const { parent } = context;
    const parentFrame = parent ? this.makeFrames(parent, lanesIn) : 0;
    const frame = this.machine.frames.enter(
      this.warp,
      context.code,
      parentFrame,
      parent?.pc ?? 0,
      lanesIn(context),
    );
    this.frames.set(context, frame);
    return frame;
  }

  /** Call once every frame is made, and before `copyOut`. */
  makeSlots(): void {
    const made: [Slot, number, LaneMask][] = [];
    for (const [context, frame] of this.frames) {
      for (const slot of context.slots.values()) {
        const alive = (this.area + slot.alive) >> 2;
        const lanes = slot.form === 'real' ? 0 : this.machine.arena.i32[alive];
        if (lanes === 0) continue;
        this.machine.arena.i32[alive] = 0;
        this.machine.frames.beginSlot(this.warp, frame, context.code, slot.begin, slot.begin.bytes, lanes);
        made.push([slot, frame, lanes]);
      }
    }
    for (const [slot, frame, lanes] of made) this.copySlotOut(slot, this.entryOf(slot, frame), lanes);
  }

  copyOut({ at, values, skipped = [] }: Crossing, mask: LaneMask): void {
    const { i32 } = this.machine.arena;
    const { area, width } = this;
    for (const value of values) {
      const register = this.registerOf(value);
      const unwritten = value.flagged ? i32[(area + value.flag) >> 2] & mask : 0;
      i32[register + UNWRITTEN] = (i32[register + UNWRITTEN] & ~mask) | unwritten;
      if (unwritten !== 0) i32[register + SOURCE] = i32[(area + value.flag + FLAG_SOURCE) >> 2];
      const shape = shapeOf(value.type);
      const shift = this.shiftOf(value.origin);
      for (let m = mask; m !== 0; m &= m - 1) {
        const lane = firstLane(m);
        const kept = (unwritten >>> lane) & 1 ? 0 : -1;
        i32[lowWord(register, shape, lane)] = (this.lowWordOf(value, lane) + (shift?.by ?? 0)) & kept;
        if (shape !== Shape.Word)
          i32[highWord(register, shape, lane, width)] =
            (shift?.id ?? i32[(area + wordOf(value, lane, 1)) >> 2]) & kept;
      }
    }
    for (const op of skipped) this.replay(op, (this.frames.get(at.context) ?? 0) >>> 2, mask);
  }

  private get width(): number {
    return this.warp.block ? 32 : 1;
  }

  private registerOf({ context, register }: Value): number {
    return context
      ? ((this.frames.get(context) ?? 0) >>> 2) + registerOffset(context.code.source, register)
      : 0;
  }

  private entryOf(slot: Slot, frame: number): number {
    const { arena, memory } = this.machine;
    return memory.table.entryOf(arena.i32[(frame >>> 2) + Frame.Slots + slot.begin.immediate]);
  }

  /** For a pointer into a held slot: how the real one differs. */
  private shiftOf(origin: Origin | undefined): { by: number; id: number } | undefined {
    const slot = origin && origin.roots.size > 0 ? slotBehind(origin) : undefined;
    const frame = slot && slot.form !== 'real' ? this.frames.get(slot.context) : undefined;
    if (!slot || frame === undefined) return undefined;
    const { i32 } = this.machine.arena;
    const entry = this.entryOf(slot, frame);
    return { by: i32[entry + Entry.Base] - SLOT_ADDRESS, id: i32[entry + Entry.Id] };
  }

  private setFlag(offset: number, mask: LaneMask, unwritten: LaneMask): void {
    const { i32 } = this.machine.arena;
    const at = (this.area + offset) >> 2;
    i32[at] = (i32[at] & ~mask) | unwritten;
  }

  private lowWordOf(value: Value, lane: number): number {
    const { i32 } = this.machine.arena;
    if (value.linear) return linearAt(i32, (this.area + value.home) >> 2, this.warp.index, lane);
    return i32[(this.area + wordOf(value, lane, 0)) >> 2];
  }

  /** Gives false if the lanes differ in a way that compiled code cannot hold. */
  private put(value: Value, lane: number, low: number, high: number, filled?: Set<Value>): boolean {
    const { i32 } = this.machine.arena;
    if (value.linear) return this.lowWordOf(value, lane) === low;
    const lowAt = (this.area + wordOf(value, lane, 0)) >> 2;
    const highAt = (this.area + wordOf(value, lane, 1)) >> 2;
    const wide = shapeOf(value.type) !== Shape.Word;
    if (value.uniform && filled?.has(value))
      return i32[lowAt] === (low | 0) && (!wide || i32[highAt] === high);
    if (value.uniform) filled?.add(value);
    i32[lowAt] = low;
    if (wide) i32[highAt] = high;
    return true;
  }

  private copySlotIn(slot: Slot, entry: number, lanes: LaneMask, filled?: Set<Value>): boolean {
    const { i32, u8 } = this.machine.arena;
    i32[(this.area + slot.alive) >> 2] |= lanes;
    for (let m = lanes; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      const base = i32[entry + Entry.Base] + lane * i32[entry + Entry.Stride];
      for (let offset = 0; slot.form === 'array' && offset < slot.begin.bytes; offset++) {
        u8[this.area + arrayByte(slot, lane, offset)] = u8[base + offset];
        this.setFlag(arrayFlags(slot) + 4 * offset, m & -m, isByteWritten(u8, base + offset) ? 0 : m & -m);
      }
      for (const [index, cell] of slot.cells.entries()) {
        const address = base + 4 * index;
        const written = isWritten(u8, address, 4);
        if (!written && [0, 1, 2, 3].some((byte) => isByteWritten(u8, address + byte))) return false;
        this.setFlag(cell.flag, m & -m, written ? 0 : m & -m);
        const shift = this.shiftOf(slot.contents.get((4 * index) & ~7));
        const word = this.machine.arena.view.getInt32(address, true);
        if (
          written &&
          !this.put(cell, lane, !shift ? word : index % 2 === 0 ? word - shift.by : 0, 0, filled)
        )
          return false;
      }
    }
    return true;
  }

  private copySlotOut(slot: Slot, entry: number, lanes: LaneMask): void {
    const { arena } = this.machine;
    const { i32, u8, view } = arena;
    const isUnwritten = (flag: number, lane: number) => (i32[(this.area + flag) >> 2] >>> lane) & 1;
    arena.touch(i32[entry + Entry.Base], i32[entry + Entry.BlockSize]);
    for (let m = lanes; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      const base = i32[entry + Entry.Base] + lane * i32[entry + Entry.Stride];
      for (let offset = 0; slot.form === 'array' && offset < slot.begin.bytes; offset++) {
        if (isUnwritten(arrayFlags(slot) + 4 * offset, lane)) continue;
        u8[base + offset] = u8[this.area + arrayByte(slot, lane, offset)];
        setWritten(u8, base + offset, 1, true);
      }
      for (const [index, cell] of slot.cells.entries()) {
        if (isUnwritten(cell.flag, lane)) continue;
        const shift = this.shiftOf(slot.contents.get((4 * index) & ~7));
        const word = i32[(this.area + wordOf(cell, lane, 0)) >> 2];
        view.setInt32(base + 4 * index, !shift ? word : index % 2 === 0 ? word + shift.by : shift.id, true);
        setWritten(u8, base + 4 * index, 4, true);
      }
    }
  }

  private replay(op: Op, frame: number, mask: LaneMask): void {
    const { arena } = this.machine;
    const [d, a, b] = [frame + op.d, op.a + (frame & op.aInFrame), op.b + (frame & op.bInFrame)];
    if (op.code === Opcode.Move) return copyRegister(arena.i32, d, a, op.shape, this.width, mask);
    if (op.code === Opcode.PointerAdd) addToPointers(arena.i32, op, d, a, b, mask, this.width);
    else op.compute(arena, d, a, b, mask, this.width, 0);
    arena.i32[d + UNWRITTEN] &= ~mask;
  }
}
