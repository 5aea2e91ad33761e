// CUDA arrays and texture objects. The runtime reads these structs by position: see runtime/cuda/textures.ts.
#pragma once

enum cudaChannelFormatKind { cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned, cudaChannelFormatKindFloat, cudaChannelFormatKindNone };
enum cudaResourceType { cudaResourceTypeArray, cudaResourceTypeMipmappedArray, cudaResourceTypeLinear, cudaResourceTypePitch2D };
/// What a texture gives for a coordinate outside it.
enum cudaTextureAddressMode { cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder };
/// Whether a texture gives the nearest element or blends its neighbours.
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
/// Whether a texture gives integers as they are or scales them to floats between 0 and 1.
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
/// A read-only view of memory that can wrap, scale and blend what it reads.
typedef unsigned long long cudaTextureObject_t;

/// The bits in each channel of a texture's elements, and what they mean.
struct cudaChannelFormatDesc {
    int x, y, z, w;
    cudaChannelFormatKind f;
};
/// The memory that a texture reads.
struct cudaResourceDesc {
    cudaResourceType resType;
    union {
        struct { cudaArray_t array; } array;
        struct { void *devPtr; cudaChannelFormatDesc desc; size_t sizeInBytes; } linear;
        struct { void *devPtr; cudaChannelFormatDesc desc; size_t width, height, pitchInBytes; } pitch2D;
    } res;
    unsigned flags;
};
/// How a texture turns coordinates into values.
struct cudaTextureDesc {
    cudaTextureAddressMode addressMode[3];
    cudaTextureFilterMode filterMode;
    cudaTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
    cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization, seamlessCubemap;
};

#define cudaArrayDefault 0x00
#define cudaArrayLayered 0x01
#define cudaArraySurfaceLoadStore 0x02
#define cudaArrayTextureGather 0x08

extern "C" {
/// Allocates a 1D or 2D CUDA array; its width counts elements.
cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width, size_t height = 0, unsigned flags = 0);
/// Allocates a CUDA array of up to three dimensions.
cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format, cudaExtent extent, unsigned flags = 0);
/// Frees a CUDA array.
cudaError_t cudaFreeArray(cudaArray_t array);
/// Copies a rectangle into a CUDA array; the column and the width count bytes.
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t column, size_t row, const void *from, size_t fromPitch, size_t widthBytes, size_t height, cudaMemcpyKind kind);
/// Copies a rectangle out of a CUDA array; the column and the width count bytes.
cudaError_t cudaMemcpy2DFromArray(void *to, size_t toPitch, cudaArray_const_t from, size_t column, size_t row, size_t widthBytes, size_t height, cudaMemcpyKind kind);
/// Queues a copy of a rectangle into a CUDA array.
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t column, size_t row, const void *from, size_t fromPitch, size_t widthBytes, size_t height, cudaMemcpyKind kind, cudaStream_t stream = 0);
/// Queues a copy of a rectangle out of a CUDA array.
cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t toPitch, cudaArray_const_t from, size_t column, size_t row, size_t widthBytes, size_t height, cudaMemcpyKind kind, cudaStream_t stream = 0);
/// Copies a rectangle from one CUDA array to another.
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toColumn, size_t toRow, cudaArray_const_t from, size_t fromColumn, size_t fromRow, size_t widthBytes, size_t height, cudaMemcpyKind kind = cudaMemcpyDeviceToDevice);
/// Reads back what a CUDA array was allocated with.
cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags, cudaArray_t array);
/// Reads back a CUDA array's format.
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array);
/// Copies bytes into a CUDA array, row after row.
[[deprecated("use cudaMemcpy2DToArray")]] cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t column, size_t row, const void *from, size_t bytes, cudaMemcpyKind kind);
/// Copies bytes out of a CUDA array, row after row.
[[deprecated("use cudaMemcpy2DFromArray")]] cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t column, size_t row, size_t bytes, cudaMemcpyKind kind);
/// Makes a texture over a CUDA array or device memory.
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource, const cudaTextureDesc *sampling, const struct cudaResourceViewDesc *view);
/// Gives a texture up, but not its memory.
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
__device__ void __ww_fetch_texel(void *texel, int channels, int channelBytes, cudaTextureObject_t texture, int index);
__device__ void __ww_gather_texels(void *texels, int count, int channelBytes, cudaTextureObject_t texture, float x, float y, int channel);
__device__ void __ww_sample_texel(void *texel, int channels, int channelBytes, cudaTextureObject_t texture, int dimensions, float x, float y, float z);
}

namespace __ww {
template <class T> auto channelOf(T *vector) -> decltype(vector->x);
template <class T> T channelOf(const T *scalar);
template <class T> using Channel = decltype(channelOf((T *)0));

template <class T> __device__ T sample(cudaTextureObject_t texture, int dimensions, float x, float y, float z) {
    T texel;
    __ww_sample_texel(&texel, sizeof(T) / sizeof(Channel<T>), sizeof(Channel<T>), texture, dimensions, x, y, z);
    return texel;
}
} // namespace __ww

/// Describes a texture's elements by the bits in each channel, or by their type.
inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) { return {x, y, z, w, kind}; }
template <class T> cudaChannelFormatDesc cudaCreateChannelDesc() {
    typedef __ww::Channel<T> C;
    const int bits = 8 * sizeof(C), channels = sizeof(T) / sizeof(C);
    const cudaChannelFormatKind integer = C(-1) < C(0) ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned;
    return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, C(0.5) != C(0) ? cudaChannelFormatKindFloat : integer};
}

/// Reads one element of a texture over linear memory, or zero outside it.
template <class T> __device__ T tex1Dfetch(cudaTextureObject_t texture, int index) {
    T texel;
    __ww_fetch_texel(&texel, sizeof(T) / sizeof(__ww::Channel<T>), sizeof(__ww::Channel<T>), texture, index);
    return texel;
}
/// Samples a 1D texture; element `i` is centred on `i + 0.5`.
template <class T> __device__ T tex1D(cudaTextureObject_t texture, float x) { return __ww::sample<T>(texture, 1, x, 0, 0); }
/// Samples a 2D texture; element `i` is centred on `i + 0.5`.
template <class T> __device__ T tex2D(cudaTextureObject_t texture, float x, float y) { return __ww::sample<T>(texture, 2, x, y, 0); }
/// Samples a 3D texture; element `i` is centred on `i + 0.5`.
template <class T> __device__ T tex3D(cudaTextureObject_t texture, float x, float y, float z) { return __ww::sample<T>(texture, 3, x, y, z); }
/// Samples one layer of a layered 2D texture.
template <class T> __device__ T tex2DLayered(cudaTextureObject_t texture, float x, float y, int layer) { return __ww::sample<T>(texture, 2, x, y, layer); }
/// Samples one layer of a layered 1D texture.
template <class T> __device__ T tex1DLayered(cudaTextureObject_t texture, float x, int layer) { return __ww::sample<T>(texture, 1, x, 0, layer); }
/// Gives one channel of each of the four elements that a blend would read.
template <class T> __device__ T tex2Dgather(cudaTextureObject_t texture, float x, float y, int channel = 0) {
    T texels;
    __ww_gather_texels(&texels, 4, sizeof(T) / 4, texture, x, y, channel);
    return texels;
}
template <class T> __device__ void tex1Dfetch(T *texel, cudaTextureObject_t texture, int index) { *texel = tex1Dfetch<T>(texture, index); }
template <class T> __device__ void tex1D(T *texel, cudaTextureObject_t texture, float x) { *texel = tex1D<T>(texture, x); }
template <class T> __device__ void tex2D(T *texel, cudaTextureObject_t texture, float x, float y) { *texel = tex2D<T>(texture, x, y); }
template <class T> __device__ void tex3D(T *texel, cudaTextureObject_t texture, float x, float y, float z) { *texel = tex3D<T>(texture, x, y, z); }
