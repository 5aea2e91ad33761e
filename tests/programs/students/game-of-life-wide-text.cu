// The game of life, saved by Visual Studio, with portability conditionals and wide strings.
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#define _USE_MATH_DEFINES
#define _CRT_SECURE_NO_WARNINGS
#ifdef _WIN32
#include <windows.h>
#elif __has_include(<unistd.h>)
#include <unistd.h>
#define Sleep(ms) usleep((ms) * 1000)
#endif
#ifndef __CUDACC__
#define __CUDACC__
#endif
#include <iostream>
#include <string>
#include <memory.h>
#include <malloc.h>
#include <cwchar>
#pragma comment(lib, "cudart.lib")
#define KERNEL_ARGS2(grid, block) <<< grid, block >>>
#define AT(x, y) \
	((((y) + H) % H) * W + \
	 ((x) + W) % W)
enum { W = 8, H = 6 };
__global__ void life(const bool* a, bool* b)
{
	int x = threadIdx.x, y = blockIdx.x, n = -a[AT(x, y)];
	for (int k = 0; k < 9; ++k) n += a[AT(x + k % 3 - 1, y + k / 3 - 1)];
	b[AT(x, y)] = n == 3 || n == 2 && a[AT(x, y)];
}
int main(void)
{
	bool h[W * H]{}, * a, * b; int größe = sizeof h;
	for (auto i : { 1, 10, 16, 17, 18 }) h[i] = 1;
	cudaMalloc(&a, größe), cudaMalloc(&b, größe);
	cudaMemcpy(a, h, größe, cudaMemcpyHostToDevice);
	for (size_t g = 0; g < 4; g++) { life KERNEL_ARGS2(H, W) (a, b); std::swap(a, b); Sleep(1); }
	cudaMemcpy(h, a, größe, cudaMemcpyDeviceToHost);
	for (int i = 0; i < W * H; i++) std::cout << (h[i] ? u8"\u2588" : "·") << (i % W == W - 1 ? "\n" : "");
	std::wstring title = L"Жизнь"; title += std::to_wstring(4);
	std::cout << title.size() << ' ' << wcslen(title.c_str()) << ' ' << sizeof(title[0]) << std::endl;
	cudaFree(a); cudaFree(b);
	system("pause");
}
