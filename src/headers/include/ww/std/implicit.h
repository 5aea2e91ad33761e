// The part of the library that nvcc makes visible to a program with no include at all.
#pragma once
#include <limits>
#include <new>
#include <utility>
#include <ww/std/algorithm-base.h>
