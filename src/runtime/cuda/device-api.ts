// Choosing, describing, configuring, waiting for and resetting the GPU.
import { roundUp } from '../../ir/round-up';
import { isNull, offsetPointer } from '../../machine/memory/pointer';
import { COSTS } from '../costs';
import type { System } from '../system';
import { type ApiTable, type DeviceCall, onBothSides } from './api';
import { ApiError, invalidValue } from './failures';
import { recordMark } from './nvtx';
import { attributeValue, propertyBytes } from './properties';
import { latestWork } from './queue';
import { createContextState, Limit } from './state';
import { PRIORITY_RANGE } from './stream-api';
import { waitForDevice } from './submit';

export const CUDA_VERSION = 13000;
const DeviceFlag = { Schedule: 7, MapHost: 8, All: 0xff } as const;
const FOUR_BYTE_BANKS = 1;
const MOST_STACK_BYTES = 512 * 1024;
const STACK_ALIGNMENT = 16;
/** From here on a kernel cannot wait for its children. */
const NO_SYNC_DEPTH_CAPABILITY = 90;

export function checkDevice(device: number): void {
  if (device !== 0)
    throw new ApiError('InvalidDevice', `there is no device ${device}: the only GPU is device 0`);
}

export function giveAttribute(call: DeviceCall): void {
  const { native, system } = call;
  checkDevice(native.int(2));
  const value = attributeValue(system.profile, native.int(1));
  if (value === undefined) throw invalidValue('the attribute is not known');
  call.give(0, 'i32', value);
}

export function setDeviceFlags({ cuda }: DeviceCall, flags: number): void {
  const schedule = flags & DeviceFlag.Schedule;
  if (flags > DeviceFlag.All || (schedule & (schedule - 1)) !== 0)
    throw invalidValue('the flags are not valid together');
  cuda.deviceFlags = flags;
}

function restoreDeviceVariables({ machine: { memory, program } }: System): void {
  program.module.globals.forEach(({ space, size, bytes, pointers = [] }, index) => {
    if (space !== 'global' && space !== 'constant' && space !== 'managed') return;
    const at = program.globals[index];
    memory.fill(at, 0, size);
    if (bytes) memory.write(at, bytes);
    for (const { offset, target } of pointers) {
      const { id, address } = program.pointerTo(target);
      memory.write(offsetPointer(at, offset), new Uint8Array(Int32Array.of(address, id).buffer));
    }
  });
}

/** Frees all that the program holds on the GPU. The queue must be empty. */
export function destroyContext({ system, native, cuda }: DeviceCall): void {
  const { memory } = system.machine;
  for (const allocation of memory.liveAllocations()) {
    const { id, origin, space } = allocation;
    if (origin === 'runtime' || (origin === 'static' && space !== 'pinned')) continue;
    if (origin.startsWith('cuda') || space === 'global') native.free(allocation);
    else if (space === 'pinned') memory.setSpace(id, 'host');
  }
  restoreDeviceVariables(system);
  system.state.libc.deviceHeapBytes = 0;
  cuda.deviceLost ||= cuda.context.sticky !== null;
  cuda.context = createContextState();
  cuda.contextCreated = false;
  cuda.deviceFlags = 0;
}

function limitIndex({ system, native, context }: DeviceCall, argument: number): number {
  const limit = native.int(argument);
  if (limit < 0 || limit >= context.limits.length) throw invalidValue('the limit is not known');
  if (limit === Limit.SyncDepth && system.profile.capability >= NO_SYNC_DEPTH_CAPABILITY)
    throw new ApiError('UnsupportedLimit', 'on this GPU a kernel cannot wait for its children');
  return limit;
}

export const deviceApi: ApiTable = {
  cudaDeviceSynchronize: { costNs: COSTS.synchronize, begin: waitForDevice },

  cudaDeviceReset: {
    needs: 'driver',
    begin: (call) => call.waitFor(latestWork(call.cuda)),
    finish(call) {
      destroyContext(call);
      return undefined;
    },
  },

  cudaGetDeviceCount: onBothSides('driver', (call) => call.give(0, 'i32', 1)),
  cudaGetDevice: onBothSides('driver', (call) => call.give(0, 'i32', 0)),
  cudaSetDevice: { ignoresFault: true, begin: ({ native }) => checkDevice(native.int(0)) },
  cudaChooseDevice: { needs: 'driver', begin: (call) => call.give(0, 'i32', 0) },
  cudaDeviceGetAttribute: onBothSides('driver', giveAttribute),
  cudaDriverGetVersion: { needs: 'nothing', begin: (call) => call.give(0, 'i32', CUDA_VERSION) },
  cudaRuntimeGetVersion: onBothSides('nothing', (call) => call.give(0, 'i32', CUDA_VERSION)),

  cudaGetDeviceProperties: {
    needs: 'driver',
    begin(call) {
      checkDevice(call.native.int(1));
      call.native.write(call.required(0), propertyBytes(call.system.profile));
    },
  },

  cudaSetDeviceFlags: { needs: 'driver', begin: (call) => setDeviceFlags(call, call.native.uint(0)) },
  cudaGetDeviceFlags: {
    needs: 'driver',
    begin: (call) => call.give(0, 'u32', call.cuda.deviceFlags | DeviceFlag.MapHost),
  },

  cudaDeviceSetLimit: {
    begin(call) {
      const limit = limitIndex(call, 0);
      if (call.context.fixedLimits.has(limit)) throw invalidValue('it must be set before any kernel uses it');
      if (limit === Limit.Stack && call.native.size(1) > MOST_STACK_BYTES)
        throw invalidValue('a thread can have at most 512 KB of stack');
      call.context.limits[limit] = roundUp(call.native.size(1), limit === Limit.Stack ? STACK_ALIGNMENT : 1);
    },
  },
  cudaDeviceGetLimit: onBothSides('context', (call) =>
    call.give(0, 'u64', BigInt(call.context.limits[limitIndex(call, 1)])),
  ),

  cudaDeviceSetCacheConfig: {
    begin({ context, native }) {
      context.cachePreference = native.int(0);
    },
  },
  cudaDeviceGetCacheConfig: { begin: (call) => call.give(0, 'i32', call.context.cachePreference) },
  cudaDeviceSetSharedMemConfig: {},
  cudaDeviceGetSharedMemConfig: { begin: (call) => call.give(0, 'i32', FOUR_BYTE_BANKS) },

  cudaDeviceGetStreamPriorityRange: {
    begin({ native }) {
      [PRIORITY_RANGE.least, PRIORITY_RANGE.greatest].forEach((priority, index) => {
        if (!isNull(native.pointer(index))) native.store('i32', native.pointer(index), priority);
      });
    },
  },

  cudaDeviceCanAccessPeer: {
    needs: 'driver',
    begin(call) {
      checkDevice(call.native.int(1));
      checkDevice(call.native.int(2));
      call.give(0, 'i32', 0);
    },
  },
  cudaDeviceEnablePeerAccess: {
    begin({ native }) {
      checkDevice(native.int(0));
      throw new ApiError('PeerAccessUnsupported', 'a GPU is not its own peer');
    },
  },
  cudaDeviceDisablePeerAccess: {
    begin({ native }) {
      checkDevice(native.int(0));
      throw new ApiError('PeerAccessNotEnabled', 'there is no other GPU');
    },
  },

  cudaProfilerStart: { begin: ({ system, native }) => recordMark(system, native, 'profiler start') },
  cudaProfilerStop: { begin: ({ system, native }) => recordMark(system, native, 'profiler stop') },
};
