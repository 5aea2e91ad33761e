// Arithmetic and conversions in each rounding mode, and CUDA's own maths functions. Recorded on an H200.
#include <stdio.h>

#define SHOW(format, name, ...) \
    printf(#name " " format " " format " " format " " format "\n", name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), \
           name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__))

__global__ void roundings(double x, double y) {
    float a = x, b = y;
    SHOW("%a", __fadd, a, b);
    SHOW("%a", __fmul, a, b);
    SHOW("%a", __fdiv, a, b);
    SHOW("%a", __fmaf, a, b, a);
    SHOW("%a", __fsqrt, fabsf(a));
    SHOW("%a", __dsub, x, y);
    SHOW("%a", __drcp, x);
    SHOW("%a", __double2float, x);
    SHOW("%d", __float2int, a);
    SHOW("%llu", __double2ull, y);
    SHOW("%a", __int2float, __float_as_int(a));
    SHOW("%a", __ull2double, __double_as_longlong(x));
}

__global__ void extras(float x) {
    printf("%.4f %.4f %.4f %.4f %.4f %.4f %.4f %.4f\n", rsqrtf(x), rcbrtf(x), sinpif(x), cospif(x), erfinvf(x), erfcinvf(x),
           normcdff(x), normcdfinvf(x));
    printf("%.10f %.10f %.10f %.10f\n", erfinv(1.0 * x), erfcinv(1e-30 * x), normcdfinv(1.0 * x), rnorm3d(x, 1, 2));
    printf("%.4f %.4f %.4f %.4f %g %g\n", __powf(x, 2), __exp10f(x), __log10f(x), __tanf(x), __saturatef(2 * x),
           __fdividef(x, 3e38f * sqrtf(x)));
}

int main() {
    const double pairs[][2] = {{0.1, 3.5}, {-2.5, 2.5}, {-3e38, -1e38}, {1e-30, 1e-20}};
    for (const double *pair : pairs) roundings<<<1, 1>>>(pair[0], pair[1]);
    extras<<<1, 1>>>(0.3f);
    extras<<<1, 1>>>(0.9f);
    cudaDeviceSynchronize();
}
