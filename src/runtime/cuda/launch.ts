// Checking a launch, loading its code, and queueing it with a copy of its arguments.
import type { KernelInfo } from '../../ir/module';
import { volume } from '../../machine/lanes';
import { isNull, offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { Dim3, LaunchShape } from '../../machine/state';
import { COSTS, QUEUE_ARGUMENT_BYTES, QUEUE_DEPTH } from '../costs';
import type { System } from '../system';
import type { ApiCall, DeviceCall } from './api';
import { ApiError, invalidValue } from './failures';
import { NO_MARK } from './happens-before';
import {
  kernelOccupancy,
  moduleSharedBytes,
  MOST_THREADS_PER_BLOCK,
  mostDynamicSharedBytes,
  mostThreads,
} from './kernel-needs';
import type { KernelTask, LaunchConfiguration } from './state';
import { streamOf, submit, submitChild } from './submit';

const MOST_BLOCK: Dim3 = [1024, 1024, 64];
const MOST_GRID: Dim3 = [2 ** 31 - 1, 65535, 65535];

export interface Kernel {
  readonly index: number;
  readonly name: string;
  readonly info: KernelInfo;
}

export interface LaunchRequest extends LaunchConfiguration {
  readonly kernel: Kernel;
  readonly cooperative?: boolean;
  /** Fills the new packet with the arguments. */
  readonly pack: (packet: Pointer) => void;
}

export function kernelAt({ system }: DeviceCall, pointer: Pointer): Kernel {
  const { program } = system.machine;
  const index = program.functionAt(pointer);
  const info = index === undefined ? undefined : program.functions[index].kernel;
  if (index === undefined || !info)
    throw new ApiError('InvalidResourceHandle', 'the function is not a kernel');
  return { index, name: program.functions[index].name, info };
}

/** For arguments that are laid out already. */
export function packWhole({ native }: DeviceCall, { info }: Kernel, source: Pointer): LaunchRequest['pack'] {
  return (packet) => {
    if (info.packetBytes > 0) native.copy(packet, source, info.packetBytes);
  };
}

/** For an array that holds each argument's address. */
export function packEach(call: DeviceCall, { info }: Kernel, addresses: Pointer): LaunchRequest['pack'] {
  const { native } = call;
  if (info.parameters.length > 0 && isNull(addresses))
    throw invalidValue('the array of arguments is a null pointer');
  return (packet) =>
    info.parameters.forEach(({ offset, size }, position) => {
      const argument = native.load('pointer', offsetPointer(addresses, 8 * position));
      native.copy(offsetPointer(packet, offset), argument, size);
    });
}

function checkDimensions(what: string, shape: Dim3, most: Dim3): void {
  shape.forEach((size, axis) => {
    if (size >= 1 && size <= most[axis]) return;
    const limit = most[axis].toLocaleString('en');
    throw invalidValue(
      `the ${what}'s ${'xyz'[axis]} size is ${size.toLocaleString('en')}, and must be from 1 to ${limit}`,
      size === 0
        ? 'A division rounds down, so write `(n + threads - 1) / threads`, and skip the launch if `n` is 0.'
        : 'Put the long side in x, or let each thread loop over several elements.',
    );
  });
}

function checkShape(
  system: System,
  { kernel, grid, block, sharedBytes, cooperative = false }: LaunchRequest,
): LaunchShape {
  const threads = volume(block);
  const most = mostThreads(system, kernel.index);
  if (threads > most) {
    const limit =
      most < MOST_THREADS_PER_BLOCK ? `\`${kernel.name}\`'s __launch_bounds__ allow` : 'the GPU allows';
    throw invalidValue(
      `each block has ${threads.toLocaleString('en')} threads, and ${limit} ${most.toLocaleString('en')}`,
      block[1] > 1
        ? 'The limit is on x times y times z. Use more blocks of fewer threads, such as `dim3(16, 16)`.'
        : `Use more blocks of fewer threads, as in \`<<<(n + ${Math.min(most, 256) - 1}) / ${Math.min(most, 256)}, ${Math.min(most, 256)}>>>\`.`,
    );
  }
  checkDimensions('block', block, MOST_BLOCK);
  checkDimensions('grid', grid, MOST_GRID);
  const room = mostDynamicSharedBytes(system, kernel.index);
  if (sharedBytes > room) {
    const asked = sharedBytes.toLocaleString('en');
    throw invalidValue(
      `it asks for ${asked} bytes of dynamic shared memory, and may have ${room.toLocaleString('en')}`,
      'The size is for one block. Use a smaller tile, or raise the limit with `cudaFuncSetAttribute`.',
    );
  }
  const smCount = system.profile.limits.sms;
  const { blocksPerSm } = kernelOccupancy(system, kernel.index, threads, sharedBytes);
  if (blocksPerSm === 0) throw new ApiError('LaunchOutOfResources', 'not even one block fits on an SM');
  if (cooperative && volume(grid) > smCount * blocksPerSm) {
    const why = `all ${volume(grid).toLocaleString('en')} blocks must be resident at once, and only ${smCount * blocksPerSm} fit`;
    throw new ApiError('CooperativeLaunchTooLarge', why);
  }
  return {
    kernel: kernel.index,
    gridDim: grid,
    blockDim: block,
    dynamicSharedBytes: sharedBytes + moduleSharedBytes(system, kernel.index),
    smCount,
    blocksPerSm,
    cooperative,
  };
}

function makeTask({ system }: DeviceCall, { kernel, pack }: LaunchRequest, shape: LaunchShape): KernelTask {
  const packet = system.machine.memory.allocate({
    space: 'packet',
    origin: 'runtime',
    size: kernel.info.packetBytes,
  });
  pack(packet);
  return { kind: 'kernel', shape, packet };
}

/** Machine code runs within its major version, on equal or later minors. PTX is compiled for any later GPU. */
export function imageFor({
  codes,
  profile: { capability },
}: Pick<System, 'codes' | 'profile'>): { version: number; compiled: boolean } | undefined {
  const versions = (prefix: string) =>
    codes
      .filter((code) => code.startsWith(prefix))
      .map((code) => parseInt(code.slice(prefix.length), 10))
      .filter((version) => version <= capability);
  const ready = versions('sm_').filter((version) => Math.floor(version / 10) === Math.floor(capability / 10));
  const usable = ready.length > 0 ? ready : versions('compute_');
  return usable.length > 0 ? { version: Math.max(...usable), compiled: ready.length === 0 } : undefined;
}

/** Code reaches the GPU when it is first needed. */
export function loadKernel(call: ApiCall, { index, name }: Kernel): void {
  const { system, context } = call;
  const loadedByDriver = index >= system.machine.program.module.functions.length;
  if (loadedByDriver || context.loadedKernels.has(index)) return;
  const image = imageFor(system);
  if (!image) {
    const why = `the program was built for ${system.codes.join(', ')}, and the GPU is sm_${system.profile.capability}`;
    throw new ApiError('NoKernelImageForDevice', why);
  }
  const first = context.loadedKernels.size === 0;
  if (first && image.compiled) call.setUp('compile the PTX', COSTS.moduleCompile);
  call.setUp(first ? 'load the code' : `load ${name}`, first ? COSTS.moduleLoad : COSTS.kernelLoad);
  context.loadedKernels.add(index);
}

export function prepareLaunch(call: ApiCall, request: LaunchRequest): KernelTask {
  loadKernel(call, request.kernel);
  return makeTask(call, request, checkShape(call.system, request));
}

export function launch(call: ApiCall, request: LaunchRequest): void {
  const { system, cuda, native } = call;
  const { kernel, grid, block } = request;
  call.name = `launch ${kernel.name}`;
  const stream = streamOf(call, request.stream);
  const task = prepareLaunch(call, request);
  system.flushDevicePrintf(native.span);
  const { work } = submit(call, stream, task);
  if (work === 0) return;
  const step = system.machine.state.step;
  system.observer?.({
    kind: 'kernel-queued',
    step,
    work,
    stream: stream.number,
    span: native.span,
    kernel: kernel.name,
    grid,
    block,
  });
  const depth = Math.min(QUEUE_DEPTH, QUEUE_ARGUMENT_BYTES / kernel.info.packetBytes);
  if (cuda.work.size <= depth) return;
  // Waiting for room promises nothing about order, so the mark has no clock.
  const [oldest] = cuda.work.keys();
  call.waitFor([{ ...NO_MARK, work: oldest }]);
}

export function launchChild(call: DeviceCall, request: LaunchRequest): void {
  try {
    submitChild(call, request.stream, makeTask(call, request, checkShape(call.system, request)));
  } catch (error) {
    // The device's runtime has kept the older code for a bad shape.
    const badShape = error instanceof ApiError && error.error === 'InvalidValue';
    throw badShape ? new ApiError('InvalidConfiguration', error.why) : error;
  }
}
