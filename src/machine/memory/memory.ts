import type { Program } from '../code/program';
import type { Warp } from '../state';
import {
  type Allocation,
  type AllocationRequest,
  AllocationTable,
  createAllocationTableState,
  decodeFlags,
  encodeFlags,
  Entry,
  NO_SITE,
} from './allocations';
import type { Arena } from './arena';
import { blockSize, type Heap, Heaps } from './heap';
import { FUNCTION_ID, type Pointer } from './pointer';
import { copyWithWrittenBits, isWritten, setWritten } from './written';

const CUDA_ALIGN = 512;

/**
 * Allocations, and unchecked access to them for the runtime's own work, such as a queued copy. Check a range with
 * `holds` first. A native that acts for the program uses its `NativeCall`, which checks and reports.
 */
export class Memory {
  readonly heaps: Heaps;
  readonly heap: Heap;
  readonly scratch: Heap;
  readonly table: AllocationTable;

  constructor(
    readonly arena: Arena,
    private readonly program: Program,
    private readonly onChange: (bytes: number) => void,
  ) {
    this.heaps = new Heaps(arena);
    this.heap = this.heaps.program;
    this.scratch = this.heaps.scratch;
    this.table = new AllocationTable(arena, this.heaps, createAllocationTableState());
  }

  /** Zeroed but never written. Throws a `FaultSignal` at the memory limit. */
  allocate({ space, origin, size, align, readOnly }: AllocationRequest, site = NO_SITE): Pointer {
    const reserved = blockSize(size, align ?? (origin.startsWith('cuda') ? CUDA_ALIGN : 16));
    const address = this.heap.takeCleared(reserved);
    const entry = this.table.add(address, size, encodeFlags(space, origin, readOnly), site, reserved);
    return { id: this.arena.i32[entry + Entry.Id], address };
  }

  free(id: number, site = NO_SITE): void {
    const entry = this.table.entryOf(id);
    if (this.arena.i32[entry + Entry.Id] === id) this.table.remove(entry, site);
  }

  /** For `cudaHostRegister` and its undoing. */
  setSpace(id: number, space: 'host' | 'pinned'): void {
    const entry = this.table.entryOf(id);
    const { origin, readOnly } = decodeFlags(this.arena.i32[entry + Entry.Flags]);
    this.table.set(entry, Entry.Flags, encodeFlags(space, origin, readOnly));
  }

  /** The allocation behind a pointer's id, even if it was freed lately. */
  describe(id: number): Allocation | undefined {
    const { i32 } = this.arena;
    const entry = this.table.entryOf(id);
    const live = i32[entry + Entry.Id] === id;
    if (id <= FUNCTION_ID || (!live && i32[entry + Entry.Id] !== ~id)) return undefined;
    const { space, origin, readOnly } = decodeFlags(i32[entry + Entry.Flags]);
    const identity = this.program.identify(origin, i32[entry + Entry.Site], i32[entry + Entry.LabelSite]);
    return {
      id,
      space,
      origin,
      readOnly,
      live,
      base: i32[entry + Entry.Base],
      size: i32[entry + Entry.Size],
      serial: i32[entry + Entry.Serial],
      freedAt: live ? undefined : this.program.spanAt(i32[entry + Entry.FreeSite]),
      owner: origin === 'stack' ? i32[entry + Entry.Owner] : undefined,
      ...identity,
    };
  }

  liveAllocations(): Allocation[] {
    const all = this.table.liveIds().flatMap((id) => this.describe(id) ?? []);
    return all.sort((a, b) => a.serial - b.serial);
  }

  /** Whether the range lies within one live allocation. */
  holds({ id, address }: Pointer, bytes: number): boolean {
    const { i32 } = this.arena;
    const entry = this.table.entryOf(id);
    const offset = address - i32[entry + Entry.Base];
    return (
      id > FUNCTION_ID &&
      i32[entry + Entry.Id] === id &&
      offset >= 0 &&
      offset + bytes <= i32[entry + Entry.Size]
    );
  }

  /** Where a pointer's bytes are in the arena. Shared and local memory depend on who asks; -1 if it has none. */
  locate({ id, address }: Pointer, warp?: Warp, lane = 0): number {
    const { i32 } = this.arena;
    const entry = this.table.entryOf(id);
    if (decodeFlags(i32[entry + Entry.Flags]).space !== 'shared')
      return address + lane * i32[entry + Entry.Stride];
    const block = warp?.block;
    const offset = block && this.program.kernelLayout(block.grid.kernel).sharedOffsets.get(id);
    if (!block?.shared || typeof offset !== 'number') return -1;
    return block.shared + offset + address - i32[entry + Entry.Base];
  }

  /** A view, valid until the next allocation. */
  read({ address }: Pointer, bytes: number): Uint8Array {
    return this.arena.u8.subarray(address, address + bytes);
  }

  isWritten({ address }: Pointer, bytes: number): boolean {
    return isWritten(this.arena.u8, address, bytes);
  }

  write({ address }: Pointer, data: Uint8Array): void {
    this.arena.u8.set(data, address);
    this.markWritten(address, data.length);
  }

  fill({ address }: Pointer, byte: number, bytes: number): void {
    this.arena.u8.fill(byte, address, address + bytes);
    this.markWritten(address, bytes);
  }

  /** Like `memmove`. Never-written bytes stay so. */
  copy(to: Pointer, from: Pointer, bytes: number): void {
    copyWithWrittenBits(this.arena, to.address, from.address, bytes);
    this.arena.touch(to.address, bytes);
    this.onChange(bytes);
  }

  markWritten(address: number, bytes: number): void {
    setWritten(this.arena.u8, address, bytes, true);
    this.arena.touch(address, bytes);
    this.onChange(bytes);
  }
}
