// The GPU's side of the system loop: which work moves next, and moving it.
import { COSTS } from '../costs';
import { startThread } from '../host-threads';
import type { System } from '../system';
import { releaseAllocation } from './allocations';
import { errorCode } from './failures';
import { endKernel, resumeNs, runKernel, startKernel } from './kernel-run';
import { learn, noteLifetime } from './missing-sync';
import { completeWork, recordWork } from './queue';
import type { HostFunctionTask, Work } from './state';
import { ownTurnNs } from './time-slices';
import { engineOf, reach, runTransfer } from './transfers';

export interface GpuEvent {
  readonly work: Work;
  readonly atNs: number;
}

function nextMoveNs(system: System, work: Work): number {
  if (work.phase === 'ending') return work.endNs;
  if (work.phase === 'running') return work.run ? resumeNs(system, work.run) : Infinity;
  const engine = engineOf(work.task);
  const readyNs = Math.max(work.readyNs, engine ? system.state.cuda.freeNs[engine] : 0);
  return work.task.kind === 'kernel' ? ownTurnNs(system, readyNs) : readyNs;
}

/** At one instant, what ends goes before what starts, and then the most urgent, and then the oldest. */
function goesFirst(a: Work, b: Work): boolean {
  if ((a.phase === 'ending') !== (b.phase === 'ending')) return a.phase === 'ending';
  return a.priority === b.priority ? a.id < b.id : a.priority < b.priority;
}

export function nextGpuEvent(system: System): GpuEvent | undefined {
  let next: GpuEvent | undefined;
  for (const work of system.state.cuda.unblocked) {
    const atNs = nextMoveNs(system, work);
    if (atNs === Infinity) continue;
    if (!next || atNs < next.atNs || (atNs === next.atNs && goesFirst(work, next.work)))
      next = { work, atNs };
  }
  return next;
}

/** Gives false if the machine's budget ran out first. */
export function advanceGpu(system: System, { work, atNs }: GpuEvent): boolean {
  if (work.phase === 'running') return runKernel(system, work, atNs);
  return work.phase === 'queued' ? start(system, work, atNs) : end(system, work);
}

function start(system: System, work: Work, atNs: number): boolean {
  const { machine, state } = system;
  // After a kernel's fault the context runs nothing more.
  if (state.cuda.context.sticky) discardTask(system, work);
  const { task } = work;
  const isStep = task.kind !== 'order' && task.kind !== 'event' && task.kind !== 'free';
  if ('extent' in task && !machine.isReadyToWrite(task.to.pointer, reach(task.to, task.extent))) return false;
  if (isStep && !machine.beginStep()) return false;
  state.nowNs = work.startNs = work.endNs = atNs;
  work.startStep = machine.state.step;
  work.phase = 'ending';
  switch (task.kind) {
    case 'kernel':
      startKernel(system, work, task);
      break;
    case 'copy':
    case 'memset':
    case 'prefetch':
      runTransfer(system, work, task);
      break;
    case 'host-function':
      startHostFunction(system, work, task);
      break;
    case 'event':
      work.endNs += COSTS.event;
      break;
    case 'free':
      noteLifetime(system, work, task.allocation, 'the free');
      releaseAllocation(system, task.allocation);
      break;
    case 'order':
      break;
  }
  return true;
}

function startHostFunction(system: System, work: Work, task: HostFunctionTask): void {
  const { id, stream, span, startNs, startStep } = work;
  const status = errorCode(system.state.cuda.context.sticky?.error ?? 'Success');
  const args = task.stream ? [task.stream, status, task.data] : [task.data];
  work.phase = 'running';
  // The function may tell the program's threads that it has been reached.
  learn(system, [work.mark]);
  startThread(system, task.function, args, startNs + COSTS.wakeAsleep, id);
  system.flushDevicePrintf();
  system.observer?.({ kind: 'host-function', step: startStep, work: id, stream, span });
}

function discardTask({ machine }: System, work: Work): void {
  const { task } = work;
  if (task.kind === 'host-function' && task.stream) return;
  if (task.kind === 'kernel') machine.memory.free(task.packet.id);
  if (task.kind === 'copy' && task.stagedFrom !== undefined) machine.memory.free(task.from.pointer.id);
  work.task = { kind: 'order' };
}

function end(system: System, work: Work): boolean {
  const { machine, state } = system;
  const { id, task, endNs } = work;
  if (task.kind === 'kernel' && !machine.beginStep()) return false;
  state.nowNs = endNs;
  if (task.kind === 'kernel') {
    endKernel(system, work, task);
    return true;
  }
  const awaits = (task.kind === 'order' && task.awaits) || undefined;
  if (task.kind === 'event' || task.kind === 'host-function' || awaits) {
    const name = awaits ? 'wait for event' : task.kind === 'event' ? 'event' : 'host function';
    recordWork(system, work, { name, kind: task.kind === 'host-function' ? task.kind : 'event', awaits });
  }
  const event = task.kind === 'event' ? state.cuda.context.events.get(task.event) : undefined;
  if (event?.mark.work === id) event.timeNs = endNs;
  completeWork(system, work);
  return true;
}

/** The driver's thread has returned from a queued host function. */
export function endHostFunction({ state }: System, id: number, atNs: number): void {
  const work = state.cuda.work.get(id);
  if (!work) return;
  work.phase = 'ending';
  work.endNs = atNs;
}
