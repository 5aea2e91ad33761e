// Copies, memsets and prefetches, as the GPU runs them.
import { volume } from '../../machine/lanes';
import { NO_SITE } from '../../machine/memory/allocations';
import { offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { GpuSpeeds } from '../../machine/profiles';
import { COSTS, MEGABYTE, stageInNs, stageOutNs } from '../costs';
import type { Transfer } from '../records';
import type { System } from '../system';
import { endsOf, record } from '../timeline';
import { Home, movePages, pagesOf } from './migration';
import { type AccessKind, addTouch, footprintOf, isWatched } from './missing-sync';
import { releaseWaiters, trackOf } from './queue';
import { addRange } from './ranges';
import type { CopyTask, CudaState, Extent, MemsetTask, Region, Task, Work } from './state';

type TransferTask = Extract<Task, { kind: 'copy' | 'memset' | 'prefetch' }>;

const COPY_NAMES = {
  'host-to-device': 'Memcpy HtoD',
  'device-to-host': 'Memcpy DtoH',
  'device-to-device': 'Memcpy DtoD',
  'host-to-host': 'Memcpy HtoH',
};

/** What a task must have to itself. There is one copy engine for each direction of the bus. */
export function engineOf(task: Task): keyof CudaState['freeNs'] | undefined {
  if (task.kind === 'kernel') return 'room';
  if (task.kind === 'prefetch') return task.toDevice ? 'toDevice' : 'toHost';
  if (task.kind !== 'copy') return undefined;
  if (task.direction === 'host-to-device') return 'toDevice';
  return task.direction === 'device-to-host' ? 'toHost' : undefined;
}

export function linear(pointer: Pointer, bytes: number): Region {
  return { pointer, pitch: bytes, slicePitch: bytes };
}

/** From a region's first byte to its last. */
export function reach({ pitch, slicePitch }: Region, [width, height, depth]: Extent): number {
  return (depth - 1) * slicePitch + (height - 1) * pitch + width;
}

function rowOf({ pointer, pitch, slicePitch }: Region, [, height]: Extent, row: number): Pointer {
  return offsetPointer(pointer, Math.floor(row / height) * slicePitch + (row % height) * pitch);
}

/** How many of a row's bytes are inside its allocation. The call has reported any that are not. */
function validBytes({ machine }: System, row: Pointer, width: number): number {
  if (machine.memory.holds(row, width)) return width;
  const allocation = machine.memory.describe(row.id);
  if (!allocation?.live || row.address < allocation.base) return 0;
  return Math.max(0, allocation.base + allocation.size - row.address);
}

export function copyRows(system: System, to: Region, from: Region, extent: Extent): void {
  const [width, height, depth] = extent;
  for (let row = 0; row < height * depth; row++) {
    const [target, source] = [rowOf(to, extent, row), rowOf(from, extent, row)];
    const bytes = Math.min(validBytes(system, target, width), validBytes(system, source, width));
    if (bytes > 0) system.machine.memory.copy(target, source, bytes);
  }
}

function fillRows(system: System, { to, extent, pattern }: MemsetTask): void {
  const { memory } = system.machine;
  const [width, height, depth] = extent;
  for (let row = 0; row < height * depth; row++) {
    const target = rowOf(to, extent, row);
    const bytes = validBytes(system, target, width);
    if (bytes === 0) continue;
    if (pattern.length === 1) memory.fill(target, pattern[0], bytes);
    else
      memory.write(
        target,
        new Uint8Array(bytes).map((_, at) => pattern[at % pattern.length]),
      );
  }
}

function noteRows(
  system: System,
  work: Work,
  by: string,
  kind: AccessKind,
  region: Region,
  extent: Extent,
): void {
  const { cuda } = system.state;
  const { id } = region.pointer;
  const { space = 'host', hidden } = system.machine.memory.describe(id) ?? {};
  if (space === 'host' || hidden || !isWatched(cuda, id, space === 'managed')) return;
  const ranges = addTouch(system, footprintOf(work), id, { kind, site: NO_SITE, by, span: work.span });
  for (let row = 0; row < extent[1] * extent[2]; row++) {
    const { address } = rowOf(region, extent, row);
    addRange(ranges, address, address + extent[0]);
  }
}

function copyNs(speeds: GpuSpeeds, { direction, extent, pageable }: CopyTask): number {
  const bytes = volume(extent);
  if (direction === 'host-to-host') return stageOutNs(bytes);
  if (direction === 'device-to-device') return COSTS.copyStart + (2 * bytes) / speeds.dramBytesPerNs;
  const toDevice = direction === 'host-to-device';
  const rate = toDevice ? speeds.busBytesPerNs.toDevice : speeds.busBytesPerNs.toHost;
  if (!pageable) return COSTS.copyStart + bytes / rate;
  // The CPU and the bus work on different chunks at once, so only one chunk pays for both.
  const stagingNs = toDevice ? COSTS.submission + stageInNs(bytes) : stageOutNs(bytes);
  return COSTS.copyStart + Math.max(stagingNs, bytes / rate) + Math.min(bytes, MEGABYTE) / rate;
}

function runCopy(system: System, work: Work, task: CopyTask): Transfer {
  const { to, from, extent, direction, pageable, stagedFrom } = task;
  const bytes = volume(extent);
  copyRows(system, to, from, extent);
  noteRows(system, work, 'the copy', 'load', from, extent);
  noteRows(system, work, 'the copy', 'store', to, extent);
  work.endNs += copyNs(system.profile.speeds, task);
  if (stagedFrom !== undefined) system.machine.memory.free(from.pointer.id);
  // The call returns once the source is staged, a little before its data lands.
  if (pageable && direction === 'host-to-device')
    releaseWaiters(system, work.id, work.startNs + stageInNs(bytes), false);
  return {
    bytes,
    direction,
    ...endsOf(system, to.pointer, (stagedFrom ?? from).pointer),
    pageable: pageable || stagedFrom !== undefined,
  };
}

function perform(system: System, work: Work, task: TransferTask): Transfer {
  const { speeds } = system.profile;
  if (task.kind === 'copy') return runCopy(system, work, task);
  if (task.kind === 'memset') {
    fillRows(system, task);
    noteRows(system, work, 'the memset', 'store', task.to, task.extent);
    work.endNs += COSTS.memsetStart + volume(task.extent) / speeds.dramBytesPerNs;
    return { bytes: volume(task.extent), ...endsOf(system, task.to.pointer) };
  }
  const { pointer, toDevice } = task;
  const home = toDevice ? Home.Device : Home.Host;
  const bytes = movePages(pagesOf(system, pointer.id), pointer.address, task.bytes, home, false) ?? 0;
  work.endNs += COSTS.copyStart + bytes / speeds.busBytesPerNs[toDevice ? 'toDevice' : 'toHost'];
  return {
    bytes,
    direction: toDevice ? 'host-to-device' : 'device-to-host',
    ...endsOf(system, pointer, pointer),
  };
}

export function runTransfer(system: System, work: Work, task: TransferTask): void {
  const transfer = perform(system, work, task);
  const engine = engineOf(task);
  if (engine) system.state.cuda.freeNs[engine] = work.endNs;
  const { id, stream, span, startNs, endNs, startStep: step } = work;
  const kind = task.kind === 'prefetch' ? 'migration' : task.kind;
  const name =
    task.kind === 'copy' ? COPY_NAMES[task.direction] : task.kind === 'memset' ? 'Memset' : 'Prefetch';
  const common = { kind, span, stream, work: id, ...transfer } as const;
  record(system, { track: trackOf(stream), name, startNs, endNs, startStep: step, endStep: step, ...common });
  system.observer?.({ step, ...common });
}
