// Putting a task in a stream, or in the graph that the stream is capturing.
import { noteChildLaunch } from '../../machine/races/ordering';
import { COSTS } from '../costs';
import { makeRoom } from '../limits';
import type { ApiCall, DeviceCall } from './api';
import { ApiError, invalidValue } from './failures';
import { type Mark, NO_MARK } from './happens-before';
import { runOf, TAIL_ORDER } from './kernel-run';
import { addWork, latestWork, predecessors } from './queue';
import type { Graph, Stream, Task } from './state';

const StreamHandle = { Legacy: 1, PerThread: 2, Tail: 3, FireAndForget: 4 } as const;

export function addStream(
  { cuda, context }: ApiCall,
  handle: number,
  nonBlocking: boolean,
  priority: number,
): void {
  makeRoom('streams', context.streams.size);
  context.streams.set(handle, {
    number: cuda.nextStream++,
    nonBlocking,
    priority,
    last: NO_MARK,
    capture: null,
  });
}

function perThreadHandle(call: ApiCall): number {
  let handle = call.context.threadStreams.get(call.host.index);
  if (handle === undefined) {
    handle = call.cuda.nextHandle += 16;
    call.context.threadStreams.set(call.host.index, handle);
    addStream(call, handle, false, 0);
  }
  return handle;
}

export function streamOf(call: ApiCall, handle: number): Stream {
  const key =
    handle === StreamHandle.PerThread ? perThreadHandle(call) : handle === StreamHandle.Legacy ? 0 : handle;
  const stream = call.context.streams.get(key);
  if (!stream)
    throw new ApiError('InvalidResourceHandle', 'the stream was never created, or has been destroyed');
  return stream;
}

export function capturedGraph({ context }: ApiCall, graph: number): Graph {
  const found = context.graphs.get(graph);
  if (!found) throw invalidValue('the graph does not exist');
  return found;
}

function invalidate(call: ApiCall, graph: number): void {
  const { capture } = capturedGraph(call, graph);
  if (capture) capture.invalid = true;
}

/** A call that waits for or looks at a stream's work cannot be recorded, and spoils the capture. */
export function refuseCaptured(call: ApiCall, stream: Stream): void {
  if (stream.capture) {
    invalidate(call, stream.capture.graph);
    throw new ApiError(
      'StreamCaptureUnsupported',
      'the stream is being captured, so its work is not running',
    );
  }
  if (stream.number !== 0 || call.context.captures.length === 0) return;
  for (const { capture, nonBlocking } of call.context.streams.values()) {
    if (!capture || nonBlocking) continue;
    invalidate(call, capture.graph);
    throw new ApiError(
      'StreamCaptureImplicit',
      'the default stream would wait for a stream that is being captured',
    );
  }
}

/** For a call that acts on the whole device. A relaxed capture lets through those that do not wait. */
export function refuseDuringCapture(call: ApiCall, waits: boolean): void {
  for (const graph of call.context.captures) {
    if (!waits && capturedGraph(call, graph).capture?.relaxed) continue;
    invalidate(call, graph);
    throw new ApiError('StreamCaptureUnsupported', 'it may not be called while a stream is being captured');
  }
}

export function waitForDevice(call: ApiCall): void {
  refuseDuringCapture(call, true);
  call.waitFor(latestWork(call.cuda));
}

export interface SubmitOptions {
  /** Work in other streams that it must follow too. */
  readonly after?: readonly Mark[];
  readonly delayNs?: number;
}

/** Gives `NO_MARK` if the task was captured. */
export function submit(call: ApiCall, stream: Stream, task: Task, options: SubmitOptions = {}): Mark {
  const { after = [], delayNs = COSTS.submission } = options;
  const { span } = call.native;
  if (stream.capture) {
    const { nodes, capture } = capturedGraph(call, stream.capture.graph);
    if (capture?.invalid)
      throw new ApiError('StreamCaptureInvalidated', 'an earlier call spoilt the capture', true);
    makeRoom('nodes in one graph', nodes.length);
    const index = nodes.push({ task, after: stream.capture.nodes, span }) - 1;
    stream.capture = { graph: stream.capture.graph, nodes: [index] };
    return NO_MARK;
  }
  refuseCaptured(call, stream);
  const submission = {
    task,
    stream: stream.number,
    priority: stream.priority,
    span,
    readyNs: call.nowNs + delayNs,
  };
  const work = addWork(call.cuda, submission, [...predecessors(call.cuda, stream), ...after]);
  call.work = work.id;
  return (stream.last = work.mark);
}

/** From a kernel. The work starts once the parent's own threads have ended. */
export function submitChild({ system, native }: DeviceCall, handle: number, task: Task): void {
  const { children } = runOf(system, native);
  const orders: Record<number, string> = {
    0: `block ${native.warp.block?.index}`,
    [StreamHandle.Tail]: TAIL_ORDER,
    [StreamHandle.FireAndForget]: `child ${children.length}`,
  };
  noteChildLaunch(native.warp, native.lane, native.span);
  makeRoom('launches from kernels waiting at once', children.length + system.state.cuda.work.size);
  children.push({ task, span: native.span, order: orders[handle] ?? `stream ${handle}` });
}
