// Graphs. The runtime reads these structs by position: see runtime/cuda/graph-nodes.ts.
#pragma once

/// A recorded set of GPU work, with the order that it must keep.
typedef struct CUgraph_st *cudaGraph_t;
/// A graph made ready to launch.
typedef struct CUgraphExec_st *cudaGraphExec_t;
/// One piece of work in a graph.
typedef struct CUgraphNode_st *cudaGraphNode_t;

enum cudaStreamCaptureMode { cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed };
enum cudaStreamCaptureStatus { cudaStreamCaptureStatusNone, cudaStreamCaptureStatusActive, cudaStreamCaptureStatusInvalidated };
enum cudaGraphNodeType {
    cudaGraphNodeTypeKernel, cudaGraphNodeTypeMemcpy, cudaGraphNodeTypeMemset, cudaGraphNodeTypeHost, cudaGraphNodeTypeGraph,
    cudaGraphNodeTypeEmpty, cudaGraphNodeTypeWaitEvent, cudaGraphNodeTypeEventRecord, cudaGraphNodeTypeMemAlloc = 10,
    cudaGraphNodeTypeMemFree
};
enum cudaGraphExecUpdateResult {
    cudaGraphExecUpdateSuccess, cudaGraphExecUpdateError, cudaGraphExecUpdateErrorTopologyChanged,
    cudaGraphExecUpdateErrorNodeTypeChanged
};

/// A launch, for a graph's node; `kernelParams` holds the address of each argument.
struct cudaKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void **kernelParams, **extra;
};
/// A memset, for a graph's node; `width` counts elements.
struct cudaMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
};
struct cudaHostNodeParams {
    cudaHostFn_t fn;
    void *userData;
};
struct cudaGraphExecUpdateResultInfo {
    cudaGraphExecUpdateResult result;
    cudaGraphNode_t errorNode, errorFromNode;
};

extern "C" {
/// From now on, records the stream's work into a graph instead of running it.
cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
/// Stops recording, and gives the graph.
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
/// Says whether a stream is being recorded.
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status);
/// Makes a graph ready to launch.
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags = 0);
/// Queues all of a graph's work with one call.
cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream);
/// Lists a graph's nodes, or only counts them if `nodes` is null.
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
/// Gives a graph up.
cudaError_t cudaGraphDestroy(cudaGraph_t graph);
/// Gives a launchable graph up.
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable);
/// Gives an instance the arguments of another graph of the same shape.
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo *result);
/// Sends a graph to the GPU ahead of its first launch.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream);

/// Makes an empty graph.
cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags);
/// Adds a launch, with a copy of its arguments.
cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t afterCount, const cudaKernelNodeParams *launch);
/// Adds a copy of up to three dimensions.
cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t afterCount, const cudaMemcpy3DParms *copy);
/// Adds a plain copy.
cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t afterCount, void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
/// Adds a memset.
cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t afterCount, const cudaMemsetParams *memset);
/// Adds a call of a host function.
cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t afterCount, const cudaHostNodeParams *call);
/// Adds a node that does nothing, for others to follow.
cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t afterCount);
/// Makes each node of `to` wait for the matching one of `from`.
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to, const struct cudaGraphEdgeData *edges, size_t count);
/// Changes a node's launch, for instances made later.
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *launch);
/// Changes a node's launch in one instance.
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, const cudaKernelNodeParams *launch);
/// Lists the nodes that wait for no other, or only counts them if `nodes` is null.
cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
/// Says what kind of work a node is.
cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type);
}

[[deprecated("CUDA 13 takes the edges' data, which may be null, before the count")]] inline cudaError_t
cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to, size_t count) {
    return cudaGraphAddDependencies(graph, from, to, nullptr, count);
}
[[ww::native("cudaGraphInstantiate")]] cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, cudaGraphNode_t *failed, char *log, size_t logBytes);
/// Makes a graph ready to launch.
[[ww::native("cudaGraphInstantiate")]] cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags = 0);
