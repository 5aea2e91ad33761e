// The core of the driver API. It shares one context, and its streams and events, with the runtime API.
#pragma once

#include <stdint.h>
#include <ww/cuda/driver-codes.h>

#define CUDA_VERSION 13000
#define CUDAAPI
#define CUDA_CB

typedef int CUdevice;
/// A device address, held as an integer.
typedef unsigned long long CUdeviceptr;
/// One program's memory, code and streams on a GPU.
typedef struct CUctx_st *CUcontext;
/// Device code that has been loaded.
typedef struct CUmod_st *CUmodule;
/// A kernel in a loaded module.
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUctxCreateParams_st CUctxCreateParams;

typedef enum CUctx_flags_enum {
    CU_CTX_SCHED_AUTO, CU_CTX_SCHED_SPIN, CU_CTX_SCHED_YIELD, CU_CTX_SCHED_BLOCKING_SYNC = 4, CU_CTX_MAP_HOST = 8
} CUctx_flags;
typedef enum CUstream_flags_enum { CU_STREAM_DEFAULT, CU_STREAM_NON_BLOCKING } CUstream_flags;
typedef enum CUevent_flags_enum { CU_EVENT_DEFAULT, CU_EVENT_BLOCKING_SYNC, CU_EVENT_DISABLE_TIMING } CUevent_flags;
typedef enum CUmemAttach_flags_enum { CU_MEM_ATTACH_GLOBAL = 1, CU_MEM_ATTACH_HOST } CUmemAttach_flags;

typedef enum CUlimit_enum { CU_LIMIT_STACK_SIZE, CU_LIMIT_PRINTF_FIFO_SIZE, CU_LIMIT_MALLOC_HEAP_SIZE } CUlimit;
typedef enum CUfunction_attribute_enum {
    CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
    CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, CU_FUNC_ATTRIBUTE_NUM_REGS, CU_FUNC_ATTRIBUTE_PTX_VERSION, CU_FUNC_ATTRIBUTE_BINARY_VERSION,
    CU_FUNC_ATTRIBUTE_CACHE_MODE_CA, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT
} CUfunction_attribute;
typedef void (*CUhostFn)(void *data);

#define CU_MEMHOSTALLOC_PORTABLE 0x01
#define CU_MEMHOSTALLOC_DEVICEMAP 0x02
#define CU_MEMHOSTALLOC_WRITECOMBINED 0x04
#define CU_MEMHOSTREGISTER_PORTABLE 0x01
#define CU_MEMHOSTREGISTER_DEVICEMAP 0x02
#define CU_STREAM_LEGACY ((CUstream)0x1)
#define CU_STREAM_PER_THREAD ((CUstream)0x2)
#define CU_LAUNCH_PARAM_END ((void *)0x00)
#define CU_LAUNCH_PARAM_BUFFER_POINTER ((void *)0x01)
#define CU_LAUNCH_PARAM_BUFFER_SIZE ((void *)0x02)

extern "C" {
/// Starts the driver; every other driver call fails until this one has been made.
CUresult cuInit(unsigned flags);
/// Gives the newest CUDA version that the driver supports.
CUresult cuDriverGetVersion(int *version);
/// Gives an error code's name, such as "CUDA_ERROR_INVALID_VALUE".
CUresult cuGetErrorName(CUresult error, const char **name);
/// Describes an error code in words.
CUresult cuGetErrorString(CUresult error, const char **text);

/// Says how many GPUs there are.
CUresult cuDeviceGetCount(int *count);
/// Gives the handle of a GPU, counting from 0.
CUresult cuDeviceGet(CUdevice *device, int ordinal);
/// Gives a GPU's name.
CUresult cuDeviceGetName(char *name, int length, CUdevice device);
/// Gives a GPU's memory in bytes.
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device);
/// Looks up one figure about a GPU.
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device);
/// Gives a GPU's compute capability.
[[deprecated("use cuDeviceGetAttribute")]] CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device);

/// Gives the context that the runtime API uses, creating it if need be; it does not become current.
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device);
/// Undoes one `cuDevicePrimaryCtxRetain`; the last one destroys the context.
CUresult cuDevicePrimaryCtxRelease(CUdevice device);
/// Says whether the runtime API's context exists yet.
CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active);
/// Makes a context, and makes it this thread's current one.
CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *parameters, unsigned flags, CUdevice device);
/// Destroys a context and frees everything in it.
CUresult cuCtxDestroy(CUcontext context);
/// Chooses the context for this thread's later calls.
CUresult cuCtxSetCurrent(CUcontext context);
/// Gives this thread's current context, or null.
CUresult cuCtxGetCurrent(CUcontext *context);
/// Makes a context current, remembering the one before.
CUresult cuCtxPushCurrent(CUcontext context);
/// Goes back to the context that was current before.
CUresult cuCtxPopCurrent(CUcontext *context);
/// Gives the GPU of the current context.
CUresult cuCtxGetDevice(CUdevice *device);
/// Makes the host wait until the GPU has finished everything queued so far.
CUresult cuCtxSynchronize();
/// Reads one of the context's limits.
CUresult cuCtxGetLimit(size_t *value, CUlimit limit);
/// Changes one of the context's limits.
CUresult cuCtxSetLimit(CUlimit limit, size_t value);
/// Gives the range of stream priorities, in which a lower number goes first.
CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest);

/// Allocates uncleared global memory on the GPU.
CUresult cuMemAlloc(CUdeviceptr *pointer, size_t bytes);
/// Allocates memory that both sides can use.
CUresult cuMemAllocManaged(CUdeviceptr *pointer, size_t bytes, unsigned flags);
/// Allocates pinned host memory.
CUresult cuMemAllocHost(void **pointer, size_t bytes);
/// Allocates pinned host memory, with `CU_MEMHOSTALLOC_` flags.
CUresult cuMemHostAlloc(void **pointer, size_t bytes, unsigned flags);
/// Pins ordinary host memory.
CUresult cuMemHostRegister(void *pointer, size_t bytes, unsigned flags);
/// Undoes `cuMemHostRegister`.
CUresult cuMemHostUnregister(void *pointer);
/// Gives the address by which a kernel reaches pinned host memory.
CUresult cuMemHostGetDevicePointer(CUdeviceptr *devicePointer, void *hostPointer, unsigned flags);
/// Allocates rows that each start on an aligned address.
CUresult cuMemAllocPitch(CUdeviceptr *pointer, size_t *pitch, size_t widthBytes, size_t height, unsigned elementBytes);
/// Allocates global memory for the stream's later work.
CUresult cuMemAllocAsync(CUdeviceptr *pointer, size_t bytes, CUstream stream);
/// Frees global memory once the stream's earlier work has finished.
CUresult cuMemFreeAsync(CUdeviceptr pointer, CUstream stream);
/// Finds the allocation that holds an address.
CUresult cuMemGetAddressRange(CUdeviceptr *base, size_t *bytes, CUdeviceptr pointer);
/// Waits for the GPU, then frees device or managed memory.
CUresult cuMemFree(CUdeviceptr pointer);
/// Waits for the GPU, then frees pinned host memory.
CUresult cuMemFreeHost(void *pointer);
/// Gives the GPU's free and total memory in bytes.
CUresult cuMemGetInfo(size_t *free, size_t *total);
/// Copies from the host to the device.
CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes);
/// Copies from the device to the host.
CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes);
/// Copies within the device.
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes);
/// Queues a copy from the host to the device.
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream);
/// Queues a copy from the device to the host.
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream);
/// Queues a copy within the device.
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream);
/// Copies in the direction that the addresses imply.
CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes);
/// Queues a copy in the direction that the addresses imply.
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream);
/// Sets `count` bytes of device memory to a value.
CUresult cuMemsetD8(CUdeviceptr pointer, unsigned char value, size_t count);
/// Sets `count` four-byte words of device memory to a value.
CUresult cuMemsetD32(CUdeviceptr pointer, unsigned value, size_t count);
/// Sets `count` two-byte words of device memory to a value.
CUresult cuMemsetD16(CUdeviceptr pointer, unsigned short value, size_t count);
/// Queues the setting of `count` bytes.
CUresult cuMemsetD8Async(CUdeviceptr pointer, unsigned char value, size_t count, CUstream stream);
/// Queues the setting of `count` two-byte words.
CUresult cuMemsetD16Async(CUdeviceptr pointer, unsigned short value, size_t count, CUstream stream);
/// Queues the setting of `count` four-byte words.
CUresult cuMemsetD32Async(CUdeviceptr pointer, unsigned value, size_t count, CUstream stream);

/// Unloads a module.
CUresult cuModuleUnload(CUmodule module);
/// Finds a module's kernel by name.
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name);
/// Finds a module's `.global` or `.const` variable by name.
CUresult cuModuleGetGlobal(CUdeviceptr *pointer, size_t *bytes, CUmodule module, const char *name);
/// Looks up one figure about a kernel.
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function);
/// Changes a kernel's settings, as when it needs more than 48 KB of dynamic shared memory.
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value);
/// Says how many blocks of this kernel one SM can hold at once.
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int blockSize, size_t sharedBytes);
/// Queues a kernel whose blocks are all resident at once.
CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX, unsigned blockY,
                                   unsigned blockZ, unsigned sharedBytes, CUstream stream, void **arguments);
/// Queues a kernel, given the address of each argument.
CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX, unsigned blockY,
                        unsigned blockZ, unsigned sharedBytes, CUstream stream, void **arguments, void **extra);

/// Makes a stream.
CUresult cuStreamCreate(CUstream *stream, unsigned flags);
/// Makes the host wait until everything queued in the stream has finished.
CUresult cuStreamSynchronize(CUstream stream);
/// Makes a stream whose waiting kernels go before those of streams with a higher number.
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority);
/// Says, without waiting, whether the stream has finished.
CUresult cuStreamQuery(CUstream stream);
/// Makes the stream's later work wait for an event.
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags);
/// Queues a host function, which may make no CUDA call.
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data);
/// Gives a stream up.
CUresult cuStreamDestroy(CUstream stream);
/// Makes an event.
CUresult cuEventCreate(CUevent *event, unsigned flags);
/// Queues the event, which happens when the stream's earlier work has finished.
CUresult cuEventRecord(CUevent event, CUstream stream);
/// Makes the host wait until the event has happened.
CUresult cuEventSynchronize(CUevent event);
/// Says, without waiting, whether the event has happened.
CUresult cuEventQuery(CUevent event);
/// Gives the milliseconds between two events, both of which must have happened.
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);
/// Gives an event up.
CUresult cuEventDestroy(CUevent event);
}

[[deprecated("CUDA 13 takes creation parameters, which may be null, before the flags")]] inline CUresult
cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device) { return cuCtxCreate(context, nullptr, flags, device); }

namespace __ww {
// Never launched. Naming it gives the program the dynamic shared memory in which a module's `.shared` variables lie.
template <class Byte> __global__ void moduleSharedMemory() {
    extern __shared__ Byte moduleShared[];
    moduleShared[0] = 0;
}
[[ww::native("cuModuleLoadData")]] CUresult loadText(CUmodule *module, const void *text, void (*kernel)());
[[ww::native("cuModuleLoad")]] CUresult loadFile(CUmodule *module, const char *path, void (*kernel)());
} // namespace __ww

/// Compiles PTX text for this GPU and loads it.
inline CUresult cuModuleLoadData(CUmodule *module, const void *text) { return __ww::loadText(module, text, __ww::moduleSharedMemory<char>); }
/// Compiles PTX text for this GPU and loads it.
inline CUresult cuModuleLoadDataEx(CUmodule *module, const void *text, unsigned, void *, void **) { return cuModuleLoadData(module, text); }
/// Compiles a PTX file for this GPU and loads it.
inline CUresult cuModuleLoad(CUmodule *module, const char *path) { return __ww::loadFile(module, path, __ww::moduleSharedMemory<char>); }

[[ww::unsupported("this driver call")]] extern CUresult cuModuleLoadFatBinary(...), cuLinkCreate(...), cuLibraryLoadData(...),
    cuMemcpy2D(...), cuMemCreate(...), cuMemAddressReserve(...), cuPointerGetAttribute(...), cuOccupancyMaxPotentialBlockSize(...),
    cuCtxGetApiVersion(...);
[[ww::unsupported("options for the driver's compiler")]] typedef int CUjit_option, CUlinkState;
