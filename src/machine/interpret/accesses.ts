import { AccessFlag, type Op } from '../code/op';
import { highWord, lowWord, SOURCE, UNWRITTEN } from '../code/registers';
import { firstLane } from '../lanes';
import type { Machine } from '../machine';
import { Entry, Permit, PLACEHOLDER, WATCHED } from '../memory/allocations';
import { type Arena, PAGE_SHIFT } from '../memory/arena';
import { copyWithWrittenBits, isWritten, setWritten } from '../memory/written';
import { RaceDetector } from '../races/detector';
import { checkHostRaces } from '../races/host-detector';
import { type SameValue, Touch } from '../races/touch';
import { type LaneMask } from '../state';
import type { Cursor } from './cursor';
import { watchAccess } from './events';
import { Request, type RequestKind } from './request';

/** Loads, stores and copies of aggregates. */
export class Accesses {
  readonly request: Request;
  private readonly source: Request;
  private readonly races: RaceDetector;
  private readonly machine: Machine;
  private readonly arena: Arena;

  constructor(private readonly cursor: Cursor) {
    this.request = new Request(cursor);
    this.source = new Request(cursor);
    this.races = new RaceDetector(cursor);
    this.machine = cursor.machine;
    this.arena = cursor.machine.arena;
  }

  /** The host's usual load: 4 or 8 valid, aligned, written bytes. Gives false, having done nothing, for any other. */
  loadOnHost(op: Op, d: number, a: number): boolean {
    const address = this.plainHostAddress(op, a, Permit.HostRead);
    const { i32, u8 } = this.arena;
    const bits = (1 << op.bytes) - 1;
    if (address === 0 || ((u8[address >>> 3] >>> (address & 7)) & bits) !== bits) return false;
    i32[d + UNWRITTEN] &= ~1;
    i32[d] = i32[address >>> 2];
    if (op.bytes === 8) i32[d + 1] = i32[(address >>> 2) + 1];
    return true;
  }

  storeOnHost(op: Op, a: number, b: number): boolean {
    const address = this.plainHostAddress(op, a, Permit.HostWrite);
    const { i32, u8, dirty } = this.arena;
    if (address === 0 || (i32[b + UNWRITTEN] & 1) !== 0) return false;
    i32[address >>> 2] = i32[b];
    if (op.bytes === 8) i32[(address >>> 2) + 1] = i32[b + 1];
    u8[address >>> 3] |= ((1 << op.bytes) - 1) << (address & 7);
    dirty[address >>> PAGE_SHIFT] = 1;
    this.machine.noteChange();
    return true;
  }

  load(op: Op, d: number, a: number, mask: LaneMask, width: number): void {
    const { request } = this;
    const { bytes, shape } = op;
    request.resolve(a, op.immediate, bytes, bytes, 'load', (op.flags & AccessFlag.Packed) === 0);
    // A bit-field's unit is read only to be written back.
    if (!(op.flags & AccessFlag.Merge))
      this.checkRaces(request, op.flags & AccessFlag.Volatile ? Touch.VolatileRead : Touch.Read, bytes);
    const announce = this.watch(op, 'load');
    const { i32, u8, view } = this.arena;
    const { addresses, valid } = request;
    if (bytes === 4 && request.aligned) {
      for (let m = valid; m !== 0; m &= m - 1) {
        const lane = firstLane(m);
        i32[d + lane] = i32[addresses[lane] >>> 2];
      }
    } else {
      const extension = op.flags & AccessFlag.Signed ? 32 - 8 * bytes : 0;
      for (let m = valid; m !== 0; m &= m - 1) {
        const lane = firstLane(m);
        const address = addresses[lane];
        const low =
          bytes === 1
            ? u8[address]
            : bytes === 2
              ? view.getUint16(address, true)
              : view.getInt32(address, true);
        i32[lowWord(d, shape, lane)] = (low << extension) >> extension;
        if (bytes === 8) i32[highWord(d, shape, lane, width)] = view.getInt32(address + 4, true);
      }
    }
    for (let m = mask & ~valid; m !== 0; m &= m - 1) {
      i32[lowWord(d, shape, firstLane(m))] = i32[highWord(d, shape, firstLane(m), width)] = 0;
    }
    const unwritten = op.flags & AccessFlag.Merge ? 0 : this.unwrittenLanes(bytes);
    i32[d + UNWRITTEN] = (i32[d + UNWRITTEN] & ~mask) | unwritten;
    if (unwritten !== 0) i32[d + SOURCE] = request.ids[firstLane(unwritten)];
    const cost = this.count(request, 'load', bytes);
    announce?.(cost);
  }

  /** Where lanes store to one address, the highest wins. */
  store(op: Op, a: number, b: number, width: number): void {
    const { request } = this;
    const { bytes, shape } = op;
    request.resolve(a, op.immediate, bytes, bytes, 'store', (op.flags & AccessFlag.Packed) === 0);
    if (width > 1 || this.cursor.warp.order.host) {
      const touch = op.flags & AccessFlag.Volatile ? Touch.VolatileWrite : Touch.Write;
      this.checkRaces(request, touch, bytes, (lane) =>
        this.storesSameValue(lane, bytes, (of, index) => this.registerByte(b, shape, width, of, index)),
      );
    }
    const visiblyUnwritten = this.arena.i32[b + UNWRITTEN] & request.lanesOthersCanReach;
    if (visiblyUnwritten !== 0 && this.cursor.isFromShuffle(b)) this.cursor.use(b, visiblyUnwritten);
    const announce = this.watch(op, 'store');
    const { i32, u8, view, dirty } = this.arena;
    const { addresses, valid } = request;
    const unwritten = i32[b + UNWRITTEN];
    const plain = request.aligned && (unwritten & valid) === 0;
    if ((unwritten & valid) !== 0) this.arena.erasures++;
    const bits = (1 << bytes) - 1;
    for (let m = valid; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      const address = addresses[lane];
      const low = i32[lowWord(b, shape, lane)];
      if (bytes >= 4) view.setInt32(address, low, true);
      else if (bytes === 2) view.setInt16(address, low, true);
      else u8[address] = low;
      if (bytes === 8) view.setInt32(address + 4, i32[highWord(b, shape, lane, width)], true);
      if (plain) {
        u8[address >>> 3] |= bits << (address & 7);
        dirty[address >>> PAGE_SHIFT] = 1;
      } else {
        setWritten(u8, address, bytes, ((unwritten >>> lane) & 1) === 0);
        this.arena.touch(address, bytes);
      }
    }
    this.machine.noteChange();
    const cost = this.count(request, 'store', bytes);
    announce?.(cost);
  }

  /** Without `from`, it stores zeros. */
  copy(op: Op, to: number, from?: number): void {
    const { request, source, cursor, arena } = this;
    const { bytes, immediate: piece } = op;

    const observed = this.machine.observer !== null;
    if (from !== undefined) {
      source.resolve(from, 0, bytes, piece, 'load', true);
      this.checkRaces(source, Touch.Read, bytes);
      const announce = observed ? watchAccess(cursor, op, source, 'load', bytes) : undefined;
      const cost = this.count(source, 'load', bytes, piece);
      announce?.(cost);
    }
    request.resolve(to, 0, bytes, piece, 'store', true);
    const readable = from === undefined ? 0 : source.valid;
    const byteOf = (lane: number, index: number) =>
      (readable >>> lane) & 1 ? arena.u8[source.addresses[lane] + index] : 0;
    this.checkRaces(request, Touch.Write, bytes, (lane) => this.storesSameValue(lane, bytes, byteOf));
    const announce = observed ? watchAccess(cursor, op, request, 'store', bytes) : undefined;
    for (let m = request.valid; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      const address = request.addresses[lane];
      if ((readable >>> lane) & 1) {
        copyWithWrittenBits(arena, address, source.addresses[lane], bytes);
      } else {
        arena.u8.fill(0, address, address + bytes);
        setWritten(arena.u8, address, bytes, true);
      }
      arena.touch(address, bytes);
    }
    this.machine.noteChange();
    const cost = this.count(request, 'store', bytes, piece);
    announce?.(cost);
  }

  checkRaces(request: Request, touch: Touch, bytes: number, sameValue?: SameValue): void {
    const { block, order } = this.cursor.warp;
    if (block) this.races.check(request, block, touch, bytes, sameValue);
    else if (order.host) checkHostRaces(this.cursor, order.host, request, touch, bytes, sameValue);
  }

  /** Of the lanes in `request`. */
  unwrittenLanes(bytes: number): LaneMask {
    const { u8 } = this.arena;
    const { addresses, aligned, valid } = this.request;
    const bits = (1 << bytes) - 1;
    let lanes = 0;
    for (let m = valid; m !== 0; m &= m - 1) {
      const address = addresses[firstLane(m)];
      const written = aligned
        ? ((u8[address >>> 3] >>> (address & 7)) & bits) === bits
        : isWritten(u8, address, bytes);
      if (!written) lanes |= m & -m;
    }
    return lanes;
  }

  count(request: Request, kind: RequestKind, bytes: number, piece = bytes): number {
    const { block } = this.cursor.warp;
    return block ? request.count(block, kind, bytes, piece) : 0;
  }

  /** Compares with the last lower lane that stores to the same address, or else with memory. */
  private storesSameValue(
    lane: number,
    bytes: number,
    byteOf: (lane: number, index: number) => number,
  ): boolean {
    const { addresses, valid } = this.request;
    let other = lane - 1;
    while (other >= 0 && !((valid >>> other) & 1 && addresses[other] === addresses[lane])) other--;
    for (let index = 0; index < bytes; index++) {
      const before = other < 0 ? this.arena.u8[addresses[lane] + index] : byteOf(other, index);
      if (byteOf(lane, index) !== before) return false;
    }
    return true;
  }

  private registerByte(register: number, shape: number, width: number, lane: number, index: number): number {
    const word = index < 4 ? lowWord(register, shape, lane) : highWord(register, shape, lane, width);
    return this.arena.u8[4 * word + (index % 4)];
  }

  private plainHostAddress({ bytes, immediate }: Op, pointer: number, permit: number): number {
    const { i32 } = this.arena;
    const id = i32[pointer + 1];
    const entry = this.machine.memory.table.entryOf(id);
    const address = i32[pointer] + immediate;
    const offset = address - i32[entry + Entry.Base];
    const flags = i32[entry + Entry.Flags];
    const allowed = i32[entry + Entry.Id] === id && (flags & (permit | PLACEHOLDER | WATCHED)) === permit;
    const fits = offset >= 0 && offset + bytes <= i32[entry + Entry.Size];
    return allowed && fits && bytes >= 4 && (address & (bytes - 1)) === 0 ? address : 0;
  }

  private watch(op: Op, operation: 'load' | 'store'): ((cost: number) => void) | undefined {
    if (!this.machine.observer || !('type' in op.instruction)) return undefined;
    return watchAccess(this.cursor, op, this.request, operation, op.bytes, op.instruction.type);
  }
}
