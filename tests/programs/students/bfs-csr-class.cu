// Breadth-first search over a graph class that is passed to kernels by value.
// stdin: 7 8
// stdin: 0 1 0 2 1 3 2 3 3 4 4 5 2 5 6 0
#include <bits/stdc++.h>
#include <cuda.h>
using namespace std;
#define gpuErrchk(ans) { gpuAssert((ans), __FILE__, __LINE__); }
inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true) { if (code != cudaSuccess) { fprintf(stderr, "%s %s %d\n", cudaGetErrorString(code), file, line); if (abort) exit(code); } }
struct Range { const int *b, *e; __device__ const int *begin() const { return b; } __device__ const int *end() const { return e; } };
class Graph {
    int *off, *to;
    template <class C> static int *upload(const C &c) { int *d; gpuErrchk(cudaMalloc(&d, c.size() * sizeof(typename C::value_type))); cudaMemcpy(d, c.data(), c.size() * 4, cudaMemcpyHostToDevice); return d; }
public:
    const int n;
    Graph(vector<list<int>> &adj) : n(adj.size()) { vector<int> o(1), t; for (auto &l : adj) { l.sort(); l.unique(); t.insert(t.end(), l.begin(), l.end()); o.push_back(t.size()); } off = upload(o); to = upload(t); }
    __device__ Range operator()(int v) const { return {to + off[v], to + off[v + 1]}; }
    void free() { cudaFree(off); cudaFree(to); }
    friend __global__ void degree(Graph, int *);
};
__global__ void degree(Graph g, int *out) { atomicMax(out, g.off[threadIdx.x + 1] - g.off[threadIdx.x]); }
__device__ bool changed;
__global__ void step(const Graph g, int *dist, int level) { int v = threadIdx.x; if (atomicAdd(&dist[v], 0) == level) for (int w : g(v)) if (atomicCAS(dist + w, -1, level + 1) == -1) changed = true; }
int main() {
    int n, m; scanf("%d %d", &n, &m); vector<list<int>> adj(n);
    for (int a, b; m-- && cin >> a >> b;) adj[a].push_front(b);
    Graph g(adj); int *dist; cudaMalloc(&dist, 4 * (n + 1)); cudaMemset(dist, 0xff, 4 * (n + 1)); cudaMemset(dist, 0, 4);
    bool again; int level = 0;
    do { again = false; cudaMemcpyToSymbol(changed, &again, 1); step<<<1, n>>>(g, dist, level++); cudaMemcpyFromSymbol(&again, changed, 1); } while (again);
    degree<<<1, n>>>(g, dist + n);
    int *h = new int[n + 1]();
    cudaMemcpy(h, dist, 4 * (n + 1), cudaMemcpyDeviceToHost);
    for (int i = 0; i <= n; i++) cout << (h[i] < 0 ? "INF" : to_string(h[i])) << ' ';
    delete[] h; g.free(); cudaFree(dist);
}
