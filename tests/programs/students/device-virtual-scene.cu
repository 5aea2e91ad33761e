// A ray-tracer's scene: objects made with new on the device and called virtually.
#include <iostream>
#include <cfloat>
class vec3 {
public:
    __host__ __device__ vec3() {}
    __host__ __device__ vec3(float a, float b, float c) : e{a, b, c} {}
    __host__ __device__ inline float operator[](int i) const { return e[i]; }
    __host__ __device__ inline vec3 operator-() const { return vec3(-e[0], -e[1], -e[2]); }
    float e[3];
};
__host__ __device__ inline vec3 operator+(const vec3 &a, const vec3 &b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
__host__ __device__ inline float dot(const vec3 &a, const vec3 &b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
class hitable { public: __device__ virtual bool hit(const vec3 &o, float &t) const = 0; __device__ virtual char look() const { return '.'; } __device__ virtual ~hitable() {} };
class sphere : public hitable {
    vec3 c; float r;
public:
    __device__ sphere(vec3 c, float r) : c(c), r(r){};
    __device__ virtual bool hit(const vec3 &o, float &t) const; __device__ char look() const override { return r > 3 ? '#' : 'o'; }
};
__device__ bool sphere::hit(const vec3 &o, float &t) const { vec3 oc = o + -c; float disc = oc[2] * oc[2] - dot(oc, oc) + r * r; if (disc <= 0) return false; t = -oc[2] - sqrt(disc); return true; }
struct wall : hitable { __device__ bool hit(const vec3 &o, float &t) const { t = 50; return o[1] > 5; } };
__global__ void create(hitable **l) { *l = new sphere(vec3(6, 4, 10), 3.5); *(l + 1) = new sphere(vec3(10, 3, 5), 2.5f); l[2] = new wall; }
__global__ void destroy(hitable **l) { for (int i = 0; i < 3; i++) delete l[i]; }
__global__ void render(char (*fb)[17], hitable **l) {
    int x = threadIdx.x + blockIdx.x * blockDim.x, y = threadIdx.y; float best = FLT_MAX, t; char c = ' ';
    for (int i = 0; i < 3; i++) if (l[i]->hit(vec3(x, y, 0), t) && t < best) best = t, c = l[i]->look();
    fb[y][x] = c; if (!x) fb[y][16] = 0;
}
int main() {
    hitable **l; char (*d)[17], h[8][17];
    cudaMalloc(&l, 3 * sizeof(hitable *)); cudaMalloc(&d, sizeof h);
    create<<<1, 1>>>(l); render<<<2, dim3(8, 8)>>>(d, l); destroy<<<1, 1>>>(l);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    for (auto row : h) std::cout << row << "|\n";
    cudaFree(l); cudaFree(d);
}
