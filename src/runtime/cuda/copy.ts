// Checking and queueing a copy or a memset, and deciding whether the host waits for it.
import { volume } from '../../machine/lanes';
import type { Allocation, Space } from '../../machine/memory/allocations';
import { isNull, type Pointer } from '../../machine/memory/pointer';
import { COSTS, stageInNs, STAGING_BYTES } from '../costs';
import type { CopyDirection } from '../records';
import { isOnDeviceHeap } from './allocations';
import type { ApiCall, DeviceCall } from './api';
import { ApiError, invalidValue } from './failures';
import type { CopyTask, Extent, MemsetTask, Region } from './state';
import { refuseCaptured, streamOf, submit } from './submit';
import { copyRows, linear, reach } from './transfers';

export const CopyKind = {
  HostToHost: 0,
  HostToDevice: 1,
  DeviceToHost: 2,
  DeviceToDevice: 3,
  Default: 4,
} as const;
const KIND_NAMES = ['HostToHost', 'HostToDevice', 'DeviceToHost', 'DeviceToDevice'];

export interface CopyRequest {
  readonly to: Region;
  readonly from: Region;
  readonly extent: Extent;
  readonly kind: number;
}

export function linearCopy(to: Pointer, from: Pointer, bytes: number, kind: number): CopyRequest {
  return { to: linear(to, bytes), from: linear(from, bytes), extent: [bytes, 1, 1], kind };
}

function nameOf({ name }: Allocation, role: string): string {
  return name ? `\`${name}\`` : `the ${role}`;
}

/** The driver knows the bounds of its own memory and refuses a bad range. Of the host's it knows nothing. */
function checkRange(
  call: DeviceCall,
  region: Region,
  extent: Extent,
  write: boolean,
  onDevice: string | false,
): Space {
  const { native, system } = call;
  const { pointer } = region;
  const role = write ? 'destination' : 'source';
  const bytes = reach(region, extent);
  if (isNull(pointer))
    throw invalidValue(
      `the ${role} is a null pointer`,
      'Allocate it first. A function that allocates needs the address of the pointer.',
    );
  if (extent[1] > 1 && region.pitch < extent[0])
    throw new ApiError('InvalidPitchValue', `the ${role}'s pitch is less than the width`);
  const allocation = system.machine.memory.describe(pointer.id);
  const offset = allocation && pointer.address - allocation.base;
  const evidence = {
    type: 'access',
    write,
    bytes,
    allocation,
    offset,
    isNull: false,
    call: native.name,
  } as const;
  if (!allocation || allocation.space === 'host') {
    if (onDevice)
      throw invalidValue(
        `${onDevice}, but ${allocation ? nameOf(allocation, role) : `the ${role}`} is not in device memory`,
        'The destination comes first, then the source, and the direction must match the two pointers.',
      );
    // Reading faults as the driver's own access would; a wrong range that it would survive is only a finding.
    if (!allocation) native.read(pointer, bytes, 'copying');
    else if (!allocation.live) native.report('use-after-free', evidence);
    else if (!system.machine.memory.holds(pointer, bytes)) native.report('out-of-bounds', evidence);
    return 'host';
  }
  if (!allocation.live) {
    native.report('use-after-free', evidence);
    throw new ApiError('InvalidValue', `the ${role} has been freed`, true);
  }
  if (allocation.space === 'shared' || allocation.space === 'local')
    throw invalidValue(`the ${role} is in ${allocation.space} memory`);
  if (native.side === 'host' && isOnDeviceHeap(allocation)) {
    throw invalidValue(
      `the ${role} came from \`${allocation.origin}\` in a kernel, and the host's calls cannot use that heap`,
    );
  }
  if (!system.machine.memory.holds(pointer, bytes)) {
    const size = allocation.size.toLocaleString('en');
    const range = `${bytes.toLocaleString('en')} bytes${offset ? ` from byte ${offset.toLocaleString('en')}` : ''}`;
    throw invalidValue(
      `${range} do not fit in ${nameOf(allocation, role)}, which has ${size}`,
      'Allocate and copy with the same size, `count * sizeof(element)`.',
    );
  }
  return allocation.space;
}

/** Managed memory is wherever the call says that it is. */
function isOnDevice(space: Space, saidHost: boolean): boolean {
  return space === 'managed' ? !saidHost : space !== 'host' && space !== 'pinned';
}

export function checkCopy(
  call: DeviceCall,
  { to, from, extent, kind }: CopyRequest,
): { task: CopyTask; spaces: Space[] } {
  if (kind < 0 || kind > CopyKind.Default)
    throw new ApiError('InvalidMemcpyDirection', 'the direction is not a cudaMemcpyKind');
  const said = `the direction is cudaMemcpy${KIND_NAMES[kind]}`;
  const saidToDevice = kind === CopyKind.HostToDevice || kind === CopyKind.DeviceToDevice;
  const saidFromDevice = kind === CopyKind.DeviceToHost || kind === CopyKind.DeviceToDevice;
  const target = checkRange(call, to, extent, true, saidToDevice && said);
  const source = checkRange(call, from, extent, false, saidFromDevice && said);
  const toSide = isOnDevice(target, kind !== CopyKind.Default && !saidToDevice) ? 'device' : 'host';
  const fromSide = isOnDevice(source, kind !== CopyKind.Default && !saidFromDevice) ? 'device' : 'host';
  const direction: CopyDirection = `${fromSide}-to-${toSide}`;
  const spaces = [target, source];
  return { task: { kind: 'copy', direction, to, from, extent, pageable: spaces.includes('host') }, spaces };
}

/** Takes the source's bytes now, so that the program may reuse it as soon as the call returns. */
function stage(call: ApiCall, task: CopyTask): CopyTask {
  const [width, height] = task.extent;
  const size = volume(task.extent);
  const pointer = call.system.machine.memory.allocate({ space: 'pinned', origin: 'runtime', size });
  const from = { pointer, pitch: width, slicePitch: width * height };
  copyRows(call.system, from, task.from, task.extent);
  call.charge(stageInNs(size));
  return { ...task, from, pageable: false, stagedFrom: task.from };
}

/** `stream` is absent for the synchronous calls. */
export function queueCopy(call: ApiCall, request: CopyRequest, streamHandle?: number): void {
  const stream = streamOf(call, streamHandle ?? 0);
  if (volume(request.extent) === 0) return;
  const { task, spaces } = checkCopy(call, request);
  const { direction, pageable } = task;
  const asynchronous = streamHandle !== undefined;
  call.charge(direction === 'device-to-device' ? COSTS.deviceCopy : COSTS.copy);
  if (stream.capture) return void submit(call, stream, task);
  refuseCaptured(call, stream);
  const stagesIn = pageable && direction === 'host-to-device';
  if (asynchronous && stagesIn && volume(task.extent) <= STAGING_BYTES)
    return void submit(call, stream, stage(call, task));

  // The CPU starts staging at once, and the copy's own time includes reaching the GPU.
  const work = submit(call, stream, task, stagesIn ? { delayNs: 0 } : {});
  const withinDevice = direction === 'device-to-device' && !spaces.includes('managed');
  if (pageable || direction === 'host-to-host' || !(asynchronous || withinDevice)) call.waitFor([work]);
}

/** The bytes of one element, to repeat. */
export function patternOf(value: number, elementBytes: number): number[] {
  return Array.from({ length: elementBytes }, (_, byte) => (value >>> (8 * byte)) & 0xff);
}

export function checkMemset(
  call: DeviceCall,
  to: Region,
  extent: Extent,
  pattern: number[],
): [MemsetTask, Space] {
  const space = checkRange(call, to, extent, true, 'it sets device memory');
  return [{ kind: 'memset', to, extent, pattern }, space];
}

export function queueMemset(
  call: ApiCall,
  to: Region,
  extent: Extent,
  pattern: number[],
  streamHandle?: number,
): void {
  const stream = streamOf(call, streamHandle ?? 0);
  if (volume(extent) === 0) return;
  const [task, space] = checkMemset(call, to, extent, pattern);
  call.charge(COSTS.memset);
  const work = submit(call, stream, task);
  if (streamHandle === undefined && (space === 'pinned' || space === 'managed')) call.waitFor([work]);
}
