import { roundUp } from '../../ir/round-up';
import { FaultSignal } from '../fault';
import { type Arena, HEAP_END, HEAP_START, PAGE_SHIFT, SLACK_BYTES } from './arena';

const SMALL_LIMIT = 2048;
const MEDIUM_LIMIT = 256 * 1024;
/** A block whose size is a multiple of this is aligned to it, as `cudaMalloc`'s are. */
const MEDIUM_ALIGN = 512;
const LARGE_ALIGN = 64 * 1024;

const SCRATCH_BYTES = 64 << 20;
export const PROGRAM_START = HEAP_START + SCRATCH_BYTES;
const MOST_PROGRAM_BYTES = 1344 << 20;

interface FreeBlocks {
  /** For each block size, the first free block. Each holds the address of the next. */
  readonly freeLists: Int32Array;
  /** Free large blocks, in address order. */
  readonly gaps: { start: number; bytes: number }[];
}

export interface HeapState {
  /** The end of what the program's heap has used. */
  top: number;
  /** The scratch heap fills the room below the program's, and then comes down from the arena's end. */
  scratchTop: number;
  scratchFloor: number;
  readonly program: FreeBlocks;
  readonly scratch: FreeBlocks;
}

function createFreeBlocks(): FreeBlocks {
  return { freeLists: new Int32Array(listIndex(MEDIUM_LIMIT) + 1), gaps: [] };
}

/** The size of the block that holds `bytes`. Its size decides its alignment. */
export function blockSize(bytes: number, align = 16): number {
  if (bytes > MEDIUM_LIMIT || align > MEDIUM_ALIGN)
    return roundUp(Math.max(bytes, MEDIUM_LIMIT + 1), LARGE_ALIGN);
  if (bytes > SMALL_LIMIT) return roundUp(bytes, 1 << (29 - Math.clz32(bytes)));
  return align > 16 ? roundUp(bytes || 1, MEDIUM_ALIGN) : ((bytes || 1) + 15) & ~15;
}

function listIndex(size: number): number {
  return size <= SMALL_LIMIT ? size >>> 4 : (SMALL_LIMIT >>> 4) + (size >>> 9);
}

/**
 * Frames, local variables and shadows come from a heap of their own. Compiled code does without many of them, and that
 * must not move what the program allocates.
 */
export class Heaps {
  state: HeapState = {
    top: PROGRAM_START,
    scratchTop: HEAP_START,
    scratchFloor: HEAP_END - SLACK_BYTES,
    program: createFreeBlocks(),
    scratch: createFreeBlocks(),
  };
  readonly program: Heap;
  readonly scratch: Heap;

  constructor(private readonly arena: Arena) {
    this.program = new Heap(
      arena,
      () => this.state.program,
      (size) => this.extendProgram(size),
    );
    this.scratch = new Heap(
      arena,
      () => this.state.scratch,
      (size) => this.extendScratch(size),
    );
  }

  get gaps(): FreeBlocks['gaps'] {
    return [...this.state.program.gaps, ...this.state.scratch.gaps];
  }

  owning(address: number): Heap {
    return address >= PROGRAM_START && address < this.state.top ? this.program : this.scratch;
  }

  private extendProgram(size: number): number {
    const { state } = this;
    const address = roundUp(state.top, alignmentOf(size)) | 0;
    if (address + size > Math.min(PROGRAM_START + MOST_PROGRAM_BYTES, state.scratchFloor))
      throw outOfMemory();
    this.arena.reserve(address + size);
    state.top = (address + size) | 0;
    return address;
  }

  private extendScratch(size: number): number {
    const { state } = this;
    const low = roundUp(state.scratchTop, alignmentOf(size)) | 0;
    if (low + size <= PROGRAM_START) {
      this.arena.reserve(low + size);
      state.scratchTop = (low + size) | 0;
      return low;
    }
    const high = (state.scratchFloor - size) & -alignmentOf(size);
    if (high < state.top) throw outOfMemory();
    this.arena.reserve(HEAP_END);
    return (state.scratchFloor = high);
  }
}

function alignmentOf(size: number): number {
  return size > MEDIUM_LIMIT ? LARGE_ALIGN : size % MEDIUM_ALIGN === 0 ? MEDIUM_ALIGN : 16;
}

function outOfMemory(): FaultSignal {
  return new FaultSignal(
    'limit',
    `the program needs more than Warpwalk's ${MOST_PROGRAM_BYTES >>> 20} MB of memory`,
  );
}

/** Hands out blocks of the arena. */
export class Heap {
  constructor(
    private readonly arena: Arena,
    private readonly free: () => FreeBlocks,
    private readonly extend: (size: number) => number,
  ) {}

  /** `size` comes from `blockSize`. The contents are stale. */
  take(size: number): number {
    return this.reuse(size) || this.extend(size);
  }

  /** The same, but zero and never written. */
  takeCleared(size: number): number {
    const address = this.reuse(size);
    if (address === 0) return this.extend(size);
    this.arena.clear(address, size);
    return address;
  }

  give(address: number, size: number): void {
    if (size > MEDIUM_LIMIT) return this.addGap(address, size);
    const list = listIndex(size);
    this.arena.i32[address >>> 2] = this.free().freeLists[list];
    this.arena.dirty[address >>> PAGE_SHIFT] = 1;
    this.free().freeLists[list] = address;
  }

  private reuse(size: number): number {
    if (size > MEDIUM_LIMIT) return this.takeFromGap(size);
    const list = listIndex(size);
    const address = this.free().freeLists[list];
    if (address !== 0) this.free().freeLists[list] = this.arena.i32[address >>> 2];
    return address;
  }

  private takeFromGap(size: number): number {
    const { gaps } = this.free();
    const index = gaps.findIndex((gap) => gap.bytes >= size);
    if (index < 0) return 0;
    const { start, bytes } = gaps[index];
    if (bytes === size) gaps.splice(index, 1);
    else gaps[index] = { start: start + size, bytes: bytes - size };
    return start;
  }

  private addGap(start: number, bytes: number): void {
    const { gaps } = this.free();
    const index = gaps.findLastIndex((gap) => gap.start < start) + 1;
    gaps.splice(index, 0, { start, bytes });
    for (const left of [index, index - 1]) {
      const [gap, next] = [gaps[left], gaps[left + 1]];
      if (!gap || !next || gap.start + gap.bytes !== next.start) continue;
      gap.bytes += next.bytes;
      gaps.splice(left + 1, 1);
    }
  }
}
