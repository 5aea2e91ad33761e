// An array is filled in a stream, copied in part to another, described, and read as a table and by gather.
#include <cstdio>

__global__ void look(cudaTextureObject_t texture) {
  float4 around = tex2Dgather<float4>(texture, 1.2f, 1.2f, 0);
  printf("%g %g %g %g\n", around.x, around.y, around.z, around.w);
  for (float x = -0.5f; x < 5; x += 1.25f) {
    float value;
    tex2D(&value, texture, x, 1.0f);
    printf("%g ", value);
  }
  printf("\n");
}

int main() {
  float host[3][4];
  for (int i = 0; i < 12; i++) host[i / 4][i % 4] = i + 1;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>(), found;
  cudaArray_t first, second;
  cudaMallocArray(&first, &format, 4, 3);
  cudaMallocArray(&second, &format, 4, 3, cudaArrayTextureGather);
  for (cudaArray_t array : {first, second}) cudaMemcpy2DToArrayAsync(array, 0, 0, host, 16, 16, 3, cudaMemcpyHostToDevice, 0);
  cudaMemcpy2DArrayToArray(second, 4, 0, first, 8, 1, 8, 2);
  cudaExtent extent;
  unsigned flags;
  cudaArrayGetInfo(&found, &extent, &flags, second);
  printf("%d bits of kind %d, %zu x %zu x %zu, flags %u\n", found.x, found.f, extent.width, extent.height, extent.depth, flags);
  printf("%s\n", cudaGetErrorName(cudaMemcpy2DToArray(first, 4, 0, host, 16, 16, 3, cudaMemcpyHostToDevice)));
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = second;
  cudaTextureDesc description = {};
  description.addressMode[0] = description.addressMode[1] = cudaAddressModeBorder;
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &description, nullptr);
  look<<<1, 1>>>(texture);
  cudaMemcpy2DFromArrayAsync(host, 16, second, 0, 0, 16, 3, cudaMemcpyDeviceToHost, 0);
  cudaDeviceSynchronize();
  for (auto &row : host) printf("%g %g %g %g\n", row[0], row[1], row[2], row[3]);
  cudaDestroyTextureObject(texture);
  cudaFreeArray(first);
  cudaFreeArray(second);
}
