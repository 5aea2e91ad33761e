import type { Side } from '../../ir/module';
import type { Span } from '../../ir/span';
import type { Op } from '../code/op';
import { readRegister, UNWRITTEN, writeRegister } from '../code/registers';
import { EFFORT } from '../effort';
import { FaultSignal } from '../fault';
import type { Evidence, HazardKind } from '../finding';
import { firstLane } from '../lanes';
import type { Allocation, AllocationRequest } from '../memory/allocations';
import { offsetPointer, type Pointer } from '../memory/pointer';
import { BYTES, readValue, writeValue } from '../memory/values';
import { isWritten, unwrittenIn } from '../memory/written';
import { HALT, type NativeCall, type PureNative, type ScalarValues, WAIT } from '../native';
import { RaceDetector } from '../races/detector';
import { forgetAccesses } from '../races/shadow';
import { Touch } from '../races/touch';
import type { Warp } from '../state';
import { reportBadAccess } from './bad-access';
import type { Cursor } from './cursor';
import { announce } from './events';
import { Request } from './request';

export type NativeOutcome = 'returned' | 'yield' | 'waiting' | 'halted' | 'paused';

const STORED_AS = { u32: 'i32', u64: 'i64', pointer: 'i64' } as const;
/** More than any allocation holds, so an absurd length fails its check without being allocated. */
const MOST_BYTES = 2 ** 31 - 1;
const MOST_STRAY_BYTES = 1 << 24;

function storedAs(type: keyof ScalarValues) {
  return type === 'u32' || type === 'u64' || type === 'pointer' ? STORED_AS[type] : type;
}

/** Runs a native for each lane in turn, and is what that native sees of its call. */
export class NativeCaller implements NativeCall {
  name = '';
  lane = 0;
  private places: Op['places'] = [];
  private width = 1;
  private yielding = false;
  private readonly request: Request;
  private readonly races: RaceDetector;

  constructor(private readonly cursor: Cursor) {
    this.request = new Request(cursor);
    this.races = new RaceDetector(cursor);
  }

  run(op: Op, d: number, width: number): NativeOutcome {
    const { cursor } = this;
    const { machine, group, warp } = cursor;
    const { native, instruction } = op;
    this.name = instruction.op === 'native' ? instruction.name : '';
    if (!native) throw new FaultSignal('unsupported', `Warpwalk does not support \`${this.name}\``);
    this.places = op.places;
    this.width = width;
    this.yielding = false;
    this.lane = 0;
    if (width === 1 && 'fills' in native && !machine.isReadyToWrite(...native.fills(this))) return 'paused';
    for (const place of op.places) cursor.use(cursor.at(place), group.mask);
    if (typeof native !== 'function') return this.runPure(native, op, d);

    machine.spend(EFFORT.nativeCall);
    // Sleeping is how a polite loop spins.
    if (warp.probe && this.name !== '__nanosleep') warp.probe.interacted = true;
    for (let m = group.mask; m !== 0; m &= m - 1) {
      this.lane = firstLane(m);
      const result = native(this);
      if (result === WAIT || result === HALT) {
        announce(cursor, { kind: 'native', name: this.name, waits: result === WAIT });
        return result === WAIT ? 'waiting' : 'halted';
      }
      if (op.d === 0) continue;
      if (typeof result === 'object') {
        machine.arena.i32[d + this.lane] = result.address;
        machine.arena.i32[d + width + this.lane] = result.id;
      } else {
        writeRegister(
          machine.arena,
          d,
          op.resultType,
          width,
          this.lane,
          typeof result === 'bigint' ? result : Number(result ?? 0),
        );
      }
    }
    if (op.d !== 0) machine.arena.i32[d + UNWRITTEN] &= ~group.mask;
    if (machine.observer) announce(cursor, { kind: 'native', name: this.name, waits: false });
    return this.yielding ? 'yield' : 'returned';
  }

  private runPure({ pure, stateful }: PureNative, op: Op, d: number): NativeOutcome {
    const { machine, group, warp } = this.cursor;
    if (stateful && warp.probe) warp.probe.interacted = true;
    const count = op.places.length;

    for (let m = group.mask; m !== 0; m &= m - 1) {
      this.lane = firstLane(m);
      const a = count > 0 ? this.float(0) : 0;
      const b = count > 1 ? this.float(1) : 0;
      const result = pure(a, b, count > 2 ? this.float(2) : 0, count > 3 ? this.float(3) : 0);
      if (op.d === 0) continue;
      writeRegister(machine.arena, d, op.resultType, this.width, this.lane, result);
      if (result !== result && op.resultType === 'f32' && this.width > 1)
        machine.arena.i32[d + this.lane] = 0x7fffffff;
    }
    if (op.d !== 0) machine.arena.i32[d + UNWRITTEN] &= ~group.mask;
    return 'returned';
  }

  get side(): Side {
    return this.warp.block ? 'device' : 'host';
  }

  get warp(): Warp {
    return this.cursor.warp;
  }

  get attempt(): number {
    return this.warp.attempts;
  }

  get span(): Span | undefined {
    return this.cursor.studentSpan;
  }

  int(index: number): number {
    return this.cursor.machine.arena.i32[this.cursor.at(this.places[index]) + this.lane];
  }

  uint(index: number): number {
    return this.int(index) >>> 0;
  }

  long(index: number): bigint {
    return BigInt(this.argument(index));
  }

  size(index: number): number {
    const { id, address } = this.pointer(index);
    return (this.places[index].type === 'i64' ? (id >>> 0) * 2 ** 32 : 0) + (address >>> 0);
  }

  float(index: number): number {
    return Number(this.argument(index));
  }

  pointer(index: number): Pointer {
    const { i32 } = this.cursor.machine.arena;
    const at = this.cursor.at(this.places[index]) + this.lane;
    return { id: i32[at + this.width], address: i32[at] };
  }

  load<Type extends keyof ScalarValues>(type: Type, at: Pointer): ScalarValues[Type];
  load(type: keyof ScalarValues, at: Pointer): ScalarValues[keyof ScalarValues] {
    const form = storedAs(type);
    const { view } = this.cursor.machine.arena;
    const address = this.check(at, BYTES[form], false);
    if (address >= 0) this.use(at, address, BYTES[form]);
    // The arena's first word is always zero.
    const from = Math.max(address, 0);
    if (type === 'pointer') return { id: view.getInt32(from + 4, true), address: view.getInt32(from, true) };
    if (type === 'u64') return view.getBigUint64(from, true);
    return type === 'u32' ? view.getUint32(from, true) : readValue(view, form, from);
  }

  store<Type extends keyof ScalarValues>(type: Type, at: Pointer, value: ScalarValues[Type]): void;
  store(type: keyof ScalarValues, at: Pointer, value: ScalarValues[keyof ScalarValues]): void {
    const form = storedAs(type);
    const { arena, memory } = this.cursor.machine;
    const address = this.check(at, BYTES[form], true);
    if (address < 0) return;
    if (typeof value === 'object') {
      arena.view.setInt32(address, value.address, true);
      arena.view.setInt32(address + 4, value.id, true);
    } else {
      writeValue(arena.view, form, address, value);
    }
    memory.markWritten(address, BYTES[form]);
  }

  read(at: Pointer, bytes: number, purpose: 'using' | 'copying' = 'using'): Uint8Array {
    const { address, length } = this.validPart(at, bytes, false);
    const valid = this.cursor.machine.arena.u8.subarray(address, address + length);
    if (purpose === 'using') this.use(at, address, length);
    if (length === bytes) return valid;
    const padded = new Uint8Array(bytes);
    padded.set(valid);
    return padded;
  }

  readString(at: Pointer, most = Infinity): Uint8Array {
    const address = most === 0 ? -1 : this.check(at, 1, false);
    if (address < 0) return new Uint8Array(0);
    const { u8 } = this.cursor.machine.arena;
    const room = Math.min(most, this.request.roomAfter(at.address, 1));
    let length = 0;
    while (length < room && u8[address + length] !== 0) length++;
    this.use(at, address, Math.min(length + 1, room));
    if (length === room && length < most) this.check(offsetPointer(at, length), 1, false);
    return u8.subarray(address, address + length);
  }

  write(at: Pointer, data: Uint8Array): void {
    const { address, length } = this.validPart(at, data.length, true);
    if (length > 0) this.cursor.machine.memory.write({ id: at.id, address }, data.subarray(0, length));
  }

  fill(at: Pointer, byte: number, bytes: number): void {
    const { address, length } = this.validPart(at, bytes, true);
    this.checkRaces(at.id, address, length, () => byte);
    if (length > 0) this.cursor.machine.memory.fill({ id: at.id, address }, byte, length);
  }

  copy(to: Pointer, from: Pointer, bytes: number): void {
    const { machine } = this.cursor;
    const source = this.validPart(from, bytes, false);
    this.checkRaces(from.id, source.address, source.length);
    const { address, length } = this.validPart(to, bytes, true);
    this.checkRaces(to.id, address, length, (index) => machine.arena.u8[source.address + index]);
    if (length === 0) return;
    const copied = Math.min(length, source.length);
    machine.memory.copy({ id: to.id, address }, { id: from.id, address: source.address }, copied);
    if (copied < length) machine.memory.fill({ id: to.id, address: address + copied }, 0, length - copied);
  }

  allocate(request: AllocationRequest): Pointer {
    return this.cursor.machine.memory.allocate(request, this.cursor.studentSite);
  }

  free({ id, base, size, space, origin }: Allocation): void {
    const { memory, watcher } = this.cursor.machine;
    // Unlike `cudaFreeHost`, freeing registered memory does not wait for the copies that use it.
    if (space === 'pinned' && origin !== 'cudaMallocHost')
      watcher?.touch(id, base, size, 'store', this.cursor.studentSite, false);
    if (this.warp.block) forgetAccesses(memory, this.warp.block.grid.order, base, size);
    memory.free(id, this.cursor.studentSite);
  }

  report(kind: HazardKind, evidence: Evidence): void {
    this.cursor.report(kind, 1 << this.lane, () => evidence);
  }

  yieldAfter(): void {
    this.yielding = true;
  }

  private argument(index: number): number | bigint {
    const place = this.places[index];
    return readRegister(this.cursor.machine.arena, this.cursor.at(place), place.type, this.width, this.lane);
  }

  /** Gives the arena address, or -1 after a report. */
  private check(pointer: Pointer, bytes: number, write: boolean): number {
    const { lane, name } = this;
    const address = this.request.locate(
      pointer.id,
      pointer.address,
      Math.min(bytes, MOST_BYTES),
      write,
      lane,
    );
    if (address < 0) reportBadAccess(this.cursor, { pointer, lane, bytes, write, call: name });
    return address;
  }

  /** After an overrun, the part that does lie in the allocation is still read or written, as it would be for real. */
  private validPart(pointer: Pointer, bytes: number, write: boolean): { address: number; length: number } {
    const whole = bytes === 0 ? 0 : this.check(pointer, bytes, write);
    if (whole >= 0) return { address: whole, length: bytes };
    const address = this.request.locate(pointer.id, pointer.address, 1, write, this.lane);
    const length = address < 0 ? 0 : this.request.roomAfter(pointer.address, 1);
    if (bytes - length > MOST_STRAY_BYTES) throw new FaultSignal('illegal-address', 'segmentation fault');
    return { address: Math.max(address, 0), length };
  }

  /** For the range that a kernel's call has just located. `newByte` is given if it is about to be written. */
  private checkRaces(id: number, address: number, bytes: number, newByte?: (index: number) => number): void {
    const { block } = this.warp;
    if (!block || bytes === 0) return;
    const { request, cursor } = this;
    let same: boolean | undefined;
    const storesSame = () =>
      (same ??= cursor.machine.arena.u8
        .subarray(address, address + bytes)
        .every((byte, index) => byte === newByte?.(index)));
    request.keepLocated(id, address, this.lane);
    this.races.check(request, block, newByte ? Touch.Write : Touch.Read, bytes, newByte && storesSame);
  }

  private use({ id }: Pointer, address: number, bytes: number): void {
    const { arena, memory } = this.cursor.machine;
    if (!isWritten(arena.u8, address, bytes))
      this.report('uninitialized-read', unwrittenIn(arena.u8, memory.describe(id)));
  }
}
