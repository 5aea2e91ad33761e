// Streams and events.
#pragma once

/// A queue of GPU work that runs in order; work in different streams may overlap.
typedef struct CUstream_st *cudaStream_t;
/// A marker in a stream, which you can wait for or time.
typedef struct CUevent_st *cudaEvent_t;
typedef void (*cudaHostFn_t)(void *data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *data);

#define cudaStreamDefault 0x00
#define cudaStreamNonBlocking 0x01
#define cudaStreamLegacy ((cudaStream_t)0x1)
#define cudaStreamPerThread ((cudaStream_t)0x2)
#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)
#define cudaEventDefault 0x00
#define cudaEventBlockingSync 0x01
#define cudaEventDisableTiming 0x02
#define cudaEventInterprocess 0x04
#define cudaEventWaitDefault 0x00
#define cudaEventRecordDefault 0x00
#define cudaEventRecordExternal 0x01

extern "C" {
/// Makes a stream, whose work may overlap that of any stream but the default one.
cudaError_t cudaStreamCreate(cudaStream_t *stream);
/// Makes a stream; with `cudaStreamNonBlocking` it may overlap the default stream too.
__host__ __device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
/// Makes a stream whose waiting kernels go before those of streams with a higher number.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
/// Gives a stream up; work already in it still runs.
__host__ __device__ cudaError_t cudaStreamDestroy(cudaStream_t stream);
/// Makes the host wait until everything queued in the stream has finished.
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
/// Returns `cudaSuccess` if the stream has finished and `cudaErrorNotReady` if not, without waiting.
cudaError_t cudaStreamQuery(cudaStream_t stream);
/// Makes the stream's later work wait for an event; the host does not wait.
__host__ __device__ cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
/// Reads back the flags that a stream was made with.
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags);
/// Reads back a stream's priority.
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority);
/// Queues a host function, which runs on a thread of the driver's and may make no CUDA call.
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data);
/// Queues a host function that is also told whether the stream's work has failed.
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags);

/// Makes an event, to record in a stream later.
cudaError_t cudaEventCreate(cudaEvent_t *event);
/// Makes an event that keeps no time, or whose waiters sleep instead of spinning.
__host__ __device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
/// Gives an event up.
__host__ __device__ cudaError_t cudaEventDestroy(cudaEvent_t event);
/// Queues the event, which happens when the stream's earlier work has finished.
__host__ __device__ cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0);
/// The same as `cudaEventRecord`, given `cudaEventRecordDefault`.
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream = 0, unsigned flags = 0);
/// Makes the host wait until the event has happened.
cudaError_t cudaEventSynchronize(cudaEvent_t event);
/// Returns `cudaSuccess` if the event has happened and `cudaErrorNotReady` if not, without waiting.
cudaError_t cudaEventQuery(cudaEvent_t event);
/// Gives the milliseconds between two events, both of which must have happened.
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);
}

[[ww::native("cudaEventCreateWithFlags")]] cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags);
