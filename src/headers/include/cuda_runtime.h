// The CUDA runtime API and the device's built-ins. The prelude includes this, as nvcc does.
#pragma once

#include <ww/libc.h>

#define CUDART_VERSION 13000
#define CUDART_CB
#define CUDARTAPI
// Helper headers test these to see whether the runtime is there.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#include <ww/cuda/vectors.h>
#include <ww/cuda/threads.h>
#include <ww/cuda/atomics.h>

#include <ww/cuda/errors.h>
#include <ww/cuda/device.h>
#include <ww/cuda/streams.h>
#include <ww/cuda/memory.h>
#include <ww/cuda/pools.h>
#include <ww/cuda/launch.h>
#include <ww/cuda/graphs.h>
#include <ww/cuda/textures.h>
#include <ww/cuda/removed.h>
#include <ww/cuda/unsupported.h>
