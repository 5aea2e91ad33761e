// A kernel's life on the GPU: it runs on the machine at its modelled start, and ends at its modelled end.
import type { Fault } from '../../machine/fault';
import type { NativeCall } from '../../machine/native';
import type { Grid } from '../../machine/state';
import { COSTS } from '../costs';
import type { System } from '../system';
import { record } from '../timeline';
import { noteChild } from './child-order';
import { errorName, noteUnseen } from './failures';
import { type Mark, NO_MARK } from './happens-before';
import { estimateRegisters, shapeOccupancy, staticSharedBytes } from './kernel-needs';
import { kernelTime } from './kernel-time';
import { closeMigration } from './migration';
import { addWork, completeWork, makeWait, trackOf } from './queue';
import { CHILD_STREAM, type Failure, type KernelRun, type KernelTask, type Work } from './state';
import { recordOtherSlices, slicedEndNs } from './time-slices';

/** Later launches are still run and timed, but not listed. */
const MOST_LAUNCH_RECORDS = 100_000;

/** An allocation up to this size may be a struct that holds pointers. */
const MOST_HOLDER_BYTES = 256;

export const TAIL_ORDER = 'tail';

function gridOf({ machine }: System, run: KernelRun): Grid | undefined {
  return machine.state.grids.find(({ id }) => id === run.gridId);
}

/** The kernel that a device thread belongs to. */
export function runOf({ state }: System, call: NativeCall): KernelRun {
  const run =
    state.runner && 'work' in state.runner ? state.cuda.work.get(state.runner.work)?.run : undefined;
  if (!run) throw new Error(`${call.name} was not called by a kernel`);
  return run;
}

function describeKernel({ machine }: System, { id, stream, span }: Work, { shape }: KernelTask) {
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
function reachableArrays({ machine: { memory, arena, program } }: System, { packet }: KernelTask): number[] {
  const sizeOf = (id: number) => memory.describe(id)?.size ?? 0;
  const ids = new Set([packet.id]);
  for (const id of ids) {
    const { base = 0, size = 0 } = memory.describe(id) ?? {};
    if (size > MOST_HOLDER_BYTES && id !== packet.id) continue;
    for (let at = base; at + 8 <= base + size; at += 8) {
      const pointer = { id: arena.view.getInt32(at + 4, true), address: arena.view.getInt32(at, true) };
      if (memory.holds(pointer, 0)) ids.add(pointer.id);
    }
  }
  ids.delete(packet.id);
  const variables = program.module.globals.filter(
    ({ space, hidden }) => !hidden && (space === 'global' || space === 'managed'),
  );
  return [...[...ids].map(sizeOf), ...variables.map(({ size }) => size)];
}

export function startKernel(system: System, work: Work, task: KernelTask): void {
  closeMigration(system);
  const arrays = reachableArrays(system, task);
  const grid = system.machine.startGrid({ ...task.shape, span: work.span }, task.packet);
  grid.order.ancestors = system.state.cuda.ordering.families.ancestors.get(work.id) ?? [];
  work.phase = 'running';
  work.run = {
    gridId: grid.id,
    arrays,
    reachedNs: work.startNs,
    stalledNs: 0,
    parked: false,
    printed: '',
    children: [],
    serialChildren: false,
    sleptNs: new Map(),
  };
  const residentBlocks = Math.min(grid.blockCount, grid.smCount * grid.blocksPerSm);
  system.observer?.({
    kind: 'kernel-start',
    gridId: grid.id,
    residentBlocks,
    ...describeKernel(system, work, task),
  });
}

/** When a started kernel can next get anywhere. */
export function resumeNs(system: System, run: KernelRun): number {
  if (!run.parked || system.state.cuda.context.sticky) return run.reachedNs;
  const grid = gridOf(system, run);
  return grid && system.machine.canRun(grid) ? Math.max(run.reachedNs, system.state.nowNs) : Infinity;
}

function failureOf({ kind, reason }: Fault): Failure {
  if (kind === 'misaligned') return { error: 'MisalignedAddress', why: reason };
  return { error: kind === 'trap' ? 'LaunchFailure' : 'IllegalAddress', why: reason };
}

function takeFault(system: System, work: Work, run: KernelRun, fault: Fault): void {
  system.machine.state.fault = null;
  if (fault.kind === 'limit' || fault.kind === 'unsupported')
    return system.stop({ status: fault.kind, ...fault });
  run.failure = failureOf(fault);
  // A bad access is a finding already, and the error code is only its consequence.
  const reported = fault.kind === 'illegal-address' || fault.kind === 'misaligned';
  if (!reported)
    noteUnseen(system, { ...run.failure, call: 'the kernel', span: fault.span ?? work.span, thread: 'any' });
}

/** Runs the kernel for a turn. Gives false if the machine's budget ran out first. */
export function runKernel(system: System, work: Work, atNs: number): boolean {
  const { machine, state, profile } = system;
  const { run } = work;
  const grid = run && gridOf(system, run);
  if (!run || !grid) throw new Error('a running kernel has no grid');
  run.stalledNs += atNs - run.reachedNs;
  state.nowNs = run.reachedNs = atNs;
  state.runner = { work: work.id };
  const killed = state.cuda.context.sticky !== null;
  if (killed) machine.abandonGrid(grid);
  const stop = killed ? 'done' : machine.runGrid(grid);
  if (stop === 'paused') return false;
  state.runner = null;
  if (stop === 'fault' && machine.state.fault) takeFault(system, work, run, machine.state.fault);

  const time = kernelTime(profile, grid, grid.counters, run.arrays);
  // A kernel that has read its own clock cannot have taken less than it saw.
  const clockedNs = profile.speeds.emptyKernelNs + grid.latestClock / profile.speeds.cyclesPerNs;
  const sleptNs = [...run.sleptNs.values()].reduce((most, ns) => Math.max(most, ns), 0);
  state.nowNs = run.reachedNs = Math.max(
    atNs,
    work.startNs + run.stalledNs + sleptNs + Math.max(time.durationNs, clockedNs),
  );
  run.parked = stop === 'waiting';
  if (stop === 'waiting' || stop === 'yield') return true;
  if (grid.order.launchers.length > 0) state.cuda.ordering.families.parents.set(work.id, grid.order);

  // Kernels that overlap share the GPU's throughput, and one that fills it leaves no room for another.
  const { freeNs } = state.cuda;
  freeNs.sms = Math.max(freeNs.sms, work.startNs) + time.wholeGpuNs;
  work.endNs = slicedEndNs(system, work.startNs, Math.max(run.reachedNs, freeNs.sms));
  if (grid.blockCount >= grid.smCount * grid.blocksPerSm) freeNs.room = Math.max(freeNs.room, work.endNs);
  work.phase = 'ending';
  run.result = { counters: grid.counters, bound: time.bound };
  return true;
}

function recordKernel(system: System, work: Work, task: KernelTask): void {
  const { id, stream, span, startNs, endNs, startStep, run } = work;
  const { shape } = task;
  const { kernel, grid, block, step: endStep } = describeKernel(system, work, task);
  const track = trackOf(stream);
  record(system, {
    track,
    name: kernel,
    kind: 'kernel',
    startNs,
    endNs,
    startStep,
    endStep,
    span,
    stream,
    work: id,
  });
  if (!run?.result || system.launches.length >= MOST_LAUNCH_RECORDS) return;
  system.launches.append({
    id,
    gridId: run.gridId,
    kernel,
    function: shape.kernel,
    grid,
    block,
    sharedBytes: staticSharedBytes(system, shape.kernel) + shape.dynamicSharedBytes,
    registers: estimateRegisters(system.machine.program.functions[shape.kernel]),
    occupancy: shapeOccupancy(system, shape),
    stream,
    span,
    startNs,
    durationNs: Math.round(endNs - startNs),
    startStep,
    endStep,
    ...run.result,
  });
}

/** Records the kernels that were under way when the run stopped, as far as they got. */
export function recordUnfinishedKernels(system: System): void {
  for (const work of system.state.cuda.unblocked) {
    const { task, run } = work;
    if (task.kind !== 'kernel' || !run) continue;
    const grid = gridOf(system, run);
    if (grid) {
      const { durationNs, bound } = kernelTime(system.profile, grid, grid.counters, run.arrays);
      work.endNs = Math.max(run.reachedNs, work.startNs + durationNs);
      run.result = { counters: grid.counters, bound };
    }
    recordKernel(system, work, task);
  }
}

export function endKernel(system: System, work: Work, task: KernelTask): void {
  const { cuda } = system.state;
  const { run } = work;
  if (!run) throw new Error('an ending kernel never ran');
  closeMigration(system);
  cuda.context.printed += run.printed;
  cuda.context.assertion += run.assertion ?? '';
  if (run.failure) cuda.context.sticky ??= { ...run.failure, known: false };
  recordOtherSlices(system, work.readyNs, work.endNs);
  recordKernel(system, work, task);
  system.observer?.({
    kind: 'kernel-end',
    durationNs: work.endNs - work.startNs,
    error: run.failure && errorName(run.failure.error),
    ...describeKernel(system, work, task),
  });
  if (run.children.length === 0) return completeWork(system, work);

  // A parent is complete only when its children are, so it stays in the order until then.
  const children = queueChildren(system, work, run);
  cuda.unblocked.splice(cuda.unblocked.indexOf(work), 1);
  work.task = { kind: 'order' };
  work.phase = 'queued';
  work.run = undefined;
  makeWait(cuda, work, children);
}

function queueChildren(system: System, parent: Work, run: KernelRun): Mark[] {
  const latest = new Map<string, Mark>();
  const readyNs = parent.endNs + COSTS.submission;
  const isTail = ({ order }: { order: string }) => order === TAIL_ORDER;
  for (const [index, child] of [...run.children.entries()].sort(([, a], [, b]) => +isTail(a) - +isTail(b))) {
    const order = run.serialChildren ? TAIL_ORDER : child.order;
    const after = order === TAIL_ORDER ? [...latest.values()] : [latest.get(order) ?? NO_MARK];
    const submission = {
      task: child.task,
      span: child.span,
      stream: CHILD_STREAM,
      priority: parent.priority,
      root: parent.root,
      readyNs,
    };
    const { id, mark } = addWork(system.state.cuda, submission, after);
    noteChild(system, parent.id, index, id, isTail(child));
    latest.set(order, mark);
  }
  return [...latest.values()];
}
