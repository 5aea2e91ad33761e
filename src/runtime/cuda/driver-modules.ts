// The driver API's modules: loading PTX, and finding and launching what it defines.
import { compilePtxModule, PtxError, type PtxHost } from '../../ir/ptx';
import { FUNCTION_ID, isNull, offsetPointer } from '../../machine/memory/pointer';
import type { Dim3 } from '../../machine/state';
import { COSTS } from '../costs';
import type { Api, ApiCall, ApiTable } from './api';
import { ApiError, invalidValue } from './failures';
import { type Kernel, kernelAt, launch, type LaunchRequest, packEach, packWhole } from './launch';
import type { DriverModule } from './state';
import { readText, unsupported } from './structs';

const Extra = { End: 0n, Buffer: 1n } as const;

function hostFor({ system: { machine }, native }: ApiCall, variables: DriverModule['variables']): PtxHost {
  const { functions, entry, globals } = machine.program.module;
  // cuda.h sees to it that a program which loads modules has one.
  const index = globals.findIndex(({ space }) => space === 'dynamic-shared');
  return {
    span: native.span ?? functions[entry].span,
    sharedWindow: { kind: 'global', index, offset: 0 },
    place(name, space, bytes) {
      const pointer = machine.memory.allocate({ space, origin: 'runtime', size: bytes.length });
      machine.memory.write(pointer, bytes);
      variables.set(name, { pointer, size: bytes.length });
      return { kind: 'i64', value: (BigInt(pointer.id) << 32n) | BigInt(pointer.address) };
    },
  };
}

function compileKernels(call: ApiCall, text: string, variables: DriverModule['variables']) {
  if (text.startsWith('\x7fELF')) throw unsupported('modules of machine code (PTX works)');
  if (!text.includes('.version')) throw new ApiError('InvalidKernelImage', 'the text is not PTX');
  const { capability } = call.system.profile;
  try {
    const { target, kernels } = compilePtxModule(text, hostFor(call, variables));
    if (target <= capability) return kernels;
    throw new ApiError('InvalidPtx', `the PTX is for sm_${target}, and the GPU is sm_${capability}`);
  } catch (error) {
    if (!(error instanceof PtxError)) throw error;
    throw error.kind === 'invalid' ? new ApiError('InvalidPtx', error.message) : unsupported(error.message);
  }
}

function loadModule(call: ApiCall, text: string): void {
  const { system, context } = call;
  const module: DriverModule = { kernels: new Map(), variables: new Map() };
  for (const { code, sharedBytes } of compileKernels(call, text, module.variables)) {
    const index = system.machine.program.addFunction(code);
    module.kernels.set(code.name, index);
    context.moduleSharedBytes.set(index, sharedBytes);
  }
  call.setUp('compile the PTX', COSTS.moduleCompile);
  context.modules.set(call.giveHandle(0), module);
}

function moduleOf({ context, native }: ApiCall, index: number): DriverModule {
  const module = context.modules.get(native.size(index));
  if (!module) throw new ApiError('InvalidResourceHandle', 'the module is not loaded');
  return module;
}

function named<Item>(call: ApiCall, items: ReadonlyMap<string, Item>, index: number, what: string): Item {
  const name = readText(call.native, call.required(index));
  const item = items.get(name);
  if (item === undefined) throw new ApiError('SymbolNotFound', `the module has no ${what} named ${name}`);
  return item;
}

/** The arguments come either as an array of addresses, or as one buffer named in a list of extras. */
function packerFor(call: ApiCall, kernel: Kernel, takesExtras: boolean): LaunchRequest['pack'] {
  const { native } = call;
  if (!takesExtras || isNull(native.pointer(10))) return packEach(call, kernel, native.pointer(9));
  for (let at = native.pointer(10); native.load('u64', at) !== Extra.End; at = offsetPointer(at, 16)) {
    if (native.load('u64', at) === Extra.Buffer)
      return packWhole(call, kernel, native.load('pointer', offsetPointer(at, 8)));
  }
  throw invalidValue('the extras name no buffer of arguments');
}

function launcher(cooperative: boolean): Api {
  return {
    costNs: COSTS.launch,
    begin(call) {
      const { native } = call;
      const kernel = kernelAt(call, native.pointer(0));
      const shape = (first: number): Dim3 => [
        native.uint(first),
        native.uint(first + 1),
        native.uint(first + 2),
      ];
      const [sharedBytes, stream] = [native.uint(7), native.size(8)];
      const pack = packerFor(call, kernel, !cooperative);
      launch(call, { kernel, grid: shape(1), block: shape(4), sharedBytes, stream, cooperative, pack });
    },
  };
}

export const driverModuleApi: ApiTable = {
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
      const address = named(call, moduleOf(call, 1).kernels, 2, 'kernel');
      call.give(0, 'pointer', { id: FUNCTION_ID, address });
    },
  },
  cuModuleGetGlobal: {
    begin(call) {
      const { pointer, size } = named(call, moduleOf(call, 2).variables, 3, 'variable');
      if (!isNull(call.native.pointer(0))) call.give(0, 'pointer', pointer);
      if (!isNull(call.native.pointer(1))) call.give(1, 'u64', BigInt(size));
    },
  },
  cuLaunchKernel: launcher(false),
  cuLaunchCooperativeKernel: launcher(true),
};
