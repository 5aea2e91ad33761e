// The order of GPU work: what each piece must wait for, and who waits for it.
import type { Span } from '../../ir/span';
import { COSTS } from '../costs';
import { release } from '../host-threads';
import type { System } from '../system';
import { CHILD_STREAM, type CudaState, type Stream, type Task, type Work } from './state';

export interface Submission {
  readonly task: Task;
  readonly stream: number;
  readonly priority: number;
  readonly span?: Span;
  readonly readyNs: number;
}

export function trackOf(stream: number): string {
  if (stream === CHILD_STREAM) return 'child grids';
  return stream === 0 ? 'default stream' : `stream ${stream}`;
}

export function addWork(cuda: CudaState, submission: Submission, after: readonly number[]): Work {
  const { task, stream, priority, span, readyNs } = submission;
  const work: Work = {
    id: cuda.nextWork++,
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

export function makeWait(cuda: CudaState, work: Work, after: readonly number[]): void {
  for (const id of after) {
    const earlier = cuda.work.get(id);
    if (!earlier) continue;
    earlier.dependents.push(work.id);
    work.blockers++;
  }
  if (work.blockers === 0) cuda.unblocked.push(work);
}

function allStreams({ context, work }: CudaState): Stream[] {
  context.drainingStreams = context.drainingStreams.filter(({ last }) => work.has(last));
  return [...context.streams.values(), ...context.drainingStreams];
}

/** What the stream's next work must follow. The default stream and the blocking ones wait for each other. */
export function predecessors(cuda: CudaState, stream: Stream): number[] {
  if (stream.nonBlocking) return [stream.last];
  if (stream.number !== 0) return [stream.last, cuda.context.streams.get(0)?.last ?? 0];
  return allStreams(cuda).flatMap(({ nonBlocking, last }) => (nonBlocking ? [] : [last]));
}

/** When these have ended, so has everything queued so far. */
export function latestWork(cuda: CudaState): number[] {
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
