// The runtime's own bookkeeping for device, pinned and managed memory.
import { roundUp } from '../../ir/round-up';
import type { Allocation, Origin, Space } from '../../machine/memory/allocations';
import { isNull, NULL_POINTER, type Pointer } from '../../machine/memory/pointer';
import { allocationNs, COSTS, freeingNs, MEGABYTE } from '../costs';
import type { System } from '../system';
import type { Api, ApiCall, DeviceCall } from './api';
import { ApiError } from './failures';
import { refuseDuringCapture, waitForDevice } from './submit';

export type CudaOrigin = Extract<Origin, `cuda${string}`>;

const SPACE_OF: Record<CudaOrigin, Space> = {
  cudaMalloc: 'global',
  cudaMallocArray: 'global',
  cudaMallocHost: 'pinned',
  cudaMallocManaged: 'managed',
};

/** The modelled host's memory, which bounds what can be pinned or managed. */
const HOST_BYTES = 128 * 1024 * MEGABYTE;
export const PITCH_ALIGNMENT = 512;

function deviceBytes(space: Space, size: number): number {
  return space === 'global' ? roundUp(size, size > MEGABYTE ? 2 * MEGABYTE : PITCH_ALIGNMENT) : 0;
}

export function isOnDeviceHeap({ space, origin }: Allocation): boolean {
  return space === 'global' && (origin === 'malloc' || origin === 'new' || origin === 'new[]');
}

/** The driver takes memory from the device in 2 MB slabs. */
export function freeBytes({ profile, state }: System): number {
  return (
    profile.limits.freeBytes - Math.ceil(state.cuda.context.allocatedBytes / (2 * MEGABYTE)) * 2 * MEGABYTE
  );
}

/** Stores the new pointer through argument 0, or null if it fails. */
export function allocate(call: ApiCall, origin: CudaOrigin, size: number): Pointer {
  call.give(0, 'pointer', NULL_POINTER);
  refuseDuringCapture(call, false);
  return reserve(call, origin, size);
}

/** The same, for the calls that a capture allows. */
export function reserve(call: ApiCall, origin: CudaOrigin, size: number): Pointer {
  const { system, context } = call;
  const space = SPACE_OF[origin];
  call.give(0, 'pointer', NULL_POINTER);
  if (size === 0) return NULL_POINTER;
  if (size > (space === 'global' ? freeBytes(system) : HOST_BYTES)) {
    const where = space === 'global' ? 'the GPU' : 'the host';
    throw new ApiError('MemoryAllocation', `${where} does not have ${size.toLocaleString('en')} bytes free`);
  }
  const pointer = call.native.allocate({ space, origin, size });
  if (!context.hasAllocated) call.setUp('first allocation', COSTS.firstAllocation);
  call.charge(allocationNs(size, space === 'pinned'));
  context.hasAllocated = true;
  context.allocatedBytes += deviceBytes(space, size);
  call.give(0, 'pointer', pointer);
  system.observer?.({
    kind: 'allocate',
    step: system.machine.state.step,
    allocation: pointer.id,
    bytes: size,
  });
  return pointer;
}

/** `free` notes the student's line, where there is one. */
export function releaseAllocation(system: System, id: number, free?: (allocation: Allocation) => void): void {
  const { machine, state } = system;
  const { context } = state.cuda;
  const allocation = machine.memory.describe(id);
  if (!allocation?.live) return;
  if (allocation.origin.startsWith('cuda'))
    context.allocatedBytes -= deviceBytes(allocation.space, allocation.size);
  for (const table of [context.freeing, context.arrays, context.managed, context.pinnedFlags])
    table.delete(id);
  if (free) free(allocation);
  else machine.memory.free(id);
  system.observer?.({ kind: 'free', step: machine.state.step, allocation: id, bytes: allocation.size });
}

/** The allocation that a pointer given to a deallocator starts. Anything else is a finding and an error. */
export function checkFreeable(
  call: DeviceCall,
  name: string,
  pointer: Pointer,
  origins: readonly Origin[],
): Allocation {
  const allocation = call.system.machine.memory.describe(pointer.id);
  const refuse = (problem: 'twice' | 'wrong-deallocator' | 'interior' | 'not-allocated'): ApiError => {
    call.native.report('invalid-free', { type: 'free', call: name, problem, allocation });
    return new ApiError('InvalidValue', 'the pointer is not one that it can free', true);
  };
  if (!allocation || ['static', 'stack', 'runtime'].includes(allocation.origin))
    throw refuse('not-allocated');
  if (!allocation.live || call.context.freeing.has(pointer.id)) throw refuse('twice');
  if (!origins.includes(allocation.origin)) throw refuse('wrong-deallocator');
  if (pointer.address !== allocation.base) throw refuse('interior');
  return allocation;
}

/** A call that waits for the GPU, and then frees argument 0. */
export function deallocator(origins: readonly Origin[]): Api {
  return {
    costNs: 0,
    begin(call) {
      const pointer = call.native.pointer(0);
      if (isNull(pointer)) return;
      const { size, space } = checkFreeable(call, call.name, pointer, origins);
      call.charge(freeingNs(size, space === 'pinned'));
      waitForDevice(call);
    },
    finish({ system, native }) {
      releaseAllocation(system, native.pointer(0).id, (allocation) => native.free(allocation));
      return undefined;
    },
  };
}
