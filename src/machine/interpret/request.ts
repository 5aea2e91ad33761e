import { AccessFlag } from '../code/op';
import { Cost, COST_WORDS, type RequestKind, type Route } from '../counters';
import { firstLane } from '../lanes';

import { Entry, MANAGED, Permit, PLACEHOLDER, SPACE_BITS, SPACES } from '../memory/allocations';
import { addToAddress } from '../memory/pointer';
import { type Block, type LaneMask, WARP_SIZE } from '../state';
import { tallyAddress, tallyRequests } from '../tally';
import { TURN_STATEMENTS } from '../warp';
import { measureAccess } from './access-cost';
import { reportBadAccess } from './bad-access';
import type { Cursor } from './cursor';

export type { RequestKind };

const SHARED = SPACES.indexOf('shared');
const CONSTANT = SPACES.indexOf('constant');
const PINNED = SPACES.indexOf('pinned');
const GLOBAL_SPACES = (1 << SPACES.indexOf('global')) | (1 << MANAGED) | (1 << PINNED);

/** Local memory and the launch packet are not counted. `spaces` has one bit for each. */
export const ROUTES: readonly { route: Route; spaces: number }[] = [
  { route: 'global', spaces: GLOBAL_SPACES & ~(1 << PINNED) },
  { route: 'pinned', spaces: 1 << PINNED },
  { route: 'shared', spaces: 1 << SHARED },
  { route: 'constant', spaces: 1 << CONSTANT },
];

/** One access by a group of lanes: their pointers checked, and turned into arena addresses. */
export class Request {
  readonly addresses = new Int32Array(WARP_SIZE);
  readonly ids = new Int32Array(WARP_SIZE);
  /** The lanes that passed. The others have been reported. */
  valid: LaneMask = 0;
  /** False if some address is not a multiple of the alignment, which the host and packed members allow. */
  aligned = true;
  /** One bit for each space touched, and the lanes in each. */
  private spaces = 0;
  private readonly lanesIn = new Int32Array(SPACES.length);
  private readonly cost = new Int32Array(COST_WORDS);

  /** The allocation last looked up, which the next lane nearly always shares. */
  private first = 0;
  private last = 0;
  private shift = 0;
  private stride = 0;
  private space = 0;

  constructor(private readonly cursor: Cursor) {}

  /** `pointers` is a register. Misalignment is reported only if `strict`, and never on the host, which allows it. */
  resolve(
    pointers: number,
    offset: number,
    bytes: number,
    align: number,
    kind: RequestKind,
    strict: boolean,
  ): void {
    const write = kind !== 'load';
    const { warp, group, machine } = this.cursor;
    const { i32 } = machine.arena;
    const { addresses, ids } = this;
    const width = warp.block ? WARP_SIZE : 1;
    let id = 0;
    let run = 0;
    let lowBits = 0;
    this.valid = this.spaces = 0;
    this.last = -1;
    this.first = 0;
    for (let m = group.mask; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      if (i32[pointers + width + lane] !== id) {
        this.endRun(run);
        run = 0;
        this.lookUp((id = i32[pointers + width + lane]), bytes, write);
      }
      const address = i32[pointers + lane] + offset;
      if (address < this.first || address > this.last) {
        const pointer = { id, address: addToAddress(i32[pointers + lane], offset) };
        reportBadAccess(this.cursor, { pointer, lane, bytes, write });
        continue;
      }
      lowBits |= addresses[lane] = address + this.shift + lane * this.stride;
      ids[lane] = id;
      run |= m & -m;
    }
    this.endRun(run);
    if (this.spaces & GLOBAL_SPACES) this.tellRuntime(bytes, kind);
    this.aligned = (lowBits & (align - 1)) === 0;
    if (!this.aligned && strict && warp.block) this.reportMisaligned(pointers, offset, bytes, align, write);
  }

  /** The same for a native's one pointer. Gives the arena address, or -1, and reports nothing. */
  locate(id: number, address: number, bytes: number, write: boolean, lane: number): number {
    this.lookUp(id, bytes, write);
    if (address < this.first || address > this.last) return -1;
    if ((GLOBAL_SPACES >>> this.space) & 1 && bytes > 0) {
      const { machine, studentSite } = this.cursor;
      machine.watcher?.touch(
        id,
        address,
        bytes,
        write ? 'store' : 'load',
        studentSite,
        this.space === MANAGED,
      );
    }
    return address + this.shift + lane * this.stride;
  }

  /** After `locate`: makes that access the whole request. */
  keepLocated(id: number, address: number, lane: number): void {
    this.valid = this.spaces = 0;
    this.addresses[lane] = address;
    this.ids[lane] = id;
    this.endRun(1 << lane);
  }

  /** The valid lanes whose memory is not theirs alone, nor read-only. */
  get lanesOthersCanReach(): LaneMask {
    return this.lanesOf(GLOBAL_SPACES | (1 << SHARED));
  }

  /** After `locate`: how many bytes the allocation has from `address` on. */
  roomAfter(address: number, bytes: number): number {
    return this.last + bytes - address;
  }

  /** Adds the request to its launch's counts, and gives its sectors or passes. An aggregate goes in pieces. */
  count({ grid }: Block, kind: RequestKind, bytes: number, piece = bytes): number {
    const { cost, addresses } = this;
    let units = 0;
    for (const { route, spaces } of ROUTES) {
      const lanes = this.lanesOf(spaces);
      if (lanes === 0) continue;
      const { studentSite, op, warp } = this.cursor;
      measureAccess(cost, addresses, lanes, route, kind, bytes, piece);
      tallyRequests(grid, studentSite, route, kind, op.resultType[0] === 'f', cost);
      units += cost[Cost.Units];
      if ((spaces & GLOBAL_SPACES) === 0) continue;
      tallyAddress(grid, studentSite, addresses[firstLane(lanes)]);
      if (grid.interleaved) warp.turnStatements -= TURN_STATEMENTS;
    }
    return units;
  }

  /** Leaves an empty range if these lanes may not touch the allocation at all. */
  private lookUp(id: number, bytes: number, write: boolean): void {
    const { machine, warp } = this.cursor;
    const { i32 } = machine.arena;
    const { block } = warp;
    const entry = machine.memory.table.entryOf(id);
    const flags = i32[entry + Entry.Flags];
    const permit = block
      ? write
        ? Permit.DeviceWrite
        : Permit.DeviceRead
      : write
        ? Permit.HostWrite
        : Permit.HostRead;
    let size = i32[entry + Entry.Id] === id && (flags & permit) !== 0 ? i32[entry + Entry.Size] : -1;
    this.first = i32[entry + Entry.Base];
    this.stride = i32[entry + Entry.Stride];
    this.space = flags & SPACE_BITS;
    if (!block && flags & PLACEHOLDER) this.reportPlaceholder(id, write);
    this.shift = 0;
    if (block && this.space === SHARED) {
      const layout = machine.program.kernelLayout(block.grid.kernel);
      const offset = layout.sharedOffsets.get(id);
      if (id === layout.dynamicSharedId) size = block.grid.dynamicSharedBytes;
      if (offset === undefined) size = -1;
      else this.shift = block.shared + offset - this.first;
    }
    this.last = this.first + size - bytes;
  }

  private tellRuntime(bytes: number, kind: RequestKind): void {
    const { machine, op, studentSite } = this.cursor;
    // Volatile polling of a flag is as deliberate as an atomic.
    const told = op.flags & AccessFlag.Volatile ? 'atomic' : kind;
    const managed = this.lanesOf(1 << MANAGED);
    eachRun(this, this.lanesOf(GLOBAL_SPACES), bytes, (first, length) =>
      machine.watcher?.touch(
        this.ids[first],
        this.addresses[first],
        length,
        told,
        studentSite,
        ((managed >>> first) & 1) !== 0,
      ),
    );
  }

  /** `spaces` has one bit for each. */
  private lanesOf(spaces: number): LaneMask {
    let lanes = 0;
    for (let rest = this.spaces & spaces; rest !== 0; rest &= rest - 1)
      lanes |= this.lanesIn[firstLane(rest)];
    return lanes;
  }

  private reportPlaceholder(id: number, write: boolean): void {
    const name = () => this.cursor.machine.memory.describe(id)?.name ?? '';
    this.cursor.report('device-pointer-on-host', 1, () => ({ type: 'placeholder', name: name(), write }));
  }

  private endRun(lanes: LaneMask): void {
    if (lanes === 0) return;
    const bit = 1 << this.space;
    this.lanesIn[this.space] = this.spaces & bit ? this.lanesIn[this.space] | lanes : lanes;
    this.spaces |= bit;
    this.valid |= lanes;
  }

  private reportMisaligned(
    pointers: number,
    offset: number,
    bytes: number,
    align: number,
    write: boolean,
  ): void {
    const { i32 } = this.cursor.machine.arena;
    for (let m = this.valid; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      if (this.addresses[lane] % align === 0) continue;
      const pointer = { id: this.ids[lane], address: i32[pointers + lane] + offset };
      reportBadAccess(this.cursor, { pointer, lane, bytes: Math.min(bytes, align), write, misaligned: true });
    }
  }
}

/** Visits these lanes' bytes, joining those that touch. */
export function eachRun(
  { addresses, ids }: Pick<Request, 'addresses' | 'ids'>,
  lanes: LaneMask,
  bytes: number,
  visit: (first: number, bytes: number) => void,
): void {
  for (let m = lanes; m !== 0;) {
    const first = firstLane(m);
    let end = addresses[first] + bytes;
    for (m &= m - 1; m !== 0; m &= m - 1) {
      const lane = firstLane(m);
      if (ids[lane] !== ids[first] || addresses[lane] < addresses[first] || addresses[lane] > end) break;
      end = Math.max(end, addresses[lane] + bytes);
    }
    visit(first, end - addresses[first]);
  }
}
