// Allocating, freeing and asking about memory.
import { roundUp } from '../../ir/round-up';
import type { Allocation, Space } from '../../machine/memory/allocations';
import { isNull, NULL_POINTER, offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { Native, NativeCall, NativeResult, NativeTable } from '../../machine/native';
import { allocationNs, freeingNs } from '../costs';
import type { System } from '../system';
import { allocate, deallocator, freeBytes, PITCH_ALIGNMENT } from './allocations';
import type { ApiCall, ApiTable, DeviceCall } from './api';
import { ApiError, invalidValue } from './failures';
import { readSizes } from './structs';
import { waitForDevice } from './submit';

const MAPPED_FLAG = 2;
const MemoryType = { Unregistered: 0, Host: 1, Device: 2, Managed: 3 } as const;
const NO_DEVICE = -2;

function pitchFor(widthBytes: number): number {
  return roundUp(widthBytes, PITCH_ALIGNMENT);
}

export function allocatePinned(call: ApiCall, flags: number): void {
  if (flags > 7) throw invalidValue('the flags are not known');
  call.context.pinnedFlags.set(allocate(call, 'cudaMallocHost', call.native.size(1)).id, flags);
}

export function allocateManaged(call: ApiCall): void {
  const flags = call.native.uint(2);
  if (flags !== 1 && flags !== 2)
    throw invalidValue('the flags must be cudaMemAttachGlobal or cudaMemAttachHost');
  allocate(call, 'cudaMallocManaged', call.native.size(1));
}

export function giveMemoryInfo(call: ApiCall): void {
  call.give(0, 'u64', BigInt(freeBytes(call.system)));
  call.give(1, 'u64', BigInt(call.system.profile.limits.globalBytes));
}

export function liveAllocation({ system }: DeviceCall, pointer: Pointer): Allocation | undefined {
  const { memory } = system.machine;
  return memory.holds(pointer, 1) ? memory.describe(pointer.id) : undefined;
}

function pinnedAllocation(call: ApiCall, pointer: Pointer): Allocation {
  const allocation = liveAllocation(call, pointer);
  if (allocation?.space !== 'pinned' && allocation?.space !== 'managed') {
    throw invalidValue('the pointer is not to pinned host memory');
  }
  return allocation;
}

/** In a kernel, `cudaMalloc` and `cudaFree` are the device heap's `malloc` and `free`. */
function callDeviceHeap(
  { system, native }: DeviceCall,
  name: 'malloc' | 'free',
  argument: number,
): NativeResult {
  const heapNative: Native = system.libc.natives[name];
  const shifted: NativeCall = Object.create(native, { size: { value: () => native.size(argument) } });
  return (typeof heapNative === 'function' && heapNative(shifted)) || undefined;
}

function memoryType(allocation: Allocation | undefined): number {
  if (allocation?.space === 'pinned') return MemoryType.Host;
  if (allocation?.space === 'managed') return MemoryType.Managed;
  return allocation?.space === 'global' || allocation?.space === 'constant'
    ? MemoryType.Device
    : MemoryType.Unregistered;
}

export const memoryApi: ApiTable = {
  cudaMalloc: {
    costNs: 0,
    begin: (call) => allocate(call, 'cudaMalloc', call.native.size(1)),
    device(call) {
      const result = callDeviceHeap(call, 'malloc', 1);
      const pointer = typeof result === 'object' ? result : NULL_POINTER;
      call.give(0, 'pointer', pointer);
      if (isNull(pointer)) throw new ApiError('MemoryAllocation', 'the device heap is full');
    },
  },
  cudaMallocManaged: { costNs: 0, begin: allocateManaged },
  cudaMallocHost: { costNs: 0, begin: (call) => allocatePinned(call, 0) },
  cudaHostAlloc: { costNs: 0, begin: (call) => allocatePinned(call, call.native.uint(2)) },

  cudaMallocPitch: {
    begin(call) {
      const pitch = pitchFor(call.native.size(2));
      allocate(call, 'cudaMalloc', pitch * call.native.size(3));
      call.give(1, 'u64', BigInt(pitch));
    },
  },

  cudaMalloc3D: {
    begin(call) {
      const [width, height, depth] = readSizes(call.native, call.native.pointer(1));
      allocate(call, 'cudaMalloc', pitchFor(width) * height * depth);
      [pitchFor(width), width, height].forEach((value, field) => {
        call.native.store('u64', offsetPointer(call.native.pointer(0), 8 + 8 * field), BigInt(value));
      });
    },
  },

  cudaFree: {
    ...deallocator(['cudaMalloc', 'cudaMallocManaged']),
    device: (call) => callDeviceHeap(call, 'free', 0),
  },
  cudaFreeHost: deallocator(['cudaMallocHost']),

  cudaHostRegister: {
    begin(call) {
      const [pointer, bytes] = [call.required(0), call.native.size(1)];
      const { memory } = call.system.machine;
      const allocation = liveAllocation(call, pointer);
      if (allocation?.space === 'pinned' && allocation.origin !== 'cudaMallocHost') {
        // The whole allocation is pinned at once, so another part of it is already done.
        if (!call.context.registered.has(pointer.address))
          return void call.context.registered.set(pointer.address, pointer.id);
        throw new ApiError('HostMemoryAlreadyRegistered', 'the memory is pinned already');
      }
      if (allocation?.space !== 'host' || bytes === 0 || !memory.holds(pointer, bytes)) {
        throw invalidValue('the range is not inside one piece of ordinary host memory');
      }
      call.charge(allocationNs(bytes, true));
      memory.setSpace(pointer.id, 'pinned');
      call.context.registered.set(pointer.address, pointer.id);
    },
  },

  cudaHostUnregister: {
    begin(call) {
      const pointer = call.required(0);
      if (call.context.registered.get(pointer.address) !== pointer.id) {
        throw new ApiError('HostMemoryNotRegistered', 'the pointer was not given to cudaHostRegister');
      }
      call.charge(freeingNs(liveAllocation(call, pointer)?.size ?? 0, true));
      waitForDevice(call);
    },
    finish(call) {
      const pointer = call.native.pointer(0);
      const { registered } = call.context;
      registered.delete(pointer.address);
      const stillPinned = [...registered.values()].includes(pointer.id);
      if (!stillPinned && liveAllocation(call, pointer))
        call.system.machine.memory.setSpace(pointer.id, 'host');
      return undefined;
    },
  },

  cudaHostGetDevicePointer: {
    begin(call) {
      pinnedAllocation(call, call.native.pointer(1));
      call.give(0, 'pointer', call.native.pointer(1));
    },
  },

  cudaHostGetFlags: {
    begin(call) {
      const { id } = pinnedAllocation(call, call.native.pointer(1));
      call.give(0, 'u32', (call.context.pinnedFlags.get(id) ?? 0) | MAPPED_FLAG);
    },
  },

  cudaMemGetInfo: { begin: giveMemoryInfo },

  cudaPointerGetAttributes: {
    begin(call) {
      const { native } = call;
      const [attributes, pointer] = [call.required(0), native.pointer(1)];
      const type = memoryType(liveAllocation(call, pointer));
      const known = type !== MemoryType.Unregistered;
      native.fill(attributes, 0, 88);
      native.store('i32', attributes, type);
      native.store('i32', offsetPointer(attributes, 4), known ? 0 : NO_DEVICE);
      if (known) native.store('pointer', offsetPointer(attributes, 8), pointer);
      if (type !== MemoryType.Device) native.store('pointer', offsetPointer(attributes, 16), pointer);
    },
  },
};

/** A kernel's questions about where a pointer points. */
export function spaceNatives(system: System): NativeTable {
  const isIn =
    (...spaces: Space[]) =>
    (call: NativeCall) => {
      const allocation = system.machine.memory.describe(call.pointer(0).id);
      return allocation !== undefined && spaces.includes(allocation.space);
    };
  return {
    __isGlobal: isIn('global', 'managed', 'pinned'),
    __isShared: isIn('shared'),
    __isConstant: isIn('constant'),
    __isLocal: isIn('local'),
  };
}
