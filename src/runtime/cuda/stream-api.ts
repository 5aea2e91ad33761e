// Streams, events and queued host functions.
import type { Pointer } from '../../machine/memory/pointer';
import { COSTS } from '../costs';
import { makeRoom } from '../limits';
import type { ApiCall, ApiTable, DeviceCall } from './api';
import { ApiError, invalidValue } from './failures';
import { follows, type Mark, NO_MARK } from './happens-before';
import { runOf } from './kernel-run';
import { predecessors } from './queue';
import type { CudaEvent, Stream } from './state';
import { unsupported } from './structs';
import { addStream, refuseCaptured, streamOf, submit } from './submit';

const NON_BLOCKING = 1;
const EventFlag = { Blocking: 1, Untimed: 2, Interprocess: 4, All: 7 } as const;
export const PRIORITY_RANGE = { least: 0, greatest: -5 } as const;
/** The GPU's clock for events ticks this often. */
const EVENT_TICK_NS = 32;

function createStream(call: ApiCall, flags: number, priority: number): void {
  if (flags > NON_BLOCKING) throw invalidValue('the flags are not known');
  const clamped = Math.min(PRIORITY_RANGE.least, Math.max(PRIORITY_RANGE.greatest, priority));
  addStream(call, call.giveHandle(0), flags === NON_BLOCKING, clamped);
}

function createEvent(call: ApiCall, flags: number): void {
  if (flags > EventFlag.All) throw invalidValue('the flags are not known');
  const [timed, blocking] = [(flags & EventFlag.Untimed) === 0, (flags & EventFlag.Blocking) !== 0];
  if (timed && flags & EventFlag.Interprocess) throw invalidValue('an interprocess event cannot keep time');
  makeRoom('events', call.context.events.size);
  call.context.events.set(call.giveHandle(0), { timed, blocking, mark: NO_MARK, timeNs: 0, capture: null });
}

function eventOf({ context, native }: ApiCall, index: number): CudaEvent {
  const event = context.events.get(native.size(index));
  if (!event)
    throw new ApiError('InvalidResourceHandle', 'the event was never created, or has been destroyed');
  return event;
}

function runningEvent(call: ApiCall, index: number): CudaEvent {
  const event = eventOf(call, index);
  if (event.capture)
    throw new ApiError('CapturedEvent', 'the event was last recorded in a capture, so it never happens');
  return event;
}

/** Waiting for the default stream is waiting for every stream that it would wait for. */
function pendingWork(call: ApiCall, stream: Stream): Mark[] {
  refuseCaptured(call, stream);
  return stream.number === 0 ? predecessors(call.cuda, stream) : [stream.last];
}

function recordEvent(call: ApiCall): void {
  const [event, stream] = [eventOf(call, 0), streamOf(call, call.native.size(1))];
  event.mark = stream.capture ? NO_MARK : submit(call, stream, { kind: 'event', event: call.native.size(0) });
  event.capture = stream.capture;
}

function waitForEvent(call: ApiCall): void {
  const stream = streamOf(call, call.native.size(0));
  const event = eventOf(call, 1);
  const point = event.capture && call.context.captures.includes(event.capture.graph) ? event.capture : null;
  if (!point) {
    if (stream.capture && call.cuda.work.has(event.mark.work)) {
      throw new ApiError('StreamCaptureIsolation', 'a capture cannot wait for work outside it');
    }
    if (!stream.capture)
      submit(call, stream, { kind: 'order', awaits: event.mark.work }, { after: [event.mark], delayNs: 0 });
    return;
  }
  if (stream.number === 0)
    throw new ApiError('StreamCaptureImplicit', 'the default stream cannot join a capture');
  if (stream.capture && stream.capture.graph !== point.graph)
    throw new ApiError('StreamCaptureMerge', 'it would join two captures');
  stream.capture = {
    graph: point.graph,
    nodes: [...new Set([...(stream.capture?.nodes ?? []), ...point.nodes])],
  };
}

export function hostFunctionAt({ system }: ApiCall, pointer: Pointer): number {
  const index = system.machine.program.functionAt(pointer);
  if (index === undefined) throw invalidValue('the function pointer is not valid');
  return index;
}

function queueHostFunction(call: ApiCall, isCallback: boolean): void {
  const { native } = call;
  const [handle, data] = [native.size(0), native.pointer(2)];
  const index = hostFunctionAt(call, native.pointer(1));
  if (isCallback && native.uint(3) !== 0) throw invalidValue('the flags must be 0');
  const queue = streamOf(call, handle);
  if (isCallback) refuseCaptured(call, queue);
  const stream = isCallback ? native.pointer(0) : undefined;
  submit(call, queue, { kind: 'host-function', function: index, data, stream });
}

/** A kernel's streams and events are only names: the order that they give is kept by `submitChild`. */
const giveName = (call: DeviceCall): void => void call.giveHandle(0);
const forgetName = (): void => undefined;

export const streamApi = {
  cudaStreamCreate: { costNs: COSTS.streamCreate, begin: (call) => createStream(call, 0, 0) },
  cudaStreamCreateWithFlags: {
    costNs: COSTS.streamCreate,
    begin: (call) => createStream(call, call.native.uint(1), 0),
    device: giveName,
  },
  cudaStreamCreateWithPriority: {
    costNs: COSTS.streamCreate,
    begin: (call) => createStream(call, call.native.uint(1), call.native.int(2)),
  },

  cudaStreamDestroy: {
    begin(call) {
      const handle = call.native.size(0);
      const stream = streamOf(call, handle);
      if (stream.number === 0 || !call.context.streams.delete(handle)) {
        throw new ApiError('InvalidResourceHandle', 'a default stream cannot be destroyed');
      }
      if (!follows(call.cuda.ordering.known, stream.last)) call.context.drainingStreams.push(stream);
    },
    device: forgetName,
  },

  cudaStreamSynchronize: {
    costNs: COSTS.synchronize,
    begin: (call) => call.waitFor(pendingWork(call, streamOf(call, call.native.size(0)))),
  },

  cudaStreamQuery: {
    polls: true,
    finish(call) {
      const pending = pendingWork(call, streamOf(call, call.native.size(0)));
      return call.hasEnded(pending) ? undefined : 'NotReady';
    },
  },

  cudaStreamWaitEvent: {
    begin: waitForEvent,
    device({ system, native }) {
      runOf(system, native).serialChildren = true;
    },
  },

  cudaStreamGetFlags: {
    begin: (call) => call.give(1, 'u32', Number(streamOf(call, call.native.size(0)).nonBlocking)),
  },
  cudaStreamGetPriority: {
    begin: (call) => call.give(1, 'i32', streamOf(call, call.native.size(0)).priority),
  },
  cudaLaunchHostFunc: { costNs: COSTS.launch, begin: (call) => queueHostFunction(call, false) },
  cudaStreamAddCallback: { costNs: COSTS.launch, begin: (call) => queueHostFunction(call, true) },

  cudaEventCreate: { begin: (call) => createEvent(call, 0) },
  cudaEventCreateWithFlags: { begin: (call) => createEvent(call, call.native.uint(1)), device: giveName },

  cudaEventDestroy: {
    begin(call) {
      eventOf(call, 0);
      call.context.events.delete(call.native.size(0));
    },
    device: forgetName,
  },

  cudaEventRecord: { costNs: COSTS.eventRecord, begin: recordEvent, device: forgetName },
  cudaEventRecordWithFlags: {
    costNs: COSTS.eventRecord,
    begin(call) {
      if (call.native.uint(2) !== 0) throw unsupported('recording an event as a node of a graph');
      recordEvent(call);
    },
  },

  cudaEventSynchronize: {
    begin(call) {
      const { mark, blocking } = runningEvent(call, 0);
      call.waitFor([mark], blocking);
    },
  },

  cudaEventQuery: {
    polls: true,
    finish: (call) => (call.hasEnded([runningEvent(call, 0).mark]) ? undefined : 'NotReady'),
  },

  cudaEventElapsedTime: {
    finish(call) {
      const events = [runningEvent(call, 1), runningEvent(call, 2)];
      if (events.some(({ mark }) => mark.work === 0))
        throw new ApiError('InvalidResourceHandle', 'one of the events has not been recorded');
      if (events.some(({ timed }) => !timed)) {
        throw new ApiError('InvalidResourceHandle', 'one of the events was made with cudaEventDisableTiming');
      }
      if (!call.hasEnded(events.map(({ mark }) => mark))) {
        throw new ApiError(
          'NotReady',
          'one of the events has not happened yet; wait for it with cudaEventSynchronize',
        );
      }
      const [start, end] = events.map(({ timeNs }) => Math.round(timeNs / EVENT_TICK_NS) * EVENT_TICK_NS);
      call.give(0, 'f32', (end - start) / 1e6);
      return undefined;
    },
  },
} satisfies ApiTable;
