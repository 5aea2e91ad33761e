// What every program sees before its first line, as it does under nvcc.
#pragma once

#include <ww/libc.h>
#include <initializer_list>
#include <cuda_runtime.h>
#include <ww/support.h>
