// Bilinear filtering with its 8-bit weights, under each address mode, inside and outside the image.
#include <cstdio>

__global__ void sample(cudaTextureObject_t texture, float scale, float *out) {
  int i = threadIdx.x;
  out[i] = tex2D<float>(texture, (i * 37 - 90) / 256.0f * scale, (i * 23 - 31) / 128.0f * scale);
}

int main() {
  float image[4][4];
  for (int i = 0; i < 16; i++) image[i / 4][i % 4] = (i * i * 7) % 32 + 1;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, 4, 4);
  cudaMemcpy2DToArray(array, 0, 0, image, sizeof image[0], sizeof image[0], 4, cudaMemcpyHostToDevice);
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  float *out, host[12];
  cudaMalloc(&out, sizeof host);
  for (int normalized = 1; normalized >= 0; normalized--)
    for (auto mode : {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder}) {
      cudaTextureDesc description = {};
      description.addressMode[0] = description.addressMode[1] = mode;
      description.filterMode = cudaFilterModeLinear;
      description.normalizedCoords = normalized;
      description.borderColor[0] = 64;
      cudaTextureObject_t texture;
      cudaCreateTextureObject(&texture, &resource, &description, nullptr);
      sample<<<1, 12>>>(texture, normalized ? 1 : 3.3f, out);
      cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
      printf("normalized %d, mode %d:", normalized, mode);
      for (float value : host) printf(" %.4f", value);
      printf("\n");
      cudaDestroyTextureObject(texture);
    }
  cudaFreeArray(array);
  cudaFree(out);
}
