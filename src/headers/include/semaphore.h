#pragma once

#include <pthread.h>

struct sem_t { int count; };

inline int sem_init(sem_t *semaphore, int, unsigned count) {
    semaphore->count = (int)count;
    return 0;
}
inline int sem_destroy(sem_t *) { return 0; }
inline int sem_getvalue(sem_t *semaphore, int *count) {
    *count = semaphore->count;
    return 0;
}
inline int sem_trywait(sem_t *semaphore) {
    while (const int count = semaphore->count)
        if (__ww::compareExchange(&semaphore->count, count, count - 1) == count) return 0;
    errno = EAGAIN;
    return -1;
}
inline int sem_wait(sem_t *semaphore) {
    while (sem_trywait(semaphore)) __ww_wait(&semaphore->count, 0);
    return 0;
}
inline int sem_post(sem_t *semaphore) {
    __ww::fetchAdd(&semaphore->count, 1);
    __ww_wake(&semaphore->count);
    return 0;
}
