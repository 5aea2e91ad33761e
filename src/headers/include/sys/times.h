#pragma once
#include <time.h>

struct tms {
    clock_t tms_utime, tms_stime, tms_cutime, tms_cstime;
};

// Counts hundredths of a second.
extern "C" inline clock_t times(tms *used) {
    if (used) *used = {clock() / (CLOCKS_PER_SEC / 100), 0, 0, 0};
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 100 + now.tv_nsec / 10000000;
}
