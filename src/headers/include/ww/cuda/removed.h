// API that NVIDIA has removed and lecture notes still use. It runs, with a warning that names its replacement.
#pragma once

/// The old name of `cudaDeviceSynchronize`.
[[deprecated("CUDA 13 removed it; use cudaDeviceSynchronize")]] [[ww::native("cudaDeviceSynchronize")]] cudaError_t cudaThreadSynchronize();
/// The old name of `cudaDeviceReset`.
[[deprecated("CUDA 13 removed it; use cudaDeviceReset")]] [[ww::native("cudaDeviceReset")]] cudaError_t cudaThreadExit();
/// The old name of `cudaDeviceSetLimit`.
[[deprecated("CUDA 13 removed it; use cudaDeviceSetLimit")]] [[ww::native("cudaDeviceSetLimit")]] cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value);
[[deprecated("CUDA 13 takes a cudaMemLocation and flags in place of the device number")]] [[ww::native("cudaMemPrefetchAsync/device")]]
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device, cudaStream_t stream = 0);
[[deprecated("CUDA 13 takes a cudaMemLocation in place of the device number")]] [[ww::native("cudaMemAdvise/device")]]
cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice, int device);

/// The old form of `__ballot_sync`, for whichever lanes are running.
[[deprecated("current GPUs lack it; use __ballot_sync")]] inline __device__ unsigned __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
/// The old form of `__all_sync`, for whichever lanes are running.
[[deprecated("current GPUs lack it; use __all_sync")]] inline __device__ int __all(int predicate) { return __all_sync(__activemask(), predicate); }
/// The old form of `__any_sync`, for whichever lanes are running.
[[deprecated("current GPUs lack it; use __any_sync")]] inline __device__ int __any(int predicate) { return __any_sync(__activemask(), predicate); }
/// The old form of `__shfl_sync`, for whichever lanes are running.
template <class T> [[deprecated("current GPUs lack it; use __shfl_sync")]] __device__ T __shfl(T value, int lane, int width = 32) { return __shfl_sync(__activemask(), value, lane, width); }
/// The old form of `__shfl_up_sync`, for whichever lanes are running.
template <class T> [[deprecated("current GPUs lack it; use __shfl_up_sync")]] __device__ T __shfl_up(T value, unsigned delta, int width = 32) { return __shfl_up_sync(__activemask(), value, delta, width); }
/// The old form of `__shfl_down_sync`, for whichever lanes are running.
template <class T> [[deprecated("current GPUs lack it; use __shfl_down_sync")]] __device__ T __shfl_down(T value, unsigned delta, int width = 32) { return __shfl_down_sync(__activemask(), value, delta, width); }
/// The old form of `__shfl_xor_sync`, for whichever lanes are running.
template <class T> [[deprecated("current GPUs lack it; use __shfl_xor_sync")]] __device__ T __shfl_xor(T value, int flip, int width = 32) { return __shfl_xor_sync(__activemask(), value, flip, width); }
