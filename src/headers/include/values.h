#pragma once
#include <float.h>
#include <limits.h>

#define MINSHORT SHRT_MIN
#define MAXSHORT SHRT_MAX
#define MININT INT_MIN
#define MAXINT INT_MAX
#define MINLONG LONG_MIN
#define MAXLONG LONG_MAX
#define MINFLOAT FLT_MIN
#define MINDOUBLE DBL_MIN
#define MAXDOUBLE DBL_MAX
