#pragma once
#include <cuda.h>
#include <nvtx3/nvToolsExt.h>

inline void nvtxNameCuDeviceA(CUdevice, const char *) {}
inline void nvtxNameCuContextA(CUcontext, const char *) {}
inline void nvtxNameCuStreamA(CUstream, const char *) {}
inline void nvtxNameCuEventA(CUevent, const char *) {}
