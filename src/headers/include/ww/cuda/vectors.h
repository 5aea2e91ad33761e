// dim3, and the vector types from char1 to double4 with their make_ functions.
#pragma once

#define __WW_MAKERS(name, T) \
    inline __host__ __device__ name##1 make_##name##1(T x) { return {x}; }                                   \
    inline __host__ __device__ name##2 make_##name##2(T x, T y) { return {x, y}; }                           \
    inline __host__ __device__ name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                   \
    inline __host__ __device__ name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
#define __WW_VECTORS(name, T, align2, align4)                                                                \
    struct name##1 { T x; };                                                                                 \
    struct __align__(align2) name##2 { T x, y; };                                                            \
    struct name##3 { T x, y, z; };                                                                           \
    struct __align__(align4) name##4 { T x, y, z, w; };                                                      \
    __WW_MAKERS(name, T)

__WW_VECTORS(char, signed char, 2, 4)
__WW_VECTORS(uchar, unsigned char, 2, 4)
__WW_VECTORS(short, short, 4, 8)
__WW_VECTORS(ushort, unsigned short, 4, 8)
__WW_VECTORS(int, int, 8, 16)
__WW_VECTORS(uint, unsigned, 8, 16)
__WW_VECTORS(long, long, 16, 16)
__WW_VECTORS(ulong, unsigned long, 16, 16)
__WW_VECTORS(longlong, long long, 16, 16)
__WW_VECTORS(ulonglong, unsigned long long, 16, 16)
__WW_VECTORS(float, float, 8, 16)
__WW_VECTORS(double, double, 16, 16)
#undef __WW_MAKERS
#undef __WW_VECTORS

// CUDA 13 would have you say how a vector of four 8-byte values is aligned.
#define __WW_ALIGNED(name, T, align)                                                                         \
    struct __align__(align) name { T x, y, z, w; };                                                          \
    inline __host__ __device__ name make_##name(T x, T y, T z, T w) { return {x, y, z, w}; }
__WW_ALIGNED(double4_16a, double, 16)
__WW_ALIGNED(double4_32a, double, 32)
#undef __WW_ALIGNED

/// The shape of a grid or a block in up to three dimensions; any that you leave out is 1.
struct dim3 {
    unsigned x, y, z;
    __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    __host__ __device__ constexpr dim3(uint3 shape) : x(shape.x), y(shape.y), z(shape.z) {}
    __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
};
