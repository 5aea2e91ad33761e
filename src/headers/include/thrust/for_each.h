#pragma once
#include <ww/thrust/algorithms.h>
