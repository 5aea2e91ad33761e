// A team's threads run one after another, and the first does all the work that they would share.
#pragma once
#include <time.h>

#define __WW_OPENMP

typedef int omp_lock_t;

extern "C" void __ww_report_unsupported(const char *what);

struct __ww_omp_place {
    int thread, threads;
};
inline thread_local __ww_omp_place __ww_omp_here = {0, 1};
inline thread_local int __ww_omp_asked = 1;

// The loop that `#pragma omp parallel` becomes. A region inside a team has one thread.
struct __ww_omp_team {
    __ww_omp_place outer = __ww_omp_here;
    int started = 0, size;

    explicit __ww_omp_team(int asked) : size(outer.threads > 1 || asked < 1 ? 1 : asked) {}
    ~__ww_omp_team() { __ww_omp_here = outer; }
    bool next() {
        __ww_omp_here = {started, size};
        return started++ < size;
    }
};

inline void __ww_omp_need_one_thread(const char *what) {
    if (__ww_omp_here.threads > 1) __ww_report_unsupported(what);
}

extern "C" {
inline int omp_get_thread_num() { return __ww_omp_here.thread; }
inline int omp_get_num_threads() { return __ww_omp_here.threads; }
inline int omp_get_max_threads() { return __ww_omp_asked; }
inline int omp_get_num_procs() { return 1; }
inline int omp_in_parallel() { return __ww_omp_here.threads > 1; }
inline int omp_get_dynamic() { return 0; }
inline int omp_get_nested() { return 0; }
inline void omp_set_num_threads(int threads) { __ww_omp_asked = threads; }
inline void omp_set_dynamic(int) {}
inline void omp_set_nested(int) {}

inline void omp_init_lock(omp_lock_t *lock) { *lock = 0; }
inline void omp_destroy_lock(omp_lock_t *) {}
inline void omp_set_lock(omp_lock_t *lock) { *lock = 1; }
inline void omp_unset_lock(omp_lock_t *lock) { *lock = 0; }
inline int omp_test_lock(omp_lock_t *lock) { return *lock ? 0 : (*lock = 1); }

inline double omp_get_wtick() { return 1e-9; }
inline double omp_get_wtime() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}
}
