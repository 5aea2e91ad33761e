// The Visual Studio project template, with its gotos and spaced chevrons.
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include <stdio.h>
#include <locale.h>
#pragma warning(disable : 4996)
#pragma region Kernels
__global__ void mulKernel(int* c, const int* a, const int* b)
{
	int i = threadIdx.x;	// индекс нити
	c[i] = a[i] * b[i];
}
#pragma endregion
cudaError_t mulWithCuda(int* c, const int* a, const int* b, unsigned int size);
int main()
{
	setlocale(LC_ALL, "Russian");
	const int arraySize = 5;
	const int a[arraySize] = { 1, 2, 3, 4, 5 }, b[arraySize] = { 10, 20, 30, 40, 50 };
	int c[arraySize] = { 0 };
	if (mulWithCuda(c, a, b, arraySize) != cudaSuccess) { fprintf(stderr, "failed!"); return 1; }
	printf("Результат: {%d,%d,%d,%d,%d} %-10s|\n", c[0], c[1], c[2], c[3], c[4], "да");
	cudaDeviceReset();
	getchar();
	return 0;
}
cudaError_t mulWithCuda(int* c, const int* a, const int* b, unsigned int size)
{
	int* dev[3] = { 0 };
	cudaError_t st = cudaSetDevice(0);
	if (st != cudaSuccess) goto Error;
	for (auto& p : dev)
		if (st = cudaMalloc((void**)&p, size * sizeof(int))) goto Error;
	cudaMemcpy(dev[0], a, size * sizeof(int), cudaMemcpyKind::cudaMemcpyHostToDevice);
	cudaMemcpy(dev[1], b, size * sizeof(int), cudaMemcpyHostToDevice);
	mulKernel << <1, size >> > (dev[2], dev[0], dev[1]);
	st = cudaMemcpy(c, dev[2], size * sizeof(int), cudaMemcpyDeviceToHost);
Error:
	for (int i = 0; i < 3; i++) cudaFree(dev[i]);
	return st;
}
