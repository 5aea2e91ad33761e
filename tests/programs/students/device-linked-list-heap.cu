// Each thread builds a list and a small vector on the device heap.
#include <cstdio>
#include <new>
template <class T> class DVec {
    T *d = nullptr; int n = 0, cap = 0;
public:
    DVec() = default;
    __device__ DVec(DVec &&o) : d(o.d), n(o.n), cap(o.cap) { o.d = nullptr; }
    __device__ ~DVec() { delete[] d; }
    __device__ void push_back(const T &v) { if (n == cap) { T *e = new T[cap = cap ? cap * 2 : 2]; if (n) memcpy(e, d, n * sizeof(T)); delete[] d; d = e; } d[n++] = v; }
    __device__ T *begin() { return d; } __device__ T *end() { return d + n; }
};
struct Factor { int p; char e; };
__device__ DVec<Factor> factor(int n) { DVec<Factor> r; for (int p = 2; n > 1; p++) { Factor f; f.p = p; f.e = 0; while (n % p == 0) n /= p, f.e++; if (f.e) r.push_back(f); } return r; }
struct Node { int v; Node *next; };
__device__ Node *head = nullptr;
__global__ void build(int *divisors) {
    int n = 1; for (const Factor &f : factor(threadIdx.x * 12 + 12)) n *= f.e + 1;
    divisors[threadIdx.x] = n;
    Node *node = new (malloc(sizeof(Node))) Node{n};
    node->next = (Node *)atomicExch((unsigned long long *)&head, (unsigned long long)node);
}
__global__ void drain(int *sum) { *sum = 0; while (Node *n = head) { *sum += n->v; head = n->next; free(n); } }
int main() {
    size_t heap; cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20); cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize);
    int *d, h[11]; cudaMalloc(&d, sizeof h);
    build<<<1, 10>>>(d); drain<<<1, 1>>>(d + 10);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    for (int v : h) printf("%d ", v);
    printf("%zu\n", heap >> 20); cudaFree(d);
}
