#pragma once
#include <time.h>

#define RUSAGE_SELF 0

struct rusage {
    timeval ru_utime, ru_stime;
    [[ww::unsupported("measuring a process's memory")]] long ru_maxrss;
};

extern "C" inline int getrusage(int, rusage *used) {
    clock_t ticks = clock();
    *used = {{ticks / CLOCKS_PER_SEC, ticks % CLOCKS_PER_SEC}, {0, 0}, 0};
    return 0;
}
