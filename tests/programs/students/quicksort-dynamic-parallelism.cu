// Quicksort that launches itself from the device, with options read by getopt_long.
// args: --count=24 -s 9 extra
#include <getopt.h>
#include <stdio.h>
#include <algorithm>
template <class T> __device__ void swap(T &a, T &b) { T t = a; a = b; b = t; }
__device__ void insertion(unsigned *a, int n) { if (n < 2) return; insertion(a, n - 1); for (int j = n - 1; j && a[j] < a[j - 1]; --j) swap(a[j], a[j - 1]); }
__global__ void qs(unsigned *a, int n, int depth) {
    if (n <= 4 || depth > 6) return insertion(a, n);
    unsigned *store = a;
    for (unsigned *p = a; p < a + n - 1; ++p) if (*p < a[n - 1]) swap(*p, *store++);
    swap(*store, a[n - 1]);
    cudaStream_t s; cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
    qs<<<1, 1, 0, s>>>(a, store - a, depth + 1); cudaStreamDestroy(s);
    qs<<<1, 1, 0, cudaStreamFireAndForget>>>(store + 1, a + n - store - 1, depth + 1);
}
int main(int argc, char *argv[]) {
    static struct option opts[] = {{"count", required_argument, 0, 'n'}, {"seed", 1, NULL, 's'}, {0, 0, 0, 0}};
    int n = 8, c;
    while ((c = getopt_long(argc, argv, "n:s:", opts, NULL)) != -1) c == 'n' ? (void)(n = strtol(optarg, 0, 0)) : srand(atoi(optarg));
    unsigned *h = (unsigned *)alloca(n * sizeof(unsigned)), *d;
    std::generate_n(h, n, rand); std::for_each(h, h + n, [](unsigned &v) { v %= 1000; }); std::random_shuffle(h, h + n);
    printf("%u %u %s\n", h[0], h[1], argv[optind]);
    cudaMalloc(&d, n * 4); cudaMemcpy(d, h, n * 4, cudaMemcpyHostToDevice);
    qs<<<1, 1>>>(d, n, 0); cudaMemcpy(h, d, n * 4, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) printf("%u ", h[i]);
    printf("%s\n", std::is_sorted(h, h + n) ? "sorted" : "NOT"); cudaFree(d);
}
