import { FaultSignal } from '../fault';

const MEGABYTE = 1 << 20;
export const PAGE_SHIFT = 16;
const PAGE_BYTES = 1 << PAGE_SHIFT;
export const SLACK_BYTES = PAGE_BYTES;
const SHADOW_BYTES = PAGE_BYTES / 8;
const SYSTEM_PAGE_BYTES = 4096;
/** Long work on memory is done in parts of about 10 ms, so that Stop stays quick. */
const PAGES_AT_ONCE = 64;

/** Addresses stay positive as 32-bit integers. */
export const HEAP_END = 2047 * MEGABYTE;
/** Below the heap, bit `address & 7` of byte `address >>> 3` says whether the byte at `address` has been written. */
export const HEAP_START = 256 * MEGABYTE;
/** Those addresses need no such bits themselves, which frees room for what snapshots leave out. */
export const CONSTANTS_END = 4 * MEGABYTE;
export const DIRTY_FLAGS = CONSTANTS_END;
export const TIER_START = DIRTY_FLAGS + PAGE_BYTES;
export const TIER_END = HEAP_START / 8;

/** For each heap page that was ever changed: its bytes, then its written bits. Snapshots share pages. */
export type ArenaSnapshot = readonly (Uint8Array | undefined)[];

/** Ranges of whole pages that nothing will read before clearing them. */
type FreeRanges = readonly { start: number; bytes: number }[];

/** Zeroed memories to use again. Each new one costs a full garbage collection, which outweighs a short run. */
const spares: WebAssembly.Memory[] = [];
const MOST_SPARES = 8;
const LARGEST_SPARE = HEAP_START + 128 * MEGABYTE;

/** In a snapshot, a page whose contents do not matter. */
const UNUSED = new Uint8Array(0);

/** The one `WebAssembly.Memory`. Growing it replaces the views, so reread them after anything that allocates. */
export class Arena {
  readonly memory = spares.pop() ?? new WebAssembly.Memory({ initial: (HEAP_START + MEGABYTE) / PAGE_BYTES });
  u8 = new Uint8Array(this.memory.buffer);
  u16 = new Uint16Array(this.memory.buffer);
  i32 = new Int32Array(this.memory.buffer);
  f32 = new Float32Array(this.memory.buffer);
  f64 = new Float64Array(this.memory.buffer);
  view = new DataView(this.memory.buffer);

  /** Pages changed since memory last matched `clean`. Whoever writes to the heap sets them. */
  dirty = this.u8.subarray(DIRTY_FLAGS, DIRTY_FLAGS + HEAP_END / PAGE_BYTES);
  /** Grows whenever some bytes of a live allocation may have gone back to being never written. */
  erasures = 0;
  private clean: ArenaSnapshot = [];
  private readonly warmed = new Uint8Array(HEAP_END / PAGE_BYTES);

  reserve(end: number): void {
    // Compiled code reads whole chunks, which can reach a little past an allocation.
    if (Math.min(end + SLACK_BYTES, HEAP_END) <= this.u8.length) return;
    const size = Math.min(HEAP_END, end + SLACK_BYTES + (end - HEAP_START) / 2);
    try {
      this.memory.grow(Math.ceil((size - this.u8.length) / PAGE_BYTES));
    } catch {
      throw new FaultSignal('limit', 'this device has too little free memory for the program');
    }
    const { buffer } = this.memory;
    this.u8 = new Uint8Array(buffer);
    this.u16 = new Uint16Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
    this.view = new DataView(buffer);
    this.dirty = this.u8.subarray(DIRTY_FLAGS, DIRTY_FLAGS + HEAP_END / PAGE_BYTES);
  }

  /** Gives the memory to a later arena. Below the written bits, nothing from `usedEnd` on has been touched. */
  release(usedEnd: number): void {
    if (this.u8.length <= LARGEST_SPARE && spares.length < MOST_SPARES) {
      this.restore([]);
      this.u8.fill(0, 0, Math.max(TIER_START, usedEnd));
      spares.push(this.memory);
    }
    // A use after this fails, where it would otherwise meet another run's data.
    Object.assign(this, { u8: null, u16: null, i32: null, f32: null, f64: null, view: null, dirty: null });
  }

  touch(address: number, bytes: number): void {
    const last = (address + bytes - 1) >>> PAGE_SHIFT;
    for (let page = address >>> PAGE_SHIFT; page <= last; page++) this.dirty[page] = 1;
  }

  /** Zeroes a block of the heap and makes it never written. Both arguments are multiples of 16. */
  clear(address: number, bytes: number): void {
    const end = address + bytes;
    if (bytes > 256) {
      this.u8.fill(0, address, end).fill(0, address >>> 3, end >>> 3);
    } else {
      const { f64, u16 } = this;
      for (let at = address; at < end; at += 16) f64[at >>> 3] = f64[(at >>> 3) + 1] = u16[at >>> 4] = 0;
    }
    this.touch(address, bytes);
  }

  /**
   * The first write to a page makes the system find memory for it, which costs several times the write. This does that
   * for a few more pages of the range, and gives true if none was left. No byte changes.
   */
  warm(address: number, bytes: number): boolean {
    const last = (address + bytes - 1) >>> PAGE_SHIFT;
    let room = PAGES_AT_ONCE;
    for (let page = address >>> PAGE_SHIFT; page <= last; page++) {
      if (this.warmed[page]) continue;
      if (room-- === 0) return false;
      this.warmed[page] = 1;
      for (let at = page * PAGE_BYTES; at < (page + 1) * PAGE_BYTES; at += SYSTEM_PAGE_BYTES) {
        Atomics.or(this.u8, at, 0);
        Atomics.or(this.u8, at >>> 3, 0);
      }
    }
    return true;
  }

  /** Copies a few changed pages towards the next snapshot, and gives true if none was left. */
  copyAhead(free: FreeRanges): boolean {
    return this.copyChanged(free, PAGES_AT_ONCE);
  }

  snapshot(free: FreeRanges): ArenaSnapshot {
    this.copyChanged(free, Infinity);
    return this.clean;
  }

  private copyChanged(free: FreeRanges, mostPages: number): boolean {
    const pages = [...this.clean];
    const keep = (page: number, copy: Uint8Array) => {
      const index = page - HEAP_START / PAGE_BYTES;
      while (pages.length < index) pages.push(undefined);
      pages[index] = copy;
      this.dirty[page] = 0;
    };
    for (const { start, bytes } of free)
      for (let page = start / PAGE_BYTES; page < (start + bytes) / PAGE_BYTES; page++) keep(page, UNUSED);
    let page = this.dirty.indexOf(1);
    for (let count = 0; page >= 0 && count < mostPages; count++, page = this.dirty.indexOf(1, page)) {
      const copy = new Uint8Array(PAGE_BYTES + SHADOW_BYTES);
      copy.set(this.u8.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES));
      copy.set(this.u8.subarray(page * SHADOW_BYTES, (page + 1) * SHADOW_BYTES), PAGE_BYTES);
      keep(page, copy);
    }
    this.clean = pages;
    return page < 0;
  }

  restore(pages: ArenaSnapshot): void {
    this.erasures++;
    for (let page = HEAP_START / PAGE_BYTES, index = 0; page * PAGE_BYTES < this.u8.length; page++, index++) {
      const copy = pages[index];
      if (copy === UNUSED || (!this.dirty[page] && copy === this.clean[index])) continue;
      if (copy) {
        this.u8.set(copy.subarray(0, PAGE_BYTES), page * PAGE_BYTES);
        this.u8.set(copy.subarray(PAGE_BYTES), page * SHADOW_BYTES);
      } else {
        this.clear(page * PAGE_BYTES, PAGE_BYTES);
      }
    }
    this.dirty.fill(0);
    this.clean = pages;
  }
}
