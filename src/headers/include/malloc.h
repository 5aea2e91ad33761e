#pragma once
#include <stdlib.h>

[[ww::native("aligned_alloc")]] void *memalign(size_t alignment, size_t bytes);
