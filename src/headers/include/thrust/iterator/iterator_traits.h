#pragma once
#include <ww/thrust/ranges.h>
