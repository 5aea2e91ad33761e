// A pitched volume is set, partly overwritten by a 3D copy with offsets, and read back by 2D and 3D copies.
#include <cstdio>

const int W = 10, H = 4, D = 3;

__global__ void addDepth(cudaPitchedPtr volume) {
  char *slice = static_cast<char *>(volume.ptr) + threadIdx.z * volume.pitch * volume.ysize;
  reinterpret_cast<short *>(slice + threadIdx.y * volume.pitch)[threadIdx.x] += 1000 * threadIdx.z;
}

int main() {
  cudaExtent extent = make_cudaExtent(W * sizeof(short), H, D);
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, extent);
  printf("pitch %zu, %zu x %zu\n", volume.pitch, volume.xsize, volume.ysize);
  cudaMemset3D(volume, 0, extent);
  cudaMemset2D(volume.ptr, volume.pitch, 1, 2 * sizeof(short), 3);
  short host[D][H][W];
  for (int i = 0; i < D * H * W; i++) host[i / (H * W)][i / W % H][i % W] = i;
  cudaMemcpy3DParms in = {0};
  in.srcPtr = make_cudaPitchedPtr(host, W * sizeof(short), W, H);
  in.srcPos = make_cudaPos(2 * sizeof(short), 1, 0);
  in.dstPtr = volume;
  in.dstPos = make_cudaPos(5 * sizeof(short), 2, 1);
  in.extent = make_cudaExtent(4 * sizeof(short), 2, 2);
  in.kind = cudaMemcpyHostToDevice;
  printf("%s\n", cudaGetErrorName(cudaMemcpy3D(&in)));
  addDepth<<<1, dim3(W, H, D)>>>(volume);
  cudaMemcpy3DParms out = {};
  out.srcPtr = volume;
  out.dstPtr = in.srcPtr;
  out.extent = extent;
  out.kind = cudaMemcpyDefault;
  cudaMemcpy3DAsync(&out, 0);
  cudaStreamSynchronize(0);
  for (auto &slice : host)
    for (auto &row : slice)
      for (int x = 0; x < W; x++) printf("%4d%c", row[x], x == W - 1 ? '\n' : ' ');
  short column[H * D];
  cudaMemcpy2D(column, sizeof(short), (short *)volume.ptr + 6, volume.pitch, sizeof(short), H * D, cudaMemcpyDeviceToHost);
  for (short value : column) printf("%d ", value);
  printf("\n%s\n", cudaGetErrorName(cudaMemcpy2D(host, 4, volume.ptr, volume.pitch, 8, 2, cudaMemcpyDeviceToHost)));
  in.extent.width = 600;
  printf("%s\n", cudaGetErrorName(cudaMemcpy3D(&in)));
  cudaFree(volume.ptr);
}
