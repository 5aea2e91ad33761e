// A tiny neural network: layers behind an interface, each launching its own kernels.
#include <iostream>
#include <memory>
#include <random>
#include <vector>
#include <string>
#include <algorithm>
struct Shape { size_t x, y; Shape(size_t x = 1, size_t y = 1); size_t size() const { return x * y; } };
Shape::Shape(size_t x, size_t y) : x(x), y(y) {}
class Tensor {
public:
    Shape shape; std::shared_ptr<float> dev, host;
    Tensor(Shape s = {}) : shape(s) { float *d = nullptr; cudaMalloc(&d, s.size() * sizeof(float)); dev = std::shared_ptr<float>(d, [&](float *p) { cudaFree(p); }); host.reset(new float[s.size()](), std::default_delete<float[]>()); }
    Tensor &copy(cudaMemcpyKind k) { bool up = k == cudaMemcpyHostToDevice; cudaMemcpy((up ? dev : host).get(), (up ? host : dev).get(), shape.size() * 4, k); return *this; }
    float &operator[](const int i) { return host.get()[i]; }
};
class Layer { protected: std::string name; public: virtual ~Layer() = 0; virtual Tensor forward(Tensor &) = 0; std::string getName() { return this->name; } };
inline Layer::~Layer() {}
__global__ void linear(float *W, float *a, float *z, int in) { float s = 0; for (int i = 0; i < in; i++) s += W[threadIdx.x * in + i] * a[i]; z[threadIdx.x] = s; }
enum class Act { Relu, Sigmoid };
template <Act A> __device__ float act(float);
template <> __device__ float act<Act::Relu>(float x) { return fmaxf(x, 0); }
template <> __device__ float act<Act::Sigmoid>(float x) { return 1.0f / (1 + exp(-x)); }
template <float (*F)(float)> __global__ void apply(float *z) { z[threadIdx.x] = F(z[threadIdx.x]); }
class Linear : public Layer { Tensor W; public: Linear(int in, int out) : W({(size_t)in, (size_t)out}) { name = "linear"; static std::default_random_engine g; std::normal_distribution<float> nd(0.0, 1.0); for (int i = 0; i < in * out; i++) W[i] = nd(g); W.copy(cudaMemcpyHostToDevice); } Tensor forward(Tensor &a) override { Tensor z(W.shape.y); linear<<<1, W.shape.y>>>(W.dev.get(), a.dev.get(), z.dev.get(), W.shape.x); return z; } };
template <Act A> struct Activation : Layer { Activation() { Layer::name = A == Act::Relu ? "relu" : "sigmoid"; } Tensor forward(Tensor &a) override { apply<act<A>><<<1, a.shape.size()>>>(a.dev.get()); return a; } };
int main() {
    std::vector<std::unique_ptr<Layer>> net;
    for (Layer *l : std::initializer_list<Layer *>{new Linear(3, 5), new Activation<Act::Relu>, new Linear(5, 2), new Activation<Act::Sigmoid>()}) net.emplace_back(l);
    Tensor t(3); t[0] = 1; t[2] = -2; t.copy(cudaMemcpyHostToDevice);
    std::cout.precision(3);
    for (auto &&l : net) { t = l->forward(t); std::cout << l->getName() << ": " << t.copy(cudaMemcpyDeviceToHost)[0] << ' ' << t[1] << std::endl; }
}
