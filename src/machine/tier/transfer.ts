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
import { isByteWritten, setWritten } from '../memory/written';
import type { LaneMask, Warp } from '../state';
import { arrayByte, arrayFlags, FLAG_SOURCE, wordOf } from './homes';
import {
  awaitedAt,
  type Context,
  keptAt,
  liveAt,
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

export function entranceAt(at: Point): Entrance {
  const values = keptAt(at);
  const live = new Set(liveAt(at));
  const awaited = awaitedAt(at);
  const isTrusted = (value: Value) => (live.has(value) ? !value.tested : !value.flagged);
  return { at, values, trusted: new Set(values.filter((it) => isTrusted(it) && !awaited.includes(it))) };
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
        if (value.named && value.tested && this.holdsBits(value, unwritten)) return false;
        if (unwritten !== 0 && this.isRemade(i32[register + SOURCE])) return false;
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
    return true;
  }

  /** The same for the slots that are alive. */
  copySlotsIn(mask: LaneMask, filled: Set<Value>): boolean {
    const { i32 } = this.machine.arena;
    for (const [context, frame] of this.frames) {
      for (const [index, slot] of context.slots) {
        const id = i32[(frame >>> 2) + Frame.Slots + index];
        const entry = this.machine.memory.table.entryOf(id);
        const lanes = id === 0 ? 0 : i32[entry + Entry.Lanes] & mask;
        if (lanes === 0) continue;
        if (slot.form === 'real' || !this.copySlotIn(slot, entry, lanes, filled)) return false;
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

  /** `|=` can set bits in a variable that still counts as never written, and compiled code keeps no such bits. */
  private holdsBits(value: Value, lanes: LaneMask): boolean {
    const { i32 } = this.machine.arena;
    const register = this.registerOf(value);
    const shape = shapeOf(value.type);
    for (let m = lanes; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      if (i32[lowWord(register, shape, lane)] !== 0) return true;
      if (shape !== Shape.Word && i32[highWord(register, shape, lane, this.width)] !== 0) return true;
    }
    return false;
  }

  /** A device thread's variables get new ids when compiled code gives them back, so a report could not name this one. */
  private isRemade(source: number): boolean {
    return this.machine.memory.describe(source)?.space === 'local';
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

  /** For a pointer into a held slot: how the real one differs. If the slot is not alive, the id is 0. */
  private shiftOf(origin: Origin | undefined): { by: number; id: number } | undefined {
    const slot = origin && slotBehind(origin);
    if (!slot || slot.form === 'real') return undefined;
    const { arena, memory } = this.machine;
    const { i32 } = arena;
    const frame = this.frames.get(slot.context);
    const entry = frame === undefined ? memory.table.entryOf(0) : this.entryOf(slot, frame);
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
    const { i32, u8, view } = this.machine.arena;
    const [base, stride] = [i32[entry + Entry.Base], i32[entry + Entry.Stride]];
    i32[(this.area + slot.alive) >> 2] |= lanes;
    for (let offset = 0; slot.form === 'array' && offset < slot.begin.bytes; offset++) {
      let unwritten = 0;
      for (let m = lanes; m !== 0; m &= m - 1) {
        const address = base + firstLane(m) * stride + offset;
        u8[this.area + arrayByte(slot, firstLane(m), offset)] = u8[address];
        if (isByteWritten(u8, address)) continue;
        if (u8[address] !== 0) return false;
        unwritten |= m & -m;
      }
      this.setFlag(arrayFlags(slot) + 4 * offset, lanes, unwritten);
    }
    return slot.cells.every((cell) => {
      const shift = this.shiftOf(slot.contents.get(cell.offset & ~7));
      const isHigh = cell.offset % 8 !== 0;
      const allBits = (1 << cell.bytes) - 1;
      let unwritten = 0;
      for (let m = lanes; m !== 0; m &= m - 1) {
        const address = base + firstLane(m) * stride + cell.offset;
        const written = ((u8[address >>> 3] | (u8[(address >>> 3) + 1] << 8)) >>> (address & 7)) & allBits;
        const word = view.getInt32(address, true) & (-1 >>> (32 - 8 * cell.bytes));
        const held = !shift ? word : isHigh ? 0 : word - shift.by;
        // The pointer may be to an earlier life of its slot, which is for the interpreter to report.
        const dangles = shift && isHigh && word !== shift.id;
        if (written === 0 && word === 0) unwritten |= m & -m;
        else if (written !== allBits || dangles || !this.put(cell, firstLane(m), held, 0, filled))
          return false;
      }
      this.setFlag(cell.flag, lanes, unwritten);
      return true;
    });
  }

  private copySlotOut(slot: Slot, entry: number, lanes: LaneMask): void {
    const { arena } = this.machine;
    const { i32, u8 } = arena;
    const [base, stride] = [i32[entry + Entry.Base], i32[entry + Entry.Stride]];
    const writtenLanes = (flag: number) => lanes & ~i32[(this.area + flag) >> 2];
    arena.touch(base, i32[entry + Entry.BlockSize]);
    for (let offset = 0; slot.form === 'array' && offset < slot.begin.bytes; offset++) {
      for (let m = writtenLanes(arrayFlags(slot) + 4 * offset); m !== 0; m &= m - 1) {
        const address = base + firstLane(m) * stride + offset;
        u8[address] = u8[this.area + arrayByte(slot, firstLane(m), offset)];
        u8[address >>> 3] |= 1 << (address & 7);
      }
    }
    slot.cells.forEach((cell) => {
      const shift = this.shiftOf(slot.contents.get(cell.offset & ~7));
      for (let m = writtenLanes(cell.flag); m !== 0; m &= m - 1) {
        const address = base + firstLane(m) * stride + cell.offset;
        const held = this.lowWordOf(cell, firstLane(m));
        const word = !shift ? held : cell.offset % 8 === 0 ? held + shift.by : shift.id;
        for (let byte = 0; byte < cell.bytes; byte++) u8[address + byte] = word >> (8 * byte);
        setWritten(u8, address, cell.bytes, true);
      }
    });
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
