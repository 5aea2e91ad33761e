#pragma once
#include <time.h>

struct timeb {
    time_t time;
    unsigned short millitm;
    short timezone, dstflag;
};

extern "C" inline int ftime(timeb *result) {
    timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *result = {now.tv_sec, (unsigned short)(now.tv_nsec / 1000000), 0, 0};
    return 0;
}
