import { FaultSignal } from '../../machine/fault';
import type { Evidence } from '../../machine/finding';
import type { Allocation } from '../../machine/memory/allocations';
import { isNull, NULL_POINTER, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeResult, NativeTable } from '../../machine/native';
import type { Libc } from '.';
import { writeString } from './byte-string';
import { Errno, fail } from './errno';

type HeapOrigin = 'malloc' | 'new' | 'new[]';
type FreeProblem = Extract<Evidence, { type: 'free' }>['problem'];

const DEALLOCATORS: Readonly<Record<HeapOrigin, string>> = {
  malloc: 'free',
  new: 'delete',
  'new[]': 'delete[]',
};
/** Linux refuses a request past the machine's memory. Smaller ones that we cannot hold are our own `limit`. */
const HOST_MEMORY_BYTES = 128 * 1024 * 1024 * 1024;
const HEAP_CALL_NANOSECONDS = 20;

/** Null where the real call would fail. */
export function allocate(
  libc: Libc,
  call: NativeCall,
  origin: HeapOrigin,
  size: number,
  align?: number,
): Pointer {
  if (call.side === 'device') {
    if (libc.state.deviceHeapBytes + size > libc.host.deviceHeapLimit) return NULL_POINTER;
    libc.state.deviceHeapBytes += size;
    return call.allocate({ space: 'global', origin, size, align });
  }
  if (size > HOST_MEMORY_BYTES) return fail(libc, Errno.NoMemory, NULL_POINTER);
  libc.host.charge(call, HEAP_CALL_NANOSECONDS);
  return call.allocate({ space: 'host', origin, size, align });
}

export function duplicate(libc: Libc, call: NativeCall, text: string): Pointer {
  const copy = allocate(libc, call, 'malloc', text.length + 1);
  writeString(call, copy, text);
  return copy;
}

/** Always moves, so that a stale pointer is caught every time and not only when the block happened to move. */
export function reallocate(libc: Libc, call: NativeCall, pointer: Pointer, size: number): Pointer {
  const old = checkFree(libc, call, pointer, 'malloc', 'realloc');
  if (!old) throw new FaultSignal('trap', '`realloc` was given a pointer that it cannot free');
  const moved = size === 0 ? NULL_POINTER : allocate(libc, call, 'malloc', size);
  if (!isNull(moved)) call.copy(moved, pointer, Math.min(size, old.size));
  if (!isNull(moved) || size === 0) call.free(old);
  return moved;
}

function isOnHeap({ origin, space }: Allocation, call: NativeCall): boolean {
  return origin in DEALLOCATORS && (space === 'global') === (call.side === 'device');
}

function findProblem(
  call: NativeCall,
  pointer: Pointer,
  allocation: Allocation | undefined,
): FreeProblem | undefined {
  if (!allocation || ['static', 'stack', 'runtime'].includes(allocation.origin)) return 'not-allocated';
  if (!allocation.live) return 'twice';
  if (!isOnHeap(allocation, call)) return 'wrong-deallocator';
  return pointer.address === allocation.base ? undefined : 'interior';
}

/** Reports a bad call. Gives the allocation if a real heap would free it all the same. */
function checkFree(
  libc: Libc,
  call: NativeCall,
  pointer: Pointer,
  expected: HeapOrigin,
  name: string,
): Allocation | undefined {
  const allocation = libc.memory.describe(pointer.id);
  const fatal = findProblem(call, pointer, allocation);
  const mismatched = allocation && allocation.origin !== expected;
  // `delete` on an array of objects misses its start by the hidden count, but the cause is the missing `[]`.
  const problem = mismatched && (!fatal || fatal === 'interior') ? 'wrong-deallocator' : fatal;
  if (problem) call.report('invalid-free', { type: 'free', call: name, problem, allocation });
  return fatal ? undefined : allocation;
}

export function heapNatives(libc: Libc): NativeTable {
  const release =
    (origin: HeapOrigin) =>
    (call: NativeCall): NativeResult => {
      const pointer = call.pointer(0);
      if (isNull(pointer)) return undefined;
      const name = DEALLOCATORS[origin];
      const allocation = checkFree(libc, call, pointer, origin, name);
      if (allocation) call.free(allocation);
      if (call.side === 'device') libc.state.deviceHeapBytes -= allocation?.size ?? 0;
      else if (!allocation)
        return libc.host.abort(call, `\`${name}\` was given a pointer that it cannot free`);
      return undefined;
    };

  const nothrow = (origin: HeapOrigin) => (call: NativeCall) => allocate(libc, call, origin, call.size(0));
  const throwing = (call: NativeCall, origin: HeapOrigin, align?: number) => {
    const pointer = allocate(libc, call, origin, call.size(0), align);
    if (!isNull(pointer) || call.side === 'device') return pointer;
    throw new FaultSignal('limit', `\`${origin}\` asked for ${BigInt.asUintN(64, call.long(0))} bytes`);
  };

  const isAlignment = (bytes: number) => bytes > 0 && bytes <= 1 << 30 && (bytes & (bytes - 1)) === 0;
  const aligned = (call: NativeCall, align: number, size: number) =>
    allocate(libc, call, 'malloc', size, Math.max(align, 16));

  return {
    malloc: nothrow('malloc'),
    calloc(call) {
      const size = call.size(0) * call.size(1);
      const pointer = allocate(libc, call, 'malloc', size);
      // It is zero already, and a large one need not be touched yet.
      if (!isNull(pointer) && size > 0) libc.host.machine.memory.markWritten(pointer.address, size);
      return pointer;
    },
    realloc(call) {
      const [pointer, size] = [call.pointer(0), call.size(1)];
      return isNull(pointer) ? allocate(libc, call, 'malloc', size) : reallocate(libc, call, pointer, size);
    },
    aligned_alloc: (call) =>
      isAlignment(call.size(0))
        ? aligned(call, call.size(0), call.size(1))
        : fail(libc, Errno.Invalid, NULL_POINTER),
    posix_memalign(call) {
      if (!isAlignment(call.size(1)) || call.size(1) < 8) return Errno.Invalid;
      const pointer = aligned(call, call.size(1), call.size(2));
      if (isNull(pointer)) return Errno.NoMemory;
      call.store('pointer', call.pointer(0), pointer);
      return 0;
    },
    free: release('malloc'),
    __ww_new: (call) => throwing(call, 'new'),
    __ww_new_array: (call) => throwing(call, 'new[]'),
    __ww_new_aligned: (call) => throwing(call, 'new', call.size(1)),
    __ww_new_array_aligned: (call) => throwing(call, 'new[]', call.size(1)),
    __ww_new_nothrow: nothrow('new'),
    __ww_new_array_nothrow: nothrow('new[]'),
    __ww_delete: release('new'),
    __ww_delete_array: release('new[]'),
  };
}
