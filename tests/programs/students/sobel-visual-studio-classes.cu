// Edge detection, saved by Visual Studio, with a static helper class.
#pragma once
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include <device_functions.h>
#include <cuda_runtime_api.h>
#include <iostream>
#include <iomanip>
#include <math.h>
using namespace std;
typedef unsigned char BYTE;
__global__ void sobel(BYTE* in, BYTE* out, const int w, const int h)
{
	int x = threadIdx.x + blockIdx.x * blockDim.x, y = threadIdx.y + blockIdx.y * blockDim.y;
	const int k[3][3] = { { -1, 0, 1 }, { -2, 0, 2 }, { -1, 0, 1 } };
	if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1) return;
	int gx = 0, gy = 0;
	for (int j = 0; j < 3; j++) for (int i = 0; i < 3; i++) { BYTE p = in[(y + j - 1) * w + x + i - 1]; gx += k[j][i] * p; gy += k[i][j] * p; }
	out[y * w + x] = (BYTE)fminf(255, sqrt(pow(gx, 2) + pow(gy, 2)));
}
class Utils
{
public:
	template<typename T> static T** Alloc(int h, int w) { T** rows = new T * [h]; rows[0] = new T[h * w]{}; for (int i = 1; i < h; i++) rows[i] = rows[i - 1] + w; return rows; }
	template<typename T> static void Free(T**& rows) { delete[] * rows; delete[] rows; rows = nullptr; }
};
int main()
{
	int w = 7, h = 5; BYTE** img = Utils::Alloc<BYTE>(h, w), * in, * out;
	for (int y = 0; y < h; y++) for (int x = y; x < w; x++) img[y][x] = 10 * x;
	cudaMalloc((void**)&in, w * h); cudaMalloc((void**)&out, w * h); cudaMemset(out, 0, w * h);
	cudaMemcpy(in, *img, w * h, cudaMemcpyHostToDevice);
	sobel << < dim3(2, 2), dim3(4, 4) >> > (in, out, w, h);
	cudaMemcpy(img[0], out, w * h, cudaMemcpyDeviceToHost);
	for (int y = 0; y < h; y++, cout << endl) for (int x = 0; x < w; x++) cout << setw(4) << +img[y][x];
	Utils::Free(img); cudaFree(in); cudaFree(out);
	return 0;
}
