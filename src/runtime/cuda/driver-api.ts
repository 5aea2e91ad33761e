// The driver API. Contexts are handles onto the one real context, which lives while any of them does.
import { isNull, NULL_POINTER } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import { COSTS } from '../costs';
import type { System } from '../system';
import { allocate, deallocator } from './allocations';
import {
  type Api,
  type ApiCall,
  type ApiTable,
  contextStack,
  createContext,
  PRIMARY_CONTEXT,
  startDriver,
} from './api';
import { CopyKind, linearCopy, patternOf, queueCopy, queueMemset } from './copy';
import {
  checkDevice,
  CUDA_VERSION,
  destroyContext,
  deviceApi,
  giveAttribute,
  setDeviceFlags,
} from './device-api';
import { DRIVER_ERRORS } from './driver-codes';
import { ERRORS } from './error-codes';
import { ApiError, errorCode, errorWithCode, invalidValue } from './failures';
import { launchApi } from './launch-api';
import { allocateManaged, allocatePinned, giveMemoryInfo, liveAllocation, memoryApi } from './memory-api';
import { poolApi } from './pool-api';
import { latestWork } from './queue';
import { streamApi } from './stream-api';
import { waitForDevice } from './submit';
import { linear } from './transfers';

function retain(call: ApiCall, handle: number): void {
  createContext(call);
  call.cuda.driver.contexts.set(handle, (call.cuda.driver.contexts.get(handle) ?? 0) + 1);
}

function checkContext({ cuda }: ApiCall, handle: number): number {
  if (!cuda.driver.contexts.has(handle))
    throw new ApiError('DeviceUninitialized', 'the context does not exist');
  return handle;
}

function releaser(handleOf: (call: ApiCall) => number): Api {
  return {
    needs: 'driver',
    begin(call) {
      const { contexts } = call.cuda.driver;
      const handle = checkContext(call, handleOf(call));
      const references = (contexts.get(handle) ?? 1) - 1;
      if (references > 0) return void contexts.set(handle, references);
      contexts.delete(handle);
      if (handle !== PRIMARY_CONTEXT && contextStack(call).at(-1) === handle) contextStack(call).pop();
      call.waitFor(latestWork(call.cuda));
    },
    finish(call) {
      if (call.cuda.driver.contexts.size === 0) destroyContext(call);
      return undefined;
    },
  };
}

function copier(kind: number, asynchronous = false): Api {
  return {
    costNs: 0,
    begin(call) {
      const { native } = call;
      const request = linearCopy(native.pointer(0), native.pointer(1), native.size(2), kind);
      queueCopy(call, request, asynchronous ? native.size(3) : undefined);
    },
  };
}

function setter(elementBytes: number, asynchronous = false): Api {
  return {
    costNs: 0,
    begin(call) {
      const { native } = call;
      const [bytes, pattern] = [native.size(2) * elementBytes, patternOf(native.int(1), elementBytes)];
      const stream = asynchronous ? native.size(3) : undefined;
      queueMemset(call, linear(native.pointer(0), bytes), [bytes, 1, 1], pattern, stream);
    },
  };
}

/** A call about the device that is its argument `index`. */
function aboutDevice(index: number, action: (call: ApiCall) => void): Api {
  return {
    needs: 'driver',
    begin(call) {
      checkDevice(call.native.int(index));
      action(call);
    },
  };
}

export const driverApi: ApiTable = {
  cuInit: {
    needs: 'nothing',
    begin(call) {
      if (call.native.uint(0) !== 0) throw invalidValue('the flags must be 0');
      startDriver(call);
    },
  },
  cuDriverGetVersion: { needs: 'nothing', begin: (call) => call.give(0, 'i32', CUDA_VERSION) },

  cuDeviceGetCount: { needs: 'driver', begin: (call) => call.give(0, 'i32', 1) },
  cuDeviceGet: aboutDevice(1, (call) => call.give(0, 'i32', 0)),
  cuDeviceGetAttribute: { needs: 'driver', begin: giveAttribute },
  cuDeviceTotalMem: aboutDevice(1, (call) =>
    call.give(0, 'u64', BigInt(call.system.profile.limits.globalBytes)),
  ),
  cuDeviceGetName: aboutDevice(2, (call) => {
    if (call.native.int(1) <= 0) throw invalidValue('the buffer has no room');
    const name = call.system.profile.name.slice(0, call.native.int(1) - 1);
    call.native.write(call.required(0), new TextEncoder().encode(`${name}\0`));
  }),
  cuDeviceComputeCapability: aboutDevice(2, (call) => {
    call.give(0, 'i32', Math.floor(call.system.profile.capability / 10));
    call.give(1, 'i32', call.system.profile.capability % 10);
  }),

  cuDevicePrimaryCtxRetain: aboutDevice(1, (call) => {
    call.give(0, 'u64', BigInt(PRIMARY_CONTEXT));
    retain(call, PRIMARY_CONTEXT);
  }),
  cuDevicePrimaryCtxRelease: releaser(() => PRIMARY_CONTEXT),
  cuDevicePrimaryCtxGetState: aboutDevice(0, (call) => {
    call.give(1, 'u32', call.cuda.deviceFlags);
    call.give(2, 'i32', Number(call.cuda.driver.contexts.has(PRIMARY_CONTEXT)));
  }),
  cuCtxCreate: aboutDevice(3, (call) => {
    setDeviceFlags(call, call.native.uint(2));
    const handle = call.giveHandle(0);
    retain(call, handle);
    contextStack(call).push(handle);
  }),
  cuCtxDestroy: releaser(({ native }) => native.size(0)),

  cuCtxSetCurrent: {
    needs: 'driver',
    begin(call) {
      const handle = call.native.size(0);
      contextStack(call).splice(-1, 1, ...(handle === 0 ? [] : [checkContext(call, handle)]));
    },
  },
  cuCtxGetCurrent: {
    needs: 'driver',
    begin: (call) => call.give(0, 'u64', BigInt(contextStack(call).at(-1) ?? 0)),
  },
  cuCtxPushCurrent: {
    needs: 'driver',
    begin: (call) => contextStack(call).push(checkContext(call, call.native.size(0))),
  },
  cuCtxPopCurrent: {
    begin(call) {
      const handle = contextStack(call).pop() ?? 0;
      if (!isNull(call.native.pointer(0))) call.give(0, 'u64', BigInt(handle));
    },
  },
  cuCtxGetDevice: { begin: (call) => call.give(0, 'i32', 0) },
  cuCtxSynchronize: { costNs: COSTS.synchronize, begin: waitForDevice },

  cuMemAlloc: {
    begin(call) {
      if (call.native.size(1) === 0) throw invalidValue('the size is 0');
      allocate(call, 'cudaMalloc', call.native.size(1));
    },
  },
  cuMemAllocManaged: { begin: allocateManaged },
  cuMemAllocHost: { begin: (call) => allocatePinned(call, 0) },
  cuMemFree: deallocator(['cudaMalloc', 'cudaMallocManaged']),
  cuMemFreeHost: deallocator(['cudaMallocHost']),
  cuMemGetInfo: { begin: giveMemoryInfo },
  cuMemcpyHtoD: copier(CopyKind.HostToDevice),
  cuMemcpyDtoH: copier(CopyKind.DeviceToHost),
  cuMemcpyDtoD: copier(CopyKind.DeviceToDevice),
  cuMemcpyHtoDAsync: copier(CopyKind.HostToDevice, true),
  cuMemcpyDtoHAsync: copier(CopyKind.DeviceToHost, true),
  cuMemsetD8: setter(1),
  cuMemsetD32: setter(4),

  cuMemsetD16: setter(2),
  cuMemsetD8Async: setter(1, true),
  cuMemsetD16Async: setter(2, true),
  cuMemsetD32Async: setter(4, true),
  cuMemcpy: copier(CopyKind.Default),
  cuMemcpyAsync: copier(CopyKind.Default, true),
  cuMemcpyDtoDAsync: copier(CopyKind.DeviceToDevice, true),
  cuMemAllocPitch: memoryApi.cudaMallocPitch,
  cuMemAllocAsync: poolApi.cudaMallocAsync,
  cuMemFreeAsync: poolApi.cudaFreeAsync,
  cuMemHostAlloc: memoryApi.cudaHostAlloc,
  cuMemHostRegister: memoryApi.cudaHostRegister,
  cuMemHostUnregister: memoryApi.cudaHostUnregister,
  cuMemHostGetDevicePointer: memoryApi.cudaHostGetDevicePointer,
  cuMemGetAddressRange: {
    begin(call) {
      const { native } = call;
      const allocation = liveAllocation(call, native.pointer(2));
      if (!allocation || allocation.space === 'host')
        throw new ApiError('SymbolNotFound', 'the pointer is not in memory that the driver allocated');
      if (!isNull(native.pointer(0)))
        call.give(0, 'pointer', { id: allocation.id, address: allocation.base });
      if (!isNull(native.pointer(1))) call.give(1, 'u64', BigInt(allocation.size));
    },
  },

  cuFuncSetAttribute: launchApi.cudaFuncSetAttribute,
  cuOccupancyMaxActiveBlocksPerMultiprocessor: launchApi.cudaOccupancyMaxActiveBlocksPerMultiprocessor,
  cuCtxGetLimit: deviceApi.cudaDeviceGetLimit,
  cuCtxSetLimit: deviceApi.cudaDeviceSetLimit,
  cuCtxGetStreamPriorityRange: deviceApi.cudaDeviceGetStreamPriorityRange,

  cuStreamCreate: streamApi.cudaStreamCreateWithFlags,
  cuStreamCreateWithPriority: streamApi.cudaStreamCreateWithPriority,
  cuStreamSynchronize: streamApi.cudaStreamSynchronize,
  cuStreamQuery: streamApi.cudaStreamQuery,
  cuStreamWaitEvent: streamApi.cudaStreamWaitEvent,
  cuStreamDestroy: streamApi.cudaStreamDestroy,
  cuLaunchHostFunc: streamApi.cudaLaunchHostFunc,
  cuEventCreate: streamApi.cudaEventCreateWithFlags,
  cuEventRecord: streamApi.cudaEventRecord,
  cuEventSynchronize: streamApi.cudaEventSynchronize,
  cuEventQuery: streamApi.cudaEventQuery,
  cuEventElapsedTime: streamApi.cudaEventElapsedTime,
  cuEventDestroy: streamApi.cudaEventDestroy,
};

export function driverErrorNatives({ libc }: System): NativeTable {
  function giveText(call: NativeCall, text: string | undefined): number {
    call.store('pointer', call.pointer(1), text === undefined ? NULL_POINTER : libc.constantString(text));
    return errorCode(text === undefined ? 'InvalidValue' : 'Success');
  }

  return {
    cuGetErrorName(call) {
      const name = DRIVER_ERRORS[call.int(0)];
      return giveText(call, call.int(0) === 0 ? 'CUDA_SUCCESS' : name && `CUDA_ERROR_${name}`);
    },

    cuGetErrorString(call) {
      const error = errorWithCode(call.int(0));
      return giveText(call, error && ERRORS[error][1]);
    },
  };
}
