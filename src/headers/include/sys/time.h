#pragma once
#include <time.h>

struct timezone {
    int tz_minuteswest, tz_dsttime;
};

extern "C" int gettimeofday(timeval *now, void *zone);

inline void __ww_set_timeval(timeval *result, time_t seconds, suseconds_t microseconds) {
    int carry = microseconds < 0 ? -1 : microseconds >= 1000000;
    result->tv_sec = seconds + carry;
    result->tv_usec = microseconds - carry * 1000000;
}

#define timeradd(a, b, result) __ww_set_timeval(result, (a)->tv_sec + (b)->tv_sec, (a)->tv_usec + (b)->tv_usec)
#define timersub(a, b, result) __ww_set_timeval(result, (a)->tv_sec - (b)->tv_sec, (a)->tv_usec - (b)->tv_usec)
#define timerclear(value) __ww_set_timeval(value, 0, 0)
#define timerisset(value) ((value)->tv_sec || (value)->tv_usec)
#define timercmp(a, b, op) ((a)->tv_sec == (b)->tv_sec ? (a)->tv_usec op (b)->tv_usec : (a)->tv_sec op (b)->tv_sec)
