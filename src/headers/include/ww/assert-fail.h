#pragma once

extern "C" {
[[noreturn]] __host__ __device__ void __assert_fail(const char *condition, const char *file, unsigned line,
                                                    const char *function);
}
