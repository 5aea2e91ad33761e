// A kernel's life on the GPU: it runs on the machine at its modelled start, and ends at its modelled end.
import type { Fault } from '../../machine/fault';
import type { NativeCall } from '../../machine/native';
import type { Grid } from '../../machine/state';
import { COSTS } from '../costs';
import type { System } from '../system';
import { noteChild } from './child-order';
import { errorName, noteUnseen } from './failures';
import { type Mark, NO_MARK } from './happens-before';
import { describeKernel, reachableBytes, recordKernel, timeKernel } from './launch-record';
import { closeMigration } from './migration';
import { addWork, completeWork, makeWait } from './queue';
import { CHILD_STREAM, type Failure, type KernelRun, type KernelTask, type Work } from './state';
import { recordOtherSlices, slicedEndNs } from './time-slices';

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

export function startKernel(system: System, work: Work, task: KernelTask): void {
  closeMigration(system);
  const arrayBytes = reachableBytes(system, task);
  const grid = system.machine.startGrid({ ...task.shape, span: work.span }, task.packet);
  grid.order.ancestors = system.state.cuda.ordering.families.ancestors.get(work.id) ?? [];
  work.phase = 'running';
  work.run = {
    gridId: grid.id,
    arrayBytes,
    migrated: new Map(),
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

  const result = timeKernel(system, grid, run, stop === 'done');
  const { time } = result;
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
  run.result = result;
  return true;
}

/** Records the kernels that were under way when the run stopped, as far as they got. */
export function recordUnfinishedKernels(system: System): void {
  for (const work of system.state.cuda.unblocked) {
    const { task, run } = work;
    if (task.kind !== 'kernel' || !run) continue;
    const grid = gridOf(system, run);
    if (grid) {
      run.result = timeKernel(system, grid, run, false);
      work.endNs = Math.max(run.reachedNs, work.startNs + run.result.time.durationNs);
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
  const { families } = system.state.cuda.ordering;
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
    families.children.set(id, { parent: parent.id, queue: order === TAIL_ORDER ? undefined : order });
    latest.set(order, mark);
  }
  if (latest.size > 1) families.broods.set(parent.id, []);
  return [...latest.values()];
}
