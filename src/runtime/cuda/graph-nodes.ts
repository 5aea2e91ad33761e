// Building a graph node by node, and changing or asking about its nodes.
import { makeRoom } from '../limits';
import { isNull, offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { Api, ApiCall, ApiTable } from './api';
import { checkCopy, checkMemset, type CopyRequest, linearCopy, patternOf } from './copy';
import { boxRequest } from './copy-api';
import { invalidValue } from './failures';
import { executableOf } from './graph-api';
import { kernelAt, packEach, prepareLaunch } from './launch';
import type { Graph, Task } from './state';
import { hostFunctionAt } from './stream-api';
import { readDim3, readSize, readSizes } from './structs';
import { capturedGraph } from './submit';

/** A node's handle is its graph's, times this, plus its index. */
const MOST_NODES = 0x100000;
const NODE_TYPES: Partial<Record<Task['kind'], number>> = {
  kernel: 0,
  copy: 1,
  memset: 2,
  'host-function': 3,
};
const ORDER_NODE_TYPES = { empty: 5, allocation: 10, release: 11 } as const;

const nodeHandle = (graph: number, index: number): bigint => BigInt(graph * MOST_NODES + index);

function indexIn({ nodes }: Graph, graph: number, node: number): number {
  const index = node - graph * MOST_NODES;
  if (index < 0 || index >= nodes.length) throw invalidValue('the node is not in this graph');
  return index;
}

function nodeAt(call: ApiCall, argument: number): [Graph, number] {
  const node = call.native.size(argument);
  const handle = Math.floor(node / MOST_NODES);
  const graph = capturedGraph(call, handle);
  return [graph, indexIn(graph, handle, node)];
}

function readNodeList(call: ApiCall, handle: number, argument: number, length: number): number[] {
  const graph = capturedGraph(call, handle);
  return Array.from({ length }, (_, position) =>
    indexIn(graph, handle, readSize(call.native, call.required(argument), 8 * position)),
  );
}

/** Each takes the new node, the graph, the nodes to follow and their count, and then its own arguments. */
function adder(makeTask: (call: ApiCall) => Task): Api {
  return {
    begin(call) {
      const { native } = call;
      const handle = native.size(1);
      const after = readNodeList(call, handle, 2, native.size(3));
      const { nodes } = capturedGraph(call, handle);
      makeRoom('nodes in one graph', nodes.length);
      const count = nodes.push({
        task: makeTask(call),
        after,
        span: native.span,
      });
      call.give(0, 'u64', nodeHandle(handle, count - 1));
    },
  };
}

/** From a `cudaKernelNodeParams`. */
function kernelTask(call: ApiCall, at: Pointer): Task {
  const { native } = call;
  const kernel = kernelAt(call, native.load('pointer', at));
  return prepareLaunch(call, {
    kernel,
    grid: readDim3(native, offsetPointer(at, 8)),
    block: readDim3(native, offsetPointer(at, 20)),
    sharedBytes: native.load('u32', offsetPointer(at, 32)),
    stream: 0,
    pack: packEach(call, kernel, native.load('pointer', offsetPointer(at, 40))),
  });
}

/** From a `cudaMemsetParams`. */
function memsetTask(call: ApiCall, at: Pointer): Task {
  const { native } = call;
  const [value, elementBytes] = [16, 20].map((offset) => native.load('u32', offsetPointer(at, offset)));
  if (![1, 2, 4].includes(elementBytes)) throw invalidValue('an element must have 1, 2 or 4 bytes');
  const [, width, height] = readSizes(native, offsetPointer(at, 16));
  const pitch = height > 1 ? readSize(native, at, 8) : width * elementBytes;
  const to = { pointer: native.load('pointer', at), pitch, slicePitch: 0 };
  return checkMemset(call, to, [width * elementBytes, height, 1], patternOf(value, elementBytes))[0];
}

const copyAdder = (request: (call: ApiCall) => CopyRequest): Api =>
  adder((call) => checkCopy(call, request(call)).task);

function replaceKernel(call: ApiCall, { nodes }: Graph, index: number, parameters: Pointer): void {
  if (nodes.at(index)?.task.kind !== 'kernel') throw invalidValue('the node is not a kernel node');
  nodes[index] = { ...nodes[index], task: kernelTask(call, parameters) };
}

/** Fills argument 1 with the nodes that `isListed` picks, or only counts them if it is null. */
function lister(isListed: (node: Graph['nodes'][number]) => boolean): Api {
  return {
    begin(call) {
      const { native } = call;
      const [handle, list] = [native.size(0), native.pointer(1)];
      const listed = capturedGraph(call, handle).nodes.flatMap((node, index) =>
        isListed(node) ? [nodeHandle(handle, index)] : [],
      );
      const room = isNull(list) ? listed.length : readSize(native, call.required(2), 0);
      for (let position = 0; position < room && !isNull(list); position++)
        native.store('u64', offsetPointer(list, 8 * position), listed.at(position) ?? 0n);
      call.give(2, 'u64', BigInt(Math.min(room, listed.length)));
    },
  };
}

export const graphNodeApi: ApiTable = {
  cudaGraphCreate: {
    begin(call) {
      if (call.native.uint(1) !== 0) throw invalidValue('the flags must be 0');
      call.context.graphs.set(call.giveHandle(0), { nodes: [], capture: null });
    },
  },

  cudaGraphAddEmptyNode: adder(() => ({ kind: 'order' })),
  cudaGraphAddKernelNode: adder((call) => kernelTask(call, call.required(4))),
  cudaGraphAddMemsetNode: adder((call) => memsetTask(call, call.required(4))),
  cudaGraphAddMemcpyNode: copyAdder((call) => boxRequest(call, call.required(4))),
  cudaGraphAddMemcpyNode1D: copyAdder(({ native }) =>
    linearCopy(native.pointer(4), native.pointer(5), native.size(6), native.int(7)),
  ),
  cudaGraphAddHostNode: adder((call) => {
    const [pointer, data] = [0, 8].map((offset) =>
      call.native.load('pointer', offsetPointer(call.required(4), offset)),
    );
    return { kind: 'host-function', function: hostFunctionAt(call, pointer), data };
  }),

  cudaGraphAddDependencies: {
    begin(call) {
      const handle = call.native.size(0);
      const { nodes } = capturedGraph(call, handle);
      const [from, to] = [1, 2].map((argument) => readNodeList(call, handle, argument, call.native.size(4)));
      to.forEach((later, edge) => {
        if (nodes[later].after.includes(from[edge])) throw invalidValue('the dependency is there already');
        nodes[later] = { ...nodes[later], after: [...nodes[later].after, from[edge]] };
      });
    },
  },

  cudaGraphKernelNodeSetParams: {
    begin: (call) => replaceKernel(call, ...nodeAt(call, 0), call.required(1)),
  },
  cudaGraphExecKernelNodeSetParams: {
    begin: (call) => replaceKernel(call, executableOf(call), nodeAt(call, 1)[1], call.required(2)),
  },

  cudaGraphGetNodes: lister(() => true),
  cudaGraphGetRootNodes: lister(({ after }) => after.length === 0),
  cudaGraphNodeGetType: {
    begin(call) {
      const [{ nodes }, index] = nodeAt(call, 0);
      const { task } = nodes[index];
      const type =
        task.kind === 'order' ? ORDER_NODE_TYPES[task.standsFor ?? 'empty'] : NODE_TYPES[task.kind];
      call.give(1, 'i32', type ?? ORDER_NODE_TYPES.empty);
    },
  },
};
