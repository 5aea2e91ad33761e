#pragma once
#include <stddef.h>

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char u_int8_t, __uint8_t, u_char;
typedef unsigned short u_int16_t, __uint16_t, u_short, ushort;
typedef unsigned int u_int32_t, __uint32_t, u_int, uint, mode_t, uid_t, gid_t, useconds_t;
typedef unsigned long u_int64_t, __uint64_t, u_long, ulong;
typedef long __int64_t, ssize_t, off_t, time_t, clock_t, suseconds_t;
typedef int __int32_t, pid_t, clockid_t;

struct timeval {
    time_t tv_sec;
    suseconds_t tv_usec;
};

struct timespec {
    time_t tv_sec;
    long tv_nsec;
};
