// Where device code differs from host code: argument order, conversions, statics and the two passes.
#include <cstdio>

__host__ __device__ int say(int n) {
    printf("%d ", n);
    return n;
}
__host__ __device__ void three(int, int, int) { printf("|\n"); }
__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return 2;
#else
    return 1;
#endif
}
__device__ int next() {
    static int count = 5;
    return count++;
}

struct Shape {
    __device__ virtual int area() const { return 0; }
    __device__ virtual ~Shape() { printf("~Shape "); }
};
struct Tag {
    int tag = 3;
    __device__ virtual int id() { return tag; }
};
struct Square : Tag, Shape {
    int length;
    __device__ Square(int n) : length(n) {}
    __device__ int area() const override { return length * length; }
};
struct Settings {
    int values[3];
    unsigned mode : 2;
    const char *name;
};
struct Guard {
    __device__ ~Guard() { printf("~Guard "); }
};

__device__ int twice(int n) { return 2 * n; }
__device__ int (*table[])(int) = {twice, say};
__constant__ Settings preset = {{1, 2, 3}, 2, "preset"};
__device__ int cells[4] = {7, 8, 9};
__device__ int *middle = &cells[1];
constexpr int3 CORNER{4, 5, 6};

__global__ void show(Settings copy, float negative, float huge, unsigned long long wide) {
    three(say(1), say(2), say(3));
    printf("%d %d ", side(), next());
    printf("%d\n", next());
    printf("%u %d %d %d\n", (unsigned)negative, (int)huge, (unsigned char)negative,
           (signed char)(negative * 100));
    Shape *shape = new Square(4);
    printf("%d ", shape->area());
    delete shape;
    {
        Guard guards[2];
    }
    copy.values[1] += table[0](preset.values[2]);
    char text[8] = "ab";
    printf("%d %d %s %s %d %d\n", copy.values[1], preset.mode, preset.name, text, *middle, CORNER.y);
    unsigned __int128 square = (unsigned __int128)wide * wide;
    uint3 index = threadIdx;
    printf("%llx %llx %u\n", (unsigned long long)(square >> 64), (unsigned long long)square,
           index.x + blockDim.x);
}

int main() {
    three(say(1), say(2), say(3));
    printf("%d\n", side());
    show<<<1, 1>>>({{4, 5, 6}, 1, nullptr}, -3.5f, 1e20f, 0xfedcba9876543210);
    cudaDeviceSynchronize();
}
