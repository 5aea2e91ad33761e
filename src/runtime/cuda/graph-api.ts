// Capturing, instantiating and launching graphs.
import { COSTS } from '../costs';
import type { ApiCall, ApiTable } from './api';
import { ApiError, invalidValue } from './failures';
import type { Mark } from './happens-before';
import { addWork } from './queue';
import type { Graph, Task } from './state';
import { unsupported } from './structs';
import { capturedGraph, streamOf, submit } from './submit';

const RELAXED_MODE = 2;
const UpdateResult = { Success: 0, TopologyChanged: 2, NodeTypeChanged: 3 } as const;
const UPDATE_INFO_BYTES = 24;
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

/** The instance that argument 0 names. */
export function executableOf({ context, native }: ApiCall): Graph {
  const graph = context.executables.get(native.size(0));
  if (!graph) throw invalidValue('the graph was never instantiated, or has been destroyed');
  return graph;
}

/** The nodes' indexes, each after all that it must follow. */
function launchOrder({ nodes }: Graph): Set<number> {
  const order = new Set<number>();
  while (order.size < nodes.length) {
    const placed = order.size;
    nodes.forEach(({ after }, index) => after.every((earlier) => order.has(earlier)) && order.add(index));
    if (order.size === placed) throw invalidValue("the graph's dependencies make a cycle");
  }
  return order;
}

function updateResult({ nodes: old }: Graph, { nodes }: Graph): number {
  if (
    old.length !== nodes.length ||
    old.some(({ after }, index) => after.join() !== nodes[index].after.join())
  )
    return UpdateResult.TopologyChanged;
  const sameKinds = old.every(({ task }, index) => task.kind === nodes[index].task.kind);
  return sameKinds ? UpdateResult.Success : UpdateResult.NodeTypeChanged;
}

function updateExecutable(call: ApiCall): void {
  const graph = capturedGraph(call, call.native.size(1));
  const result = updateResult(executableOf(call), graph);
  call.native.fill(call.required(2), 0, UPDATE_INFO_BYTES);
  call.give(2, 'i32', result);
  if (result !== UpdateResult.Success)
    throw new ApiError('GraphExecUpdateFailure', 'the new graph does not have the same shape');
  call.context.executables.set(call.native.size(0), { nodes: [...graph.nodes], capture: null });
}

function launchGraph(call: ApiCall): void {
  const graph = executableOf(call);
  const stream = streamOf(call, call.native.size(1));
  if (stream.capture) throw unsupported('launching a graph inside a capture');
  const start = submit(call, stream, { kind: 'order' });
  const works: Mark[] = [];
  for (const index of launchOrder(graph)) {
    const { task, after, span } = graph.nodes[index];
    const submission = {
      task: freshCopy(call, task),
      stream: stream.number,
      priority: stream.priority,
      span,
      readyNs: 0,
    };
    works[index] = addWork(call.cuda, submission, [...after.map((node) => works[node]), start]).mark;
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
      launchOrder(graph);
      call.context.executables.set(call.giveHandle(0), { nodes: [...graph.nodes], capture: null });
    },
  },

  cudaGraphLaunch: { costNs: COSTS.launch, begin: launchGraph },

  cudaGraphUpload: { begin: executableOf },
  cudaGraphExecUpdate: { begin: updateExecutable },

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
