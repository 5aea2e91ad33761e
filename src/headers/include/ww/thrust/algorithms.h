// Both vectors and every algorithm. The real headers include one another, and programs rely on it.
#pragma once
#include <chrono>
#include <cmath>
#include <iostream>
#include <iterator>
#include <ww/thrust/scan.h>
#include <ww/thrust/sort.h>
#include <ww/thrust/sorted.h>
#include <ww/thrust/vectors.h>
