// Launch calls, function attributes and occupancy.
import { offsetPointer } from '../../machine/memory/pointer';
import type { NativeTable } from '../../machine/native';
import { COSTS } from '../costs';
import type { System } from '../system';
import type { Api, ApiCall, ApiTable, DeviceCall } from './api';
import { invalidValue, threadKey } from './failures';
import {
  registersOf,
  kernelOccupancy,
  MOST_THREADS_PER_BLOCK,
  mostDynamicSharedBytes,
  mostThreads,
  staticSharedBytes,
} from './kernel-needs';
import { runOf } from './kernel-run';
import {
  imageFor,
  type Kernel,
  kernelAt,
  launch,
  launchChild,
  type LaunchRequest,
  loadKernel,
  packEach,
  packWhole,
} from './launch';
import { readDim3 } from './structs';

const Attribute = { MaxDynamicSharedBytes: 8, Carveout: 9 } as const;
const FUNCTION_ATTRIBUTES_BYTES = 144;
const LONGEST_NANOSLEEP = 1_000_000;

/** `<<<>>>`, whose configuration the thread has just given. */
function configuredRequest(call: DeviceCall): LaunchRequest {
  const { native, cuda } = call;
  const configuration = cuda.configured.get(threadKey(native));
  if (!configuration) throw new Error('a launch was not configured');
  const kernel = kernelAt(call, native.pointer(0));
  const { grid, block, sharedBytes, stream } = configuration;
  return { grid, block, sharedBytes, stream, kernel, pack: packWhole(call, kernel, native.pointer(1)) };
}

function launchWithArray(cooperative: boolean): Api {
  return {
    costNs: COSTS.launch,
    begin(call) {
      const { native } = call;
      const kernel = kernelAt(call, native.pointer(0));
      const [grid, block] = [readDim3(native, native.pointer(1)), readDim3(native, native.pointer(2))];
      const pack = packEach(call, kernel, native.pointer(3));
      launch(call, {
        kernel,
        grid,
        block,
        sharedBytes: native.size(4),
        stream: native.size(5),
        cooperative,
        pack,
      });
    },
  };
}

/** The `size_t` and the `int` fields of a `cudaFuncAttributes`. */
function describeKernel(call: ApiCall, kernel: Kernel): { sizes: number[]; figures: number[] } {
  const { system, context } = call;
  const { program } = system.machine;
  loadKernel(call, kernel);
  const constants = program.module.globals.filter(({ space, hidden }) => space === 'constant' && !hidden);
  const sizes = [
    staticSharedBytes(system, kernel.index),
    constants.reduce((sum, { size }) => sum + size, 0),
    0,
  ];
  const figures = [
    mostThreads(system, kernel.index),
    registersOf(system, kernel.index),
    imageFor(system)?.version ?? 0,
    system.profile.capability,
    0,
    mostDynamicSharedBytes(system, kernel.index),
    context.carveouts.get(kernel.index) ?? -1,
  ];
  return { sizes, figures };
}

export const launchApi: ApiTable = {
  __ww_launch: {
    costNs: COSTS.launch,
    begin: (call) => launch(call, configuredRequest(call)),
    device(call) {
      const request = configuredRequest(call);
      call.cuda.configured.delete(threadKey(call.native));
      launchChild(call, request);
    },
  },
  cudaLaunchKernel: launchWithArray(false),
  cudaLaunchCooperativeKernel: launchWithArray(true),

  cudaFuncGetAttributes: {
    begin(call) {
      const { native } = call;
      const [attributes, kernel] = [call.required(0), kernelAt(call, native.pointer(1))];
      const { sizes, figures } = describeKernel(call, kernel);
      native.fill(attributes, 0, FUNCTION_ATTRIBUTES_BYTES);
      sizes.forEach((size, field) => native.store('u64', offsetPointer(attributes, 8 * field), BigInt(size)));
      figures.forEach((figure, field) =>
        native.store('i32', offsetPointer(attributes, 24 + 4 * field), figure),
      );
    },
  },

  cuFuncGetAttribute: {
    begin(call) {
      const { sizes, figures } = describeKernel(call, kernelAt(call, call.native.pointer(2)));
      const value = [figures[0], ...sizes, ...figures.slice(1)].at(call.native.uint(1));
      if (value === undefined) throw invalidValue('the attribute is not known');
      call.give(0, 'i32', value);
    },
  },

  cudaFuncSetAttribute: {
    begin(call) {
      const { system, native, context } = call;
      const { index } = kernelAt(call, native.pointer(0));
      const [attribute, value] = [native.int(1), native.int(2)];
      if (attribute === Attribute.MaxDynamicSharedBytes) {
        const most = system.profile.limits.sharedPerBlockOptIn - staticSharedBytes(system, index);
        if (value < 0 || value > most)
          throw invalidValue(`a block can have at most ${most} bytes of dynamic shared memory`);
        context.sharedOptIn.set(index, value);
      } else if (attribute === Attribute.Carveout && value >= -1 && value <= 100) {
        context.carveouts.set(index, value);
      } else {
        throw invalidValue('the attribute or its value is not known');
      }
    },
  },

  // It is only a preference, which the driver is free to ignore.
  cudaFuncSetCacheConfig: { begin: (call) => kernelAt(call, call.native.pointer(0)) },

  cudaGetFuncBySymbol: {
    begin(call) {
      loadKernel(call, kernelAt(call, call.native.pointer(1)));
      call.give(0, 'pointer', call.native.pointer(1));
    },
  },

  cudaOccupancyMaxActiveBlocksPerMultiprocessor: {
    begin(call) {
      const { system, native } = call;
      const { index } = kernelAt(call, native.pointer(1));
      const [threads, sharedBytes] = [native.int(2), native.size(3)];
      if (threads <= 0) throw invalidValue('the block size must be at least 1');
      const fits = threads <= MOST_THREADS_PER_BLOCK && sharedBytes <= mostDynamicSharedBytes(system, index);
      call.give(0, 'i32', fits ? kernelOccupancy(system, index, threads, sharedBytes).blocksPerSm : 0);
    },
  },
};

/** Those that return no error code. */
export function launchNatives(system: System): NativeTable {
  return {
    __ww_configure(call) {
      const [grid, block] = [readDim3(call, call.pointer(0)), readDim3(call, call.pointer(1))];
      system.state.cuda.configured.set(threadKey(call), {
        grid,
        block,
        sharedBytes: call.size(2),
        stream: call.size(3),
      });
      return 0;
    },

    __ww_is_cooperative: (call) => call.warp.block?.grid.cooperative ?? false,

    __nanosleep(call) {
      const { sleptNs } = runOf(system, call);
      sleptNs.set(
        threadKey(call),
        (sleptNs.get(threadKey(call)) ?? 0) + Math.min(call.uint(0), LONGEST_NANOSLEEP),
      );
    },
  };
}
