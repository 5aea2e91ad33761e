import type { TypeId } from '../../ir/data-type';
import type { Span } from '../../ir/span';
import { FaultSignal } from '../fault';
import { type Arena, PAGE_SHIFT } from './arena';
import { blockSize, type Heaps } from './heap';
import { FUNCTION_ID } from './pointer';

/** `packet` holds a launch's arguments. */
export const SPACES = [
  'host',
  'pinned',
  'managed',
  'global',
  'constant',
  'shared',
  'local',
  'packet',
] as const;
export type Space = (typeof SPACES)[number];
export const MANAGED = SPACES.indexOf('managed');

/** What made an allocation, and so what may free it. `runtime` is the libraries' own memory, such as `argv`. */
const ORIGINS = [
  'static',
  'stack',
  'runtime',
  'malloc',
  'new',
  'new[]',
  'cudaMalloc',
  'cudaMallocHost',
  'cudaMallocManaged',
  'cudaMallocArray',
] as const;
export type Origin = (typeof ORIGINS)[number];

export interface AllocationRequest {
  readonly space: Space;
  readonly origin: Origin;
  readonly size: number;
  /** By default 16, or 512 for the `cudaMalloc` family. */
  readonly align?: number;
  readonly readOnly?: boolean;
}

export interface Allocation {
  readonly id: number;
  readonly space: Space;
  readonly origin: Origin;
  /** The address in a pointer to its start. */
  readonly base: number;
  /** For local memory, one thread's. */
  readonly size: number;
  readonly live: boolean;
  readonly readOnly: boolean;
  /** Grows in order of creation. */
  readonly serial: number;
  /** A variable's name, or that of the first pointer to a heap allocation. */
  readonly name?: string;
  /** A variable's type, or a heap allocation's element type. */
  readonly type?: TypeId;
  /** Where it was declared or allocated. */
  readonly span?: Span;
  readonly freedAt?: Span;
  /** For a static: its index in the program's globals. */
  readonly global?: number;
  /** For a stack allocation: the id of the warp or host thread. */
  readonly owner?: number;
  /** Not the student's to see: a literal, a temporary, or a variable of one of our headers. */
  readonly hidden: boolean;
}

/** The words of a table entry. */
export const Entry = {
  /** The id while live, and its complement once freed. */
  Id: 0,
  Base: 1,
  Size: 2,
  Flags: 3,
  /** For local memory: the distance between two lanes' copies. */
  Stride: 4,
  /** The instruction that made it, or for a static the global's index. */
  Site: 5,
  LabelSite: 6,
  FreeSite: 7,
  /** The size of its heap block, or 0 if it has none. */
  BlockSize: 8,
  /** For a slot: the lanes in whose scope it is. */
  Lanes: 9,
  Owner: 10,
  Serial: 11,
  NextFree: 12,
} as const;
export const ENTRY_WORDS = 16;
export const NO_SITE = -1;

/** The low bits of `Entry.Flags` are the space's index; these follow, then the origin's index. */
export const SPACE_BITS = 7;
export const Permit = { HostRead: 8, HostWrite: 16, DeviceRead: 32, DeviceWrite: 64 } as const;
const READ_ONLY = 128;
/** The host's stand-in for a device variable. */
export const PLACEHOLDER = 256;
/** Memory that queued work may be using too. */
export const WATCHED = 512;
const ORIGIN_SHIFT = 10;

const HOST = Permit.HostRead | Permit.HostWrite;
const DEVICE = Permit.DeviceRead | Permit.DeviceWrite;
const PERMITS: Record<Space, number> = {
  host: HOST,
  pinned: HOST | DEVICE | WATCHED,
  managed: HOST | DEVICE | WATCHED,
  global: DEVICE,
  constant: Permit.DeviceRead,
  shared: DEVICE,
  local: DEVICE,
  // Whichever side launches fills it.
  packet: Permit.HostWrite | DEVICE,
};

export function encodeFlags(space: Space, origin: Origin, readOnly = false): number {
  const permits = readOnly
    ? (PERMITS[space] & ~Permit.HostWrite & ~Permit.DeviceWrite) | READ_ONLY
    : PERMITS[space];
  return SPACES.indexOf(space) | permits | (ORIGINS.indexOf(origin) << ORIGIN_SHIFT);
}

export function decodeFlags(flags: number): { space: Space; origin: Origin; readOnly: boolean } {
  return {
    space: SPACES[flags & SPACE_BITS],
    origin: ORIGINS[flags >>> ORIGIN_SHIFT],
    readOnly: (flags & READ_ONLY) !== 0,
  };
}

/** An id is a generation above a row of the table. */
const ROW_BITS = 22;
export const ROW_MASK = (1 << ROW_BITS) - 1;
const STACK = ORIGINS.indexOf('stack');

/** Freed rows wait in line, so that a dangling pointer still finds its story. */
interface Quarantine {
  first: number;
  last: number;
  length: number;
  readonly least: number;
  /** Slots take the odd rows and all else the even ones, so that skipping a slot changes no other id. */
  nextRow: number;
}

export interface AllocationTableState {
  address: number;
  capacity: number;
  rows: number;
  serial: number;
  /** Slots come and go so fast that they would flush the heap's rows out of a common line. */
  readonly freedSlots: Quarantine;
  readonly freedOthers: Quarantine;
}

export function createAllocationTableState(): AllocationTableState {
  const quarantine = (least: number, nextRow: number) => ({ first: 0, last: 0, length: 0, least, nextRow });
  return {
    address: 0,
    capacity: 0,
    rows: FUNCTION_ID + 1,
    serial: 0,
    freedSlots: quarantine(256, FUNCTION_ID + 2),
    freedOthers: quarantine(4096, FUNCTION_ID + 1),
  };
}

/** Bounds, space and liveness for every pointer's id. It lives in the arena; an `entry` is a word index there. */
export class AllocationTable {
  /** Told of an allocation while its bytes are still there. Compiled code tells nothing of a loop's own locals. */
  onRemove: ((id: number) => void) | null = null;

  constructor(
    private readonly arena: Arena,
    private readonly heaps: Heaps,
    public state: AllocationTableState,
  ) {
    this.grow();
  }

  /** The entry for an id's row, whatever it holds now. Row 0 is empty, and serves for ids past the table. */
  entryOf(id: number): number {
    const row = id & ROW_MASK;
    return (this.state.address >>> 2) + (row < this.state.rows ? row * ENTRY_WORDS : 0);
  }

  /** Gives the new entry, which is valid until the next one is added. */
  add(base: number, size: number, flags: number, site: number, heapBlockSize: number): number {
    const id = this.nextId(this.quarantineFor(flags));
    const entry = this.entryOf(id);
    const { i32 } = this.arena;
    i32[entry + Entry.Id] = id;
    i32[entry + Entry.Base] = base;
    i32[entry + Entry.Size] = size;
    i32[entry + Entry.Flags] = flags;
    i32[entry + Entry.Stride] = 0;
    i32[entry + Entry.Site] = site;
    i32[entry + Entry.LabelSite] = NO_SITE;
    i32[entry + Entry.BlockSize] = heapBlockSize;
    i32[entry + Entry.Serial] = this.state.serial = (this.state.serial + 1) | 0;
    this.touch(entry);
    return entry;
  }

  set(entry: number, word: number, value: number): void {
    this.arena.i32[entry + word] = value;
    this.touch(entry);
  }

  remove(entry: number, site: number): void {
    const { i32 } = this.arena;
    const id = i32[entry + Entry.Id];
    this.onRemove?.(id);
    const size = i32[entry + Entry.BlockSize];
    if (size !== 0) this.heaps.owning(i32[entry + Entry.Base]).give(i32[entry + Entry.Base], size);
    i32[entry + Entry.FreeSite] = site;
    this.set(entry, Entry.Id, ~id);

    const line = this.quarantineFor(i32[entry + Entry.Flags]);
    if (line.length++ === 0) line.first = id;
    else this.set(this.entryOf(line.last), Entry.NextFree, id);
    line.last = id;
  }

  /** Whether the id's row has since been given to a later generation. */
  isRetired(id: number): boolean {
    const current = this.arena.i32[this.entryOf(id) + Entry.Id];
    return id > FUNCTION_ID && (current < 0 ? ~current : current) > id;
  }

  liveIds(): number[] {
    const ids = [];
    for (let row = FUNCTION_ID + 1; row < this.state.rows; row++) {
      const id = this.arena.i32[this.entryOf(row) + Entry.Id];
      if (id > 0) ids.push(id);
    }
    return ids;
  }

  private touch(entry: number): void {
    this.arena.dirty[entry >>> (PAGE_SHIFT - 2)] = 1;
  }

  private quarantineFor(flags: number): Quarantine {
    return flags >>> ORIGIN_SHIFT === STACK ? this.state.freedSlots : this.state.freedOthers;
  }

  private nextId(line: Quarantine): number {
    if (line.length > line.least) {
      const id = line.first;
      line.first = this.arena.i32[this.entryOf(id) + Entry.NextFree];
      line.length--;
      return (id + (1 << ROW_BITS)) & 0x7fffffff;
    }
    const row = line.nextRow;
    if (row >= this.state.capacity) this.grow();
    line.nextRow += 2;
    this.state.rows = Math.max(this.state.rows, row + 1);
    return row;
  }

  private grow(): void {
    const { address, capacity } = this.state;
    if (capacity > ROW_MASK)
      throw new FaultSignal('limit', `the program has over ${ROW_MASK >>> 1} live allocations`);
    const bytes = capacity * ENTRY_WORDS * 4;
    this.state.capacity = capacity * 2 || 512;
    this.state.address = this.heaps.scratch.takeCleared(blockSize(this.state.capacity * ENTRY_WORDS * 4));
    if (capacity === 0) return;
    this.arena.u8.copyWithin(this.state.address, address, address + bytes);
    this.arena.touch(this.state.address, bytes);
    this.heaps.scratch.give(address, blockSize(bytes));
  }
}
