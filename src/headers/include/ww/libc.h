// The C library that programs use without an include: what nvcc makes visible, and also stdio.h and assert.h,
// which nvcc 13 leaves out of its host pass but coursework often relies on.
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
