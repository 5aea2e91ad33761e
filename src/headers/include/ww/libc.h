// The C library that nvcc makes visible without an include.
#pragma once
#include <stddef.h>
#include <stdarg.h>
#include <limits.h>
#include <sys/types.h>
#include <ctype.h>
#include <string.h>
#include <time.h>
#include <stdio.h>
#include <stdlib.h>
#include <assert.h>
#include <ww/new.h>
#include <ww/wide.h>
#include <math.h>
#include <ww/cuda/math.h>
#include <ww/cuda/intrinsics.h>
