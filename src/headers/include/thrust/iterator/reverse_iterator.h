#pragma once
#include <ww/thrust/iterators.h>
