#pragma once
#include <sys/types.h>

#define CLOCKS_PER_SEC 1000000L
#define TIME_UTC 1
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
#define CLOCK_REALTIME_COARSE 5
#define CLOCK_MONOTONIC_COARSE 6
#define CLOCK_BOOTTIME 7

struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
    long tm_gmtoff;
    const char *tm_zone;
};

[[ww::op("onDevice")]] __host__ __device__ bool __ww_clock_is_on_device();
[[ww::op("special.clock")]] __host__ __device__ long __ww_device_cycles();

extern "C" {
__host__ __device__ long __ww_processor_microseconds();
/// On the host, the processor time used so far, in `CLOCKS_PER_SEC`ths of a second. On the device, the low 32
/// bits of the SM's cycle counter.
__host__ __device__ inline clock_t clock() {
    if (__ww_clock_is_on_device()) return (unsigned)__ww_device_cycles();
    else return __ww_processor_microseconds();
}
/// The seconds since 1970.
time_t time(time_t *copy);
int clock_gettime(clockid_t clock, timespec *now);
int nanosleep(const timespec *duration, timespec *remaining);
tm *gmtime_r(const time_t *moment, tm *fields);
time_t mktime(tm *fields);
size_t strftime(char *to, size_t room, const char *format, const tm *fields);

inline int clock_getres(clockid_t, timespec *resolution) {
    if (resolution) resolution->tv_sec = 0, resolution->tv_nsec = 1;
    return 0;
}
inline int timespec_get(timespec *now, int base) { return clock_gettime(CLOCK_REALTIME, now), base; }
inline double difftime(time_t end, time_t start) { return double(end - start); }

// The local time zone is UTC.
inline tm *gmtime(const time_t *moment) {
    static tm fields;
    return gmtime_r(moment, &fields);
}
inline tm *localtime(const time_t *moment) { return gmtime(moment); }
inline tm *localtime_r(const time_t *moment, tm *fields) { return gmtime_r(moment, fields); }
inline time_t timegm(tm *fields) { return mktime(fields); }
inline char *asctime(const tm *fields) {
    static char text[32];
    strftime(text, sizeof text, "%c\n", fields);
    return text;
}
inline void tzset() {}
inline char *ctime(const time_t *moment) { return asctime(gmtime(moment)); }
}

[[ww::unsupported("this C library function")]] char *strptime(...), *asctime_r(...), *ctime_r(...);
