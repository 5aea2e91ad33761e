// The order of GPU work: what each piece must wait for, and who waits for it.
import type { Span } from '../../ir/span';
import { COSTS } from '../costs';
import { release } from '../host-threads';
import type { TimelineEntry } from '../records';
import type { System } from '../system';
import { record } from '../timeline';
import { follows, type Mark, markWork, NO_MARK } from './happens-before';
import { closeWorkFootprint } from './missing-sync';
import { CHILD_STREAM, type CudaState, type Stream, type Task, type Work } from './state';

export interface Submission {
  readonly task: Task;
  readonly stream: number;
  readonly priority: number;
  readonly span?: Span;
  readonly readyNs: number;
  readonly root?: number;
}

export function trackOf(stream: number): string {
  if (stream === CHILD_STREAM) return 'child grids';
  return stream === 0 ? 'default stream' : `stream ${stream}`;
}

/** Puts work on its stream's track, as far as this step. */
export function recordWork(
  system: System,
  { id, stream, span, startNs, endNs, startStep }: Work,
  { name, kind, awaits }: Pick<TimelineEntry, 'name' | 'kind' | 'awaits'>,
): void {
  const [track, endStep] = [trackOf(stream), system.machine.state.step];
  record(system, { track, name, kind, startNs, endNs, startStep, endStep, span, stream, work: id, awaits });
}

export function addWork(cuda: CudaState, submission: Submission, after: readonly Mark[]): Work {
  const { task, stream, priority, span, readyNs, root } = submission;
  const { chainEnds, known } = cuda.ordering;
  const id = cuda.nextWork++;
  const work: Work = {
    id,
    root: root ?? id,
    mark: root === undefined ? markWork(chainEnds, known, id, after) : { ...NO_MARK, work: id },
    touches: undefined,
    task,
    stream,
    priority,
    span,
    phase: 'queued',
    blockers: 0,
    dependents: [],
    readyNs,
    startNs: 0,
    endNs: 0,
    startStep: 0,
    run: undefined,
  };
  cuda.work.set(work.id, work);
  makeWait(cuda, work, after);
  return work;
}

export function makeWait(cuda: CudaState, work: Work, after: readonly Mark[]): void {
  for (const { work: id } of after) {
    const earlier = cuda.work.get(id);
    if (!earlier) continue;
    earlier.dependents.push(work.id);
    work.blockers++;
  }
  if (work.blockers === 0) cuda.unblocked.push(work);
}

function allStreams({ context, ordering }: CudaState): Stream[] {
  context.drainingStreams = context.drainingStreams.filter(({ last }) => !follows(ordering.known, last));
  return [...context.streams.values(), ...context.drainingStreams];
}

/** What the stream's next work must follow. The default stream and the blocking ones wait for each other. */
export function predecessors(cuda: CudaState, stream: Stream): Mark[] {
  if (stream.nonBlocking) return [stream.last];
  if (stream.number !== 0) return [stream.last, cuda.context.streams.get(0)?.last ?? NO_MARK];
  return allStreams(cuda)
    .filter(({ nonBlocking }) => !nonBlocking)
    .map(({ last }) => last);
}

/** When these have ended, so has everything queued so far. */
export function latestWork(cuda: CudaState): Mark[] {
  return allStreams(cuda).map(({ last }) => last);
}

/** Lets go of the host threads for which this was the last work awaited. */
export function releaseWaiters(system: System, id: number, atNs: number, notices: boolean): void {
  for (const host of system.state.hosts.values()) {
    const { wait } = host;
    if (wait?.kind !== 'gpu') continue;
    wait.work = wait.work.filter((awaited) => awaited !== id);
    const wakeNs = wait.asleep ? COSTS.wakeAsleep : COSTS.wakeSpinning;
    if (wait.work.length === 0) release(system, host, atNs + (notices ? wakeNs : 0));
  }
}

export function completeWork(system: System, work: Work): void {
  const { cuda } = system.state;
  closeWorkFootprint(system, work);
  cuda.work.delete(work.id);
  cuda.unblocked.splice(cuda.unblocked.indexOf(work), 1);
  for (const id of work.dependents) {
    const dependent = cuda.work.get(id);
    if (!dependent) continue;
    dependent.readyNs = Math.max(dependent.readyNs, work.endNs);
    if (--dependent.blockers === 0) cuda.unblocked.push(dependent);
  }
  releaseWaiters(system, work.id, work.endNs, true);
}
