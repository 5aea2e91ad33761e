// The Mandelbrot set with cuComplex, checked against std::complex and a small FFT.
#include <cuComplex.h>
#include <math_constants.h>
#include <complex>
#include <iostream>
#include <vector>
using namespace std;
typedef complex<double> cd;
const int W = 24, H = 6; const double SCALE = 0.125;
__global__ void mandel(char *out, size_t pitch) {
    cuDoubleComplex c = make_cuDoubleComplex(threadIdx.x * SCALE - 2, blockIdx.x * 0.25), z = c; int k = 0;
    while (cuCabs(z) < 2 && ++k < 9) z = cuCadd(cuCmul(z, z), c);
    out[blockIdx.x * pitch + threadIdx.x] = " .:-=+*#%@"[k];
    if (!threadIdx.x && !blockIdx.x) { float s, co; sincospif(0.25f, &s, &co); printf("%.4f %.4f %.4f\n", s, CUDART_PI_F, pow(2, k)); }
}
void fft(vector<cd> &a) {
    int n = a.size(); if (n == 1) return;
    vector<cd> e, o; for (int i = 0; i < n; i++) (i & 1 ? o : e).push_back(a[i]);
    fft(e), fft(o);
    for (int k = 0; k < n / 2; k++) { cd t = exp(-2i * M_PI * (double)k / double(n)) * o[k]; a[k] = e[k] + t; a[k + n / 2] = e[k] - t; }
}
int main() {
    char *d; size_t pitch; string img(W * H, '?');
    cudaMallocPitch(&d, &pitch, W, H);
    mandel<<<H, W>>>(d, pitch);
    cudaMemcpy2D(&img[0], W, d, pitch, W, H, cudaMemcpyDeviceToHost);
    for (int y = 0; y < H; y++) cout << img.substr(y * W, W) << "|\n";
    vector<cd> a = {1, 2, {3, 1}, polar(2.0, 0.5)}; fft(a);
    cout.precision(4);
    for (auto &z : a) cout << z << abs(z) << " " << arg(conj(z)) << " " << sqrt(z) << "\n";
    cudaFree(d);
}
