// Allocating, copying and setting memory. A typed overload names the same native as the `void **` form, with
// no wrapper between, so that the runtime sees whether the program keeps the result.
#pragma once

/// Which way a copy goes; `cudaMemcpyDefault` works it out from the pointers.
enum cudaMemcpyKind { cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault };
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged };
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy
};
enum cudaMemLocationType {
    cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost, cudaMemLocationTypeHostNuma,
    cudaMemLocationTypeHostNumaCurrent
};

/// The host or one GPU, as a home for managed memory.
struct cudaMemLocation {
    cudaMemLocationType type;
    int id;
};
/// What kind of memory a pointer points to, and how each side reaches it.
struct cudaPointerAttributes {
    cudaMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
    long reserved[8];
};
/// A pointer to padded rows; `pitch` is the bytes from one row to the next.
struct cudaPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
};
/// The size of a box; its width counts bytes for linear memory and elements for a CUDA array.
struct cudaExtent {
    size_t width, height, depth;
};
struct cudaPos {
    size_t x, y, z;
};
/// Memory in a layout of the GPU's own, which kernels read through textures.
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
/// Describes a 3D copy; each side is either an array or a pitched pointer.
struct cudaMemcpy3DParms {
    cudaArray_t srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    cudaArray_t dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};
inline cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height) { return {pointer, pitch, width, height}; }
inline cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) { return {width, height, depth}; }
inline cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }

#define cudaHostAllocDefault 0x00
#define cudaHostAllocPortable 0x01
#define cudaHostAllocMapped 0x02
#define cudaHostAllocWriteCombined 0x04
#define cudaHostRegisterDefault 0x00
#define cudaHostRegisterPortable 0x01
#define cudaHostRegisterMapped 0x02
#define cudaHostRegisterReadOnly 0x08
#define cudaMemAttachGlobal 0x01
#define cudaMemAttachHost 0x02
#define cudaMemAttachSingle 0x04

extern "C" {
/// Allocates uncleared global memory on the GPU, which host code cannot read or write directly.
__host__ __device__ cudaError_t cudaMalloc(void **pointer, size_t bytes);
/// Allocates memory that both sides can use, and whose pages move to whichever touches them.
cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal);
/// Allocates rows on the GPU, each padded to start on an aligned address.
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t widthBytes, size_t height);
/// Allocates slices of padded rows on the GPU.
cudaError_t cudaMalloc3D(cudaPitchedPtr *pointer, cudaExtent extent);
/// Allocates GPU memory for a stream's later work.
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream);
/// Waits for the GPU, then frees device or managed memory.
__host__ __device__ cudaError_t cudaFree(void *pointer);
/// Frees GPU memory once the stream's earlier work has finished; the host does not wait.
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream);

/// Allocates pinned host memory, which the GPU can copy quickly and while the host runs on.
cudaError_t cudaMallocHost(void **pointer, size_t bytes);
/// Allocates pinned host memory, which kernels can also reach over the bus.
cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags);
/// Waits for the GPU, then frees pinned host memory.
cudaError_t cudaFreeHost(void *pointer);
/// Pins host memory that you already have.
cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags);
/// Undoes `cudaHostRegister`.
cudaError_t cudaHostUnregister(void *pointer);
/// Gives the address at which kernels reach pinned host memory.
cudaError_t cudaHostGetDevicePointer(void **devicePointer, void *hostPointer, unsigned flags);
/// Reads back the flags that pinned memory was allocated with.
cudaError_t cudaHostGetFlags(unsigned *flags, void *hostPointer);

/// Copies bytes after the GPU's earlier work; the host waits, unless both sides are on the device.
cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
/// Queues a copy in a stream; the host runs on if its side of the copy is pinned.
__host__ __device__ cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream = 0);
/// Copies a rectangle of rows; each pitch is the bytes from one row to the next.
cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t widthBytes, size_t height, cudaMemcpyKind kind);
/// Queues a copy of a rectangle of rows in a stream.
cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t widthBytes, size_t height, cudaMemcpyKind kind, cudaStream_t stream = 0);
/// Copies a box between pitched memory and CUDA arrays.
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy);
/// Queues a copy of a box in a stream.
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream = 0);
/// Copies from one GPU's memory to another's.
cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t bytes);
/// Queues a copy from one GPU to another.
cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice, size_t bytes, cudaStream_t stream = 0);

/// Sets every byte, not every element, of device memory to a value.
cudaError_t cudaMemset(void *pointer, int byte, size_t bytes);
/// Queues a `cudaMemset` in a stream.
__host__ __device__ cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t bytes, cudaStream_t stream = 0);
/// Sets every byte of a rectangle of rows to a value.
cudaError_t cudaMemset2D(void *pointer, size_t pitch, int byte, size_t widthBytes, size_t height);
/// Queues a `cudaMemset2D` in a stream.
cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int byte, size_t widthBytes, size_t height, cudaStream_t stream = 0);
/// Sets every byte of a box to a value.
cudaError_t cudaMemset3D(cudaPitchedPtr pointer, int byte, cudaExtent extent);
/// Queues the setting of every byte in a box of pitched memory.
cudaError_t cudaMemset3DAsync(cudaPitchedPtr pointer, int byte, cudaExtent extent, cudaStream_t stream = 0);

/// Copies into a `__device__` or `__constant__` variable, named without `&` or quotes.
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice);
/// Copies out of a `__device__` or `__constant__` variable, named without `&` or quotes.
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost);
/// Queues a `cudaMemcpyToSymbol` in a stream.
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset, cudaMemcpyKind kind, cudaStream_t stream = 0);
/// Queues a `cudaMemcpyFromSymbol` in a stream.
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset, cudaMemcpyKind kind, cudaStream_t stream = 0);
/// Gives the device address of a `__device__` or `__constant__` variable.
cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
/// Gives the size of a `__device__` or `__constant__` variable.
cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol);

/// Moves managed pages ahead of their use, which is much quicker than a fault for each.
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation where, unsigned flags, cudaStream_t stream = 0);
/// Tells the driver how managed memory will be used, so that it moves fewer pages.
cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation where);
/// Says that only this stream's kernels use some managed memory.
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes = 0, unsigned flags = cudaMemAttachSingle);
/// Gives the GPU's free and total memory in bytes.
cudaError_t cudaMemGetInfo(size_t *free, size_t *total);
/// Says whether a pointer is to device, pinned, managed or ordinary host memory.
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer);
}

template <class T> [[ww::native("cudaMalloc")]] __host__ __device__ cudaError_t cudaMalloc(T **pointer, size_t bytes);
template <class T> [[ww::native("cudaMallocManaged")]] cudaError_t cudaMallocManaged(T **pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal);
template <class T> [[ww::native("cudaMallocPitch")]] cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t widthBytes, size_t height);
template <class T> [[ww::native("cudaMallocAsync")]] cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream);
template <class T> [[ww::native("cudaMallocHost")]] cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0);
template <class T> [[ww::native("cudaHostAlloc")]] cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags);
template <class T> [[ww::native("cudaHostGetDevicePointer")]] cudaError_t cudaHostGetDevicePointer(T **devicePointer, void *hostPointer, unsigned flags);
template <class T> [[ww::native("cudaMemcpyToSymbol")]] cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice);
template <class T> [[ww::native("cudaMemcpyFromSymbol")]] cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost);
template <class T> [[ww::native("cudaMemcpyToSymbolAsync")]] cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0);
template <class T> [[ww::native("cudaMemcpyFromSymbolAsync")]] cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0);
template <class T> [[ww::native("cudaGetSymbolAddress")]] cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol);
template <class T> [[ww::native("cudaGetSymbolSize")]] cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol);
