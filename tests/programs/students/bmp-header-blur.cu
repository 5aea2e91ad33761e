// Writes a packed bitmap, reads it back and blurs it with a constant mask.
#include <stdio.h>
#include <stdint.h>
#include <fstream>
#include <vector>
#include <iterator>
#pragma pack(push, 1)
typedef struct { uint16_t type; uint32_t size; uint16_t r1, r2; uint32_t off; } Header;
#pragma pack(pop)
struct __attribute__((packed)) Info { uint8_t tag; int32_t w, h; unsigned bits : 5, flags : 3; };
typedef unsigned char uchar;
__constant__ float mask[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
#define CLAMP(v, lo, hi) ({ __typeof__(v) _v = (v); _v < lo ? lo : _v > hi ? hi : _v; })
__global__ void blur(const uchar3 *in, uchar4 *out, Info info) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= info.w || y >= info.h) return;
    float3 s = {0};
    for (int j = -1; j <= 1; j++) for (int i = -1; i <= 1; i++) { uchar3 p = in[CLAMP(y + j, 0, info.h - 1) * info.w + CLAMP(x + i, 0, info.w - 1)]; float m = mask[j + 1][i + 1] / 16; s.x += p.x * m; s.y += p.y * m; s.z += p.z * m; }
    out[y * info.w + x] = make_uchar4(s.x, __float2uint_rn(s.y), lroundf(s.z), info.bits);
}
int main() {
    Header h = {.type = 0x4D42, .size = 100}; Info info = (Info){'i', 7, 5, 24, 1};
    { std::ofstream f("a.bmp", std::ios::binary); f.write((char *)&h, sizeof h).write(reinterpret_cast<const char *>(&info), sizeof info); for (int i = 0; i < 105; i++) f.put(i * i); printf("%d\n", (int)f.tellp()); }
    std::ifstream f("a.bmp", std::ios::in | std::ios::binary | std::ios::ate);
    std::streamsize size = f.tellg(); f.seekg(sizeof h); f.read((char *)&info, sizeof info);
    std::vector<uchar> px((std::istreambuf_iterator<char>(f)), std::istreambuf_iterator<char>());
    uchar3 *in; uchar4 *out, res[35];
    cudaMalloc(&in, px.size()); cudaMalloc(&out, sizeof res); cudaMemcpy(in, &px.front(), px.size(), cudaMemcpyHostToDevice);
    blur<<<dim3(ceil(7 / 4.0), ceil(5 / 4.0)), {4, 4}>>>(in, out, info);
    cudaMemcpy(res, out, sizeof res, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 35; i += 6) printf("#%02hhx%02X%02x/%hhu ", res[i].x, res[i].y, res[i].z, res[i].w);
    printf("%zd %zu %.2s\n", size, sizeof(Info), (char *)&h);
    cudaFree(in), cudaFree(out);
}
