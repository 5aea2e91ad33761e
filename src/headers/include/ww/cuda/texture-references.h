// Texture references, which CUDA 12 removed. Each is a host variable that binding gives a texture object; a
// kernel only passes its address, and the runtime reads the handle out of it.
#pragma once

#define cudaTextureType1D 0x01
#define cudaTextureType2D 0x02
#define cudaTextureType3D 0x03

/// The old way to declare a texture, as a global variable that the host binds to memory.
template <class T, int Dimensions = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType> struct [[ww::texture]] texture {
    cudaTextureObject_t __ww_object = 0;
    int normalized = 0;
    cudaTextureFilterMode filterMode = cudaFilterModePoint;
    cudaTextureAddressMode addressMode[3] = {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp};
    cudaChannelFormatDesc channelDesc = cudaCreateChannelDesc<T>();
};

extern "C" __device__ cudaTextureObject_t __ww_bound_texture(const void *reference);

namespace __ww {
template <class T, cudaTextureReadMode Mode, int Channels = sizeof(T) / sizeof(Channel<T>)> struct Texel { typedef T type; };
template <class T> struct Texel<T, cudaReadModeNormalizedFloat, 1> { typedef float type; };
template <class T> struct Texel<T, cudaReadModeNormalizedFloat, 2> { typedef float2 type; };
template <class T> struct Texel<T, cudaReadModeNormalizedFloat, 4> { typedef float4 type; };

template <class T, int D, cudaTextureReadMode Mode> cudaError_t bind(texture<T, D, Mode> &reference, const cudaResourceDesc &resource, size_t *offset = nullptr) {
    cudaTextureDesc sampling = {};
    sampling.readMode = Mode;
    if (offset) *offset = 0;
    cudaDestroyTextureObject(reference.__ww_object);
    return cudaCreateTextureObject(&reference.__ww_object, &resource, &sampling, nullptr);
}
} // namespace __ww

#define __WW_REFERENCE template <class T, int D, cudaTextureReadMode Mode>
#define __WW_REMOVED [[deprecated("CUDA 12 removed texture references; use cudaCreateTextureObject")]]
#define __WW_TEXEL typename __ww::Texel<T, Mode>::type

/// The old way to give a texture its linear memory.
__WW_REFERENCE __WW_REMOVED cudaError_t cudaBindTexture(size_t *offset, texture<T, D, Mode> &reference, const void *pointer, const cudaChannelFormatDesc &format, size_t bytes = UINT_MAX) {
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {(void *)pointer, format, bytes};
    return __ww::bind(reference, resource, offset);
}
__WW_REFERENCE __WW_REMOVED cudaError_t cudaBindTexture(size_t *offset, texture<T, D, Mode> &reference, const void *pointer, size_t bytes = UINT_MAX) {
    return cudaBindTexture(offset, reference, pointer, reference.channelDesc, bytes);
}
/// The old way to give a texture its pitched memory.
__WW_REFERENCE __WW_REMOVED cudaError_t cudaBindTexture2D(size_t *offset, texture<T, D, Mode> &reference, const void *pointer, const cudaChannelFormatDesc &format, size_t width, size_t height, size_t pitch) {
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {(void *)pointer, format, width, height, pitch};
    return __ww::bind(reference, resource, offset);
}
__WW_REFERENCE __WW_REMOVED cudaError_t cudaBindTexture2D(size_t *offset, texture<T, D, Mode> &reference, const void *pointer, size_t width, size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, reference, pointer, reference.channelDesc, width, height, pitch);
}
/// The old way to give a texture its CUDA array.
__WW_REFERENCE __WW_REMOVED cudaError_t cudaBindTextureToArray(texture<T, D, Mode> &reference, cudaArray_const_t array, const cudaChannelFormatDesc & = {}) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    resource.res.array.array = (cudaArray_t)array;
    return __ww::bind(reference, resource);
}
/// Undoes a binding.
__WW_REFERENCE cudaError_t cudaUnbindTexture(texture<T, D, Mode> &reference) {
    const cudaTextureObject_t object = reference.__ww_object;
    reference.__ww_object = 0;
    return cudaDestroyTextureObject(object);
}

__WW_REFERENCE __device__ __WW_TEXEL tex1Dfetch(const texture<T, D, Mode> &reference, int index) { return tex1Dfetch<__WW_TEXEL>(__ww_bound_texture(&reference), index); }
__WW_REFERENCE __device__ __WW_TEXEL tex1D(const texture<T, D, Mode> &reference, float x) { return tex1D<__WW_TEXEL>(__ww_bound_texture(&reference), x); }
__WW_REFERENCE __device__ __WW_TEXEL tex2D(const texture<T, D, Mode> &reference, float x, float y) { return tex2D<__WW_TEXEL>(__ww_bound_texture(&reference), x, y); }
__WW_REFERENCE __device__ __WW_TEXEL tex3D(const texture<T, D, Mode> &reference, float x, float y, float z) { return tex3D<__WW_TEXEL>(__ww_bound_texture(&reference), x, y, z); }

#undef __WW_REFERENCE
#undef __WW_REMOVED
#undef __WW_TEXEL
