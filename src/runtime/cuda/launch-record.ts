// What is kept of a launch: the time model's view of it, its record, and its part in the run's totals.
import { Entry } from '../../machine/memory/allocations';
import type { Grid } from '../../machine/state';
import type { LaunchRecord } from '../records';
import type { System } from '../system';
import { newTotals } from '../totals';
import { registersOf, shapeOccupancy, staticSharedBytes } from './kernel-needs';
import { kernelTime } from './kernel-time';
import { recordWork } from './queue';
import type { KernelRun, KernelTask, Work } from './state';
import { isSameWorkload, type Workload } from './timing/workload';

/** Later launches are still run, timed and totalled, but not listed. */
const MOST_LAUNCH_RECORDS = 100_000;
/** Of each kernel. Later launches keep their counters, and only the totals have their lines. */
const MOST_DETAILED_LAUNCHES = 256;

/** An allocation up to this size may be a struct that holds pointers. */
const MOST_HOLDER_BYTES = 256;

export function describeKernel({ machine }: System, { id, stream, span }: Work, { shape }: KernelTask) {
  const kernel = machine.program.functions[shape.kernel].name;
  return {
    step: machine.state.step,
    work: id,
    stream,
    span,
    kernel,
    grid: shape.gridDim,
    block: shape.blockDim,
  };
}

/**
 * The arguments' allocations, those that small ones point to in turn, and the device's variables. A pointer is any
 * 8-byte word whose halves are a live allocation's id and an address inside it.
 */
export function reachableBytes(
  { machine: { memory, arena, program } }: System,
  { packet }: KernelTask,
): number {
  let bytes = 0;
  const ids = new Set([packet.id]);
  for (const id of ids) {
    const entry = memory.table.entryOf(id);
    const [base, size] = [arena.i32[entry + Entry.Base], arena.i32[entry + Entry.Size]];
    if (id !== packet.id) bytes += size;
    if (size > MOST_HOLDER_BYTES && id !== packet.id) continue;
    for (let at = base; at + 8 <= base + size; at += 8) {
      const pointer = { id: arena.view.getInt32(at + 4, true), address: arena.view.getInt32(at, true) };
      if (memory.holds(pointer, 0)) ids.add(pointer.id);
    }
  }
  for (const { space, hidden, size } of program.module.globals)
    if (!hidden && (space === 'global' || space === 'managed')) bytes += size;
  return bytes;
}

type Timed = NonNullable<KernelRun['result']>;

/** By kernel. A loop mostly repeats a launch exactly, or swaps two buffers, and then the model need not run again. */
const latestLaunches = new WeakMap<System, Timed[][]>();

/** `ended`: the grid's counts will change no more. */
export function timeKernel(system: System, grid: Grid, { arrayBytes }: KernelRun, ended: boolean): Timed {
  const { kernel, gridDim, blockDim, blocksPerSm } = grid;
  const { counters, countsBySite, blockRuns, addressesBySite, longestWarp, allWarps } = grid;
  const workload: Workload = {
    kernel,
    gridDim,
    blockDim,
    blocksPerSm,
    arrayBytes,
    counters,
    countsBySite,
    blockRuns,
    addressesBySite,
    longestWarp,
    allWarps,
  };
  const byKernel = latestLaunches.get(system) ?? [];
  latestLaunches.set(system, byKernel);
  const latest = byKernel[kernel] ?? [];
  const known = latest.find((each) => isSameWorkload(each.workload, workload));
  if (known && ended) return known;
  const timed = { workload, time: kernelTime(system.machine.program, system.profile, workload) };
  if (ended) byKernel[kernel] = [timed, ...latest.slice(0, 1)];
  return timed;
}

export function recordKernel(system: System, work: Work, task: KernelTask): void {
  const { id, stream, span, startNs, endNs, startStep, run } = work;
  const { shape } = task;
  const { kernel, grid, block, step: endStep } = describeKernel(system, work, task);
  recordWork(system, work, { name: kernel, kind: 'kernel' });
  if (!run?.result) return;

  const { workload, time } = run.result;
  const { launchCounts } = system.state.cuda;
  const earlier = launchCounts.get(shape.kernel) ?? 0;
  launchCounts.set(shape.kernel, earlier + 1);
  const detail = { workload, migrated: run.migrated };
  const launch: LaunchRecord = {
    id,
    gridId: run.gridId,
    kernel,
    function: shape.kernel,
    grid,
    block,
    sharedBytes: staticSharedBytes(system, shape.kernel) + shape.dynamicSharedBytes,
    registers: registersOf(system, shape.kernel),
    occupancy: shapeOccupancy(system, shape),
    stream,
    span,
    startNs,
    durationNs: Math.round(endNs - startNs),
    bound: time.bound,
    startStep,
    endStep,
    counters: workload.counters,
    detail: earlier < MOST_DETAILED_LAUNCHES ? detail : undefined,
  };
  if (system.launches.length < MOST_LAUNCH_RECORDS) system.launches.append(launch);
  newTotals(system)?.addLaunch(launch, detail, time);
}
