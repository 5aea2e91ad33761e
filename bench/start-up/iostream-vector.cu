#include <iostream>
#include <vector>

__global__ void twice(float *values) { values[threadIdx.x] *= 2; }

int main() {
    std::vector<float> values(64, 1.5f);
    size_t bytes = values.size() * sizeof(float);
    float *onDevice;
    cudaMalloc(&onDevice, bytes);
    cudaMemcpy(onDevice, values.data(), bytes, cudaMemcpyHostToDevice);
    twice<<<1, 64>>>(onDevice);
    cudaMemcpy(values.data(), onDevice, bytes, cudaMemcpyDeviceToHost);
    std::cout << "first " << values[0] << std::endl;
    cudaFree(onDevice);
}
