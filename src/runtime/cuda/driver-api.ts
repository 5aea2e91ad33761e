// The driver API. Contexts are handles onto the one real context, which lives while any of them does.
import type { IrFunction } from '../../ir/module';
import { compilePtxModule, PtxError } from '../../ir/ptx';
import { FUNCTION_ID, isNull, NULL_POINTER, offsetPointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import type { Dim3 } from '../../machine/state';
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
import { CopyKind, linearCopy, queueCopy, queueMemset } from './copy';
import { checkDevice, CUDA_VERSION, destroyContext, giveAttribute, setDeviceFlags } from './device-api';
import { DRIVER_ERRORS } from './driver-codes';
import { ERRORS } from './error-codes';
import { ApiError, errorCode, errorWithCode, invalidValue } from './failures';
import { type Kernel, kernelAt, launch, type LaunchRequest, packEach, packWhole } from './launch';
import { allocateManaged, allocatePinned, giveMemoryInfo } from './memory-api';
import { latestWork } from './queue';
import { streamApi } from './stream-api';
import { readText, unsupported } from './structs';
import { waitForDevice } from './submit';
import { linear } from './transfers';

const Extra = { End: 0n, Buffer: 1n } as const;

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

function compileKernels({ system: { machine, profile }, native }: ApiCall, text: string): IrFunction[] {
  if (text.startsWith('\x7fELF')) throw unsupported('modules of machine code (PTX works)');
  if (!text.includes('.version')) throw new ApiError('InvalidKernelImage', 'the text is not PTX');
  const { functions, entry } = machine.program.module;
  try {
    const { target, kernels } = compilePtxModule(text, native.span ?? functions[entry].span);
    if (target <= profile.capability) return kernels;
    throw new ApiError('InvalidPtx', `the PTX is for sm_${target}, and the GPU is sm_${profile.capability}`);
  } catch (error) {
    if (!(error instanceof PtxError)) throw error;
    throw error.kind === 'invalid' ? new ApiError('InvalidPtx', error.message) : unsupported(error.message);
  }
}

function loadModule(call: ApiCall, text: string): void {
  const { system } = call;
  const kernels = compileKernels(call, text);
  call.setUp('compile the PTX', COSTS.moduleCompile);
  const indexes = kernels.map((kernel) => [kernel.name, system.machine.program.addFunction(kernel)] as const);
  call.context.modules.set(call.giveHandle(0), new Map(indexes));
}

function moduleOf({ context, native }: ApiCall, index: number): Map<string, number> {
  const module = context.modules.get(native.size(index));
  if (!module) throw new ApiError('InvalidResourceHandle', 'the module is not loaded');
  return module;
}

/** The arguments come either as an array of addresses, or as one buffer named in a list of extras. */
function packerFor(call: ApiCall, kernel: Kernel): LaunchRequest['pack'] {
  const { native } = call;
  if (isNull(native.pointer(10))) return packEach(call, kernel, 9);
  for (let at = native.pointer(10); native.load('u64', at) !== Extra.End; at = offsetPointer(at, 16)) {
    if (native.load('u64', at) === Extra.Buffer)
      return packWhole(call, kernel, native.load('pointer', offsetPointer(at, 8)));
  }
  throw invalidValue('the extras name no buffer of arguments');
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

function setter(elementBytes: number): Api {
  return {
    costNs: 0,
    begin(call) {
      const { native } = call;
      const bytes = native.size(2) * elementBytes;
      const pattern = Array.from(
        { length: elementBytes },
        (_, byte) => (native.int(1) >>> (8 * byte)) & 0xff,
      );
      queueMemset(call, linear(native.pointer(0), bytes), [bytes, 1, 1], pattern);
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

  cuModuleLoadData: { begin: (call) => loadModule(call, readText(call.native, call.required(1))) },
  cuModuleLoad: {
    begin(call) {
      const path = readText(call.native, call.required(1));
      const { files } = call.system.libc;
      const file = files.find(path);
      if (!file) throw new ApiError('FileNotFound', `there is no file ${path}`);
      loadModule(call, new TextDecoder().decode(files.contents(file)));
    },
  },
  cuModuleUnload: {
    begin(call) {
      moduleOf(call, 0);
      call.context.modules.delete(call.native.size(0));
    },
  },
  cuModuleGetFunction: {
    begin(call) {
      const name = readText(call.native, call.required(2));
      const index = moduleOf(call, 1).get(name);
      if (index === undefined) throw new ApiError('SymbolNotFound', `the module has no kernel named ${name}`);
      call.give(0, 'pointer', { id: FUNCTION_ID, address: index });
    },
  },

  cuLaunchKernel: {
    costNs: COSTS.launch,
    begin(call) {
      const { native } = call;
      if (native.pointer(0).id !== FUNCTION_ID)
        throw new ApiError('InvalidResourceHandle', 'the function is not a kernel');
      const kernel = kernelAt(call, native.pointer(0));
      const shape = (first: number): Dim3 => [
        native.uint(first),
        native.uint(first + 1),
        native.uint(first + 2),
      ];
      const [sharedBytes, stream] = [native.uint(7), native.size(8)];
      launch(call, {
        kernel,
        grid: shape(1),
        block: shape(4),
        sharedBytes,
        stream,
        pack: packerFor(call, kernel),
      });
    },
  },

  cuStreamCreate: streamApi.cudaStreamCreateWithFlags,
  cuStreamSynchronize: streamApi.cudaStreamSynchronize,
  cuStreamDestroy: streamApi.cudaStreamDestroy,
  cuEventCreate: streamApi.cudaEventCreateWithFlags,
  cuEventRecord: streamApi.cudaEventRecord,
  cuEventSynchronize: streamApi.cudaEventSynchronize,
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
