// Graphs by stream capture.
import { isNull, offsetPointer } from '../../machine/memory/pointer';
import { COSTS } from '../costs';
import type { ApiCall, ApiTable } from './api';
import { ApiError, invalidValue } from './failures';
import type { Mark } from './happens-before';
import { addWork } from './queue';
import type { Graph, Task } from './state';
import { unsupported } from './structs';
import { capturedGraph, streamOf, submit } from './submit';

const RELAXED_MODE = 2;
const CaptureStatus = { None: 0, Active: 1, Invalidated: 2 } as const;

/** Whether every node comes before one of `ends`, as it does once each forked stream has been waited for. */
function isJoined({ nodes }: Graph, ends: readonly number[]): boolean {
  const reached = new Set(ends);
  for (const index of reached) for (const earlier of nodes[index].after) reached.add(earlier);
  return reached.size === nodes.length;
}

function endCapture(call: ApiCall): void {
  const { context } = call;
  const stream = streamOf(call, call.native.size(0));
  call.give(1, 'u64', 0n);
  if (!stream.capture) throw new ApiError('IllegalState', 'the stream is not being captured');
  const { graph: handle, nodes: ends } = stream.capture;
  const graph = capturedGraph(call, handle);
  if (graph.capture?.stream !== stream.number)
    throw new ApiError('StreamCaptureUnmatched', 'another stream began this capture');
  const { invalid } = graph.capture;
  graph.capture = null;
  context.captures = context.captures.filter((other) => other !== handle);
  for (const member of context.streams.values()) if (member.capture?.graph === handle) member.capture = null;
  if (invalid) throw new ApiError('StreamCaptureInvalidated', 'an earlier call spoilt the capture', true);
  if (!isJoined(graph, ends))
    throw new ApiError('StreamCaptureUnjoined', 'a stream that joined the capture was never waited for');
  call.give(1, 'u64', BigInt(handle));
}

/** A grid frees its packet, so each launch of a graph needs its own. */
function freshCopy({ system }: ApiCall, task: Task): Task {
  if (task.kind !== 'kernel') return task;
  const { memory } = system.machine;
  const size = memory.describe(task.packet.id)?.size ?? 0;
  const packet = memory.allocate({ space: 'packet', origin: 'runtime', size });
  memory.copy(packet, task.packet, size);
  return { ...task, packet };
}

function launchGraph(call: ApiCall): void {
  const graph = call.context.executables.get(call.native.size(0));
  if (!graph) throw invalidValue('the graph was never instantiated, or has been destroyed');
  const stream = streamOf(call, call.native.size(1));
  if (stream.capture) throw unsupported('launching a graph inside a capture');
  const start = submit(call, stream, { kind: 'order' });
  const works: Mark[] = [];
  for (const { task, after, span } of graph.nodes) {
    const submission = {
      task: freshCopy(call, task),
      stream: stream.number,
      priority: stream.priority,
      span,
      readyNs: 0,
    };
    works.push(addWork(call.cuda, submission, [...after.map((node) => works[node]), start]).mark);
  }
  submit(call, stream, { kind: 'order' }, { after: works });
  call.work = works.at(0)?.work;
}

export const graphApi: ApiTable = {
  cudaStreamBeginCapture: {
    begin(call) {
      const { native, context } = call;
      const stream = streamOf(call, native.size(0));
      if (stream.number === 0)
        throw new ApiError('StreamCaptureUnsupported', 'the default stream cannot be captured');
      if (stream.capture) throw new ApiError('IllegalState', 'the stream is being captured already');
      const graph = (call.cuda.nextHandle += 16);
      const capture = { stream: stream.number, relaxed: native.int(1) === RELAXED_MODE, invalid: false };
      context.graphs.set(graph, { nodes: [], capture });
      context.captures.push(graph);
      stream.capture = { graph, nodes: [] };
    },
  },

  cudaStreamEndCapture: { begin: endCapture },

  cudaStreamIsCapturing: {
    begin(call) {
      const { capture } = streamOf(call, call.native.size(0));
      const invalid = capture && capturedGraph(call, capture.graph).capture?.invalid;
      call.give(1, 'i32', CaptureStatus[invalid ? 'Invalidated' : capture ? 'Active' : 'None']);
    },
  },

  cudaGraphInstantiate: {
    begin(call) {
      const graph = capturedGraph(call, call.native.size(1));
      call.charge(COSTS.launch * graph.nodes.length);
      call.context.executables.set(call.giveHandle(0), graph);
    },
  },

  cudaGraphLaunch: { costNs: COSTS.launch, begin: launchGraph },

  cudaGraphGetNodes: {
    begin(call) {
      const { native } = call;
      const [handle, list] = [native.size(0), native.pointer(1)];
      const { length } = capturedGraph(call, handle).nodes;
      const room = isNull(list) ? length : Number(native.load('u64', call.required(2)));
      for (let node = 0; node < room && !isNull(list); node++) {
        native.store(
          'u64',
          offsetPointer(list, 8 * node),
          node < length ? BigInt(handle * 0x10000 + node) : 0n,
        );
      }
      call.give(2, 'u64', BigInt(Math.min(room, length)));
    },
  },

  cudaGraphDestroy: {
    begin({ context, native }) {
      if (!context.graphs.delete(native.size(0))) throw invalidValue('the graph does not exist');
    },
  },

  cudaGraphExecDestroy: {
    begin({ context, native }) {
      if (!context.executables.delete(native.size(0))) throw invalidValue('the graph does not exist');
    },
  },
};
