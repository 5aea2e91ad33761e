// Each thread sorts a short row: in place in global memory, and in a local array.
#include <stdio.h>
#include <stdlib.h>

#define WIDTH 16

__device__ void insertionSort(int *row) {
    for (int i = 1; i < WIDTH; i++) {
        int key = row[i], j = i;
        for (; j > 0 && row[j - 1] > key; j--) row[j] = row[j - 1];
        row[j] = key;
    }
}

__global__ void sortInPlace(int *rows) {
    insertionSort(rows + (blockIdx.x * blockDim.x + threadIdx.x) * WIDTH);
}

__global__ void sortLocally(int *rows) {
    int *row = rows + (blockIdx.x * blockDim.x + threadIdx.x) * WIDTH, local[WIDTH];
    for (int i = 0; i < WIDTH; i++) local[i] = row[i];
    insertionSort(local);
    for (int i = 0; i < WIDTH; i++) row[i] = local[i];
}

template <typename T, typename Fill>
T *filled(int count, Fill fill) {
    T *host = (T *)malloc(count * sizeof(T)), *device;
    for (int i = 0; i < count; i++) host[i] = fill(i);
    cudaMalloc(&device, count * sizeof(T));
    cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
    free(host);
    return device;
}

int main() {
    const int rows = 1 << 14;
    int *a = filled<int>(rows * WIDTH, [=](int i) { return (int)((i * 2654435761u >> 7) % 9973); });
    int *b = filled<int>(rows * WIDTH, [=](int i) { return (int)((i * 2654435761u >> 7) % 9973); });

    sortInPlace<<<rows / 128, 128>>>(a);
    sortLocally<<<rows / 128, 128>>>(b);

    int first;
    cudaMemcpy(&first, b, sizeof first, cudaMemcpyDeviceToHost);
    printf("first result %.1f\n", (double)first);
    cudaFree(a);
    cudaFree(b);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
