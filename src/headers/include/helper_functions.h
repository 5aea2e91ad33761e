// All of the CUDA samples' helpers that need no GPU.
#pragma once
#include <assert.h>
#include <math.h>
#include <algorithm>
#include <iostream>
#include <vector>

#include <helper_image.h>
#include <helper_string.h>
#include <helper_timer.h>
