#pragma once

#define FE_TONEAREST 0
#define FE_DOWNWARD 0x400
#define FE_UPWARD 0x800
#define FE_TOWARDZERO 0xc00
#define FE_INVALID 1
#define FE_DIVBYZERO 4
#define FE_OVERFLOW 8
#define FE_UNDERFLOW 16
#define FE_INEXACT 32
#define FE_ALL_EXCEPT 61

inline int fegetround() { return FE_TONEAREST; }
[[ww::unsupported("changing the host's rounding mode")]] int fesetround(int mode);
[[ww::unsupported("floating-point exception flags")]] int feclearexcept(int flags), fetestexcept(int flags),
    feraiseexcept(int flags), feenableexcept(int flags);
