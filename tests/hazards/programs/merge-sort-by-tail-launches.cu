// Merge sort by tail launches.
#include <cstdio>

__global__ void merge(int *a, int *t, int n) {
    int i = 0, j = n / 2;
    for (int k = 0; k < n; k++) t[k] = j >= n || (i < n / 2 && a[i] <= a[j]) ? a[i++] : a[j++];
    memcpy(a, t, n * 4);
}

__global__ void sort(int *a, int *t, int n) {
    if (n < 2) return;
    cudaStream_t l, r;
    cudaStreamCreateWithFlags(&l, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&r, cudaStreamNonBlocking);
    sort<<<1, 1, 0, l>>>(a, t, n / 2);
    sort<<<1, 1, 0, r>>>(a + n / 2, t + n / 2, n - n / 2);
    merge<<<1, 1, 0, cudaStreamTailLaunch>>>(a, t, n);
    cudaStreamDestroy(l);
    cudaStreamDestroy(r);
}

int main() {
    int *a;
    cudaMallocManaged(&a, 160);
    for (int i = 0; i < 20; i++) a[i] = i * 7 % 20;
    sort<<<1, 1>>>(a, a + 20, 20);
    cudaDeviceSynchronize();
    for (int i = 0; i < 20; i++)
        if (a[i] != i) return 1;
    cudaFree(a);
}
