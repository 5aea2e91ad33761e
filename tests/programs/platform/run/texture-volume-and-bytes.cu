// Trilinear filtering of a volume, normalised reads of pitched bytes, and fetches from linear memory.
#include <cstdio>

__global__ void sample(cudaTextureObject_t volume, cudaTextureObject_t image, cudaTextureObject_t line) {
  for (int i = 0; i < 6; i++) {
    float4 colour = tex2D<float4>(image, 0.3f + i * 0.47f, 0.9f + i * 0.11f);
    int2 pair = tex1Dfetch<int2>(line, i);
    printf("%.3f | %.3f %.3f %.3f | %d %d\n", tex3D<float>(volume, 0.6f + i * 0.31f, 1.4f - i * 0.13f, 0.7f + i * 0.11f),
           colour.x, colour.y, colour.w, pair.x, pair.y);
  }
}

static cudaTextureObject_t textureOver(const cudaResourceDesc &resource, cudaTextureFilterMode filter, cudaTextureReadMode read) {
  cudaTextureDesc description = {};
  for (auto &mode : description.addressMode) mode = cudaAddressModeClamp;
  description.filterMode = filter;
  description.readMode = read;
  cudaTextureObject_t texture = 0;
  printf("%s\n", cudaGetErrorName(cudaCreateTextureObject(&texture, &resource, &description, nullptr)));
  return texture;
}

int main() {
  float cells[12] = {3, 90, 14, 7, 55, 21, 8, 1, 64, 30, 2, 77};
  cudaChannelFormatDesc floats = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
  cudaResourceDesc volume = {}, image = {}, line = {};
  cudaMalloc3DArray(&volume.res.array.array, &floats, make_cudaExtent(3, 2, 2));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(cells, 3 * sizeof(float), 3, 2);
  copy.dstArray = volume.res.array.array;
  copy.extent = make_cudaExtent(3, 2, 2);
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  unsigned char bytes[24];
  for (int i = 0; i < 24; i++) bytes[i] = i * 83;
  image.resType = cudaResourceTypePitch2D;
  auto &pitched = image.res.pitch2D;
  cudaMallocPitch(&pitched.devPtr, &pitched.pitchInBytes, 12, 2);
  cudaMemcpy2D(pitched.devPtr, pitched.pitchInBytes, bytes, 12, 12, 2, cudaMemcpyHostToDevice);
  pitched.desc = cudaCreateChannelDesc<uchar4>(), pitched.width = 3, pitched.height = 2;
  line.resType = cudaResourceTypeLinear;
  line.res.linear = {pitched.devPtr, cudaCreateChannelDesc<short2>(), 12};
  cudaTextureObject_t textures[] = {textureOver(volume, cudaFilterModeLinear, cudaReadModeElementType),
                                    textureOver(image, cudaFilterModeLinear, cudaReadModeNormalizedFloat),
                                    textureOver(line, cudaFilterModePoint, cudaReadModeElementType)};
  textureOver(image, cudaFilterModeLinear, cudaReadModeElementType);
  textureOver(volume, cudaFilterModePoint, cudaReadModeNormalizedFloat);
  sample<<<1, 1>>>(textures[0], textures[1], textures[2]);
  cudaDeviceSynchronize();
  for (cudaTextureObject_t texture : textures) cudaDestroyTextureObject(texture);
  cudaFreeArray(volume.res.array.array);
  cudaFree(pitched.devPtr);
}
