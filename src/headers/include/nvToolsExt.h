// Where toolkits before CUDA 12.9 kept it.
#pragma once
#include <nvtx3/nvToolsExt.h>
