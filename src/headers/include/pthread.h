// POSIX threads, over a few natives: start, join, and waiting for a word of memory to change.
#pragma once

#include <errno.h>
#include <stdlib.h>
#include <time.h>

extern "C" {
int __ww_thread_start(void (*entry)(void *(*)(void *), void *), void *(*routine)(void *), void *argument);
[[noreturn]] void __ww_thread_exit(void *result);
int __ww_thread_join(int thread, void **result);
// Sleeps while the word holds `seen`. Gives 0 if the time ran out first; a negative one never does.
int __ww_wait(const int *word, int seen, long nanoseconds = -1);
void __ww_wake(const int *word);
int sched_yield();
}

namespace __ww {
[[ww::op("special.hostThread")]] int hostThread();
[[ww::op("atomic.compareExchange")]] int compareExchange(int *word, int expected, int value);
[[ww::op("atomic.add")]] int fetchAdd(int *word, int value);

inline long nanosecondsUntil(const timespec &deadline) {
    timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const double left = (deadline.tv_sec - now.tv_sec) * 1e9 + (deadline.tv_nsec - now.tv_nsec);
    return left < 0 ? 0 : left < 1e18 ? (long)left : -1;
}

[[noreturn]] inline void endThread(void *result) {
    destroyThreadLocals();
    __ww_thread_exit(result);
}

inline void threadMain(void *(*routine)(void *), void *argument) { endThread(routine(argument)); }
} // namespace __ww

typedef unsigned long pthread_t;
struct pthread_attr_t { int detachState; };
struct pthread_mutexattr_t { int type; };
struct pthread_mutex_t { int owner, depth, type; };
struct pthread_cond_t { int signals; };
struct pthread_barrier_t { int count, arrived, round; };
// `readers` is -1 while a writer holds the lock.
struct pthread_rwlock_t { int readers; };
typedef int pthread_once_t, pthread_condattr_t, pthread_barrierattr_t, pthread_rwlockattr_t;

enum { PTHREAD_CREATE_JOINABLE, PTHREAD_CREATE_DETACHED };
enum { PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_RECURSIVE, PTHREAD_MUTEX_ERRORCHECK, PTHREAD_MUTEX_DEFAULT = 0 };
#define PTHREAD_MUTEX_INITIALIZER {0, 0, 0}
#define PTHREAD_COND_INITIALIZER {0}
#define PTHREAD_RWLOCK_INITIALIZER {0}
#define PTHREAD_ONCE_INIT 0
#define PTHREAD_BARRIER_SERIAL_THREAD (-1)

/// Starts a host thread that runs `routine(argument)`.
inline int pthread_create(pthread_t *thread, const pthread_attr_t *, void *(*routine)(void *), void *argument) {
    *thread = __ww_thread_start(__ww::threadMain, routine, argument) + 1;
    return 0;
}
/// Waits for a host thread to end, and gives what it returned.
inline int pthread_join(pthread_t thread, void **result) { return __ww_thread_join((int)thread - 1, result); }
[[noreturn]] inline void pthread_exit(void *result) { __ww::endThread(result); }
inline pthread_t pthread_self() { return __ww::hostThread() + 1; }
inline int pthread_equal(pthread_t left, pthread_t right) { return left == right; }
inline int pthread_detach(pthread_t) { return 0; }
inline int pthread_attr_init(pthread_attr_t *attributes) { return attributes->detachState = 0; }
inline int pthread_attr_destroy(pthread_attr_t *) { return 0; }
inline int pthread_attr_setdetachstate(pthread_attr_t *attributes, int state) {
    attributes->detachState = state;
    return 0;
}

inline int pthread_mutexattr_init(pthread_mutexattr_t *attributes) { return attributes->type = 0; }
inline int pthread_mutexattr_destroy(pthread_mutexattr_t *) { return 0; }
inline int pthread_mutexattr_settype(pthread_mutexattr_t *attributes, int type) {
    attributes->type = type;
    return 0;
}
inline int pthread_mutex_init(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
    *mutex = {0, 0, attributes ? attributes->type : 0};
    return 0;
}
inline int pthread_mutex_destroy(pthread_mutex_t *mutex) { return mutex->owner ? EBUSY : 0; }
inline int pthread_mutex_trylock(pthread_mutex_t *mutex) {
    const int self = (int)pthread_self(), owner = __ww::compareExchange(&mutex->owner, 0, self);
    if (owner != 0 && (owner != self || mutex->type != PTHREAD_MUTEX_RECURSIVE)) return EBUSY;
    ++mutex->depth;
    return 0;
}
/// Waits until no other thread holds the mutex, and takes it.
inline int pthread_mutex_lock(pthread_mutex_t *mutex) {
    while (pthread_mutex_trylock(mutex)) {
        const int owner = mutex->owner;
        if (owner == (int)pthread_self() && mutex->type == PTHREAD_MUTEX_ERRORCHECK) return EDEADLK;
        if (owner) __ww_wait(&mutex->owner, owner);
    }
    return 0;
}
/// Lets another thread take the mutex.
inline int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    if (mutex->type != PTHREAD_MUTEX_NORMAL && mutex->owner != (int)pthread_self()) return EPERM;
    if (--mutex->depth > 0) return 0;
    mutex->depth = 0;
    mutex->owner = 0;
    __ww_wake(&mutex->owner);
    return 0;
}

inline int pthread_cond_init(pthread_cond_t *condition, const pthread_condattr_t *) { return condition->signals = 0; }
inline int pthread_cond_destroy(pthread_cond_t *) { return 0; }
inline int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *deadline) {
    const int seen = condition->signals;
    pthread_mutex_unlock(mutex);
    const int signalled = __ww_wait(&condition->signals, seen, deadline ? __ww::nanosecondsUntil(*deadline) : -1);
    pthread_mutex_lock(mutex);
    return signalled ? 0 : ETIMEDOUT;
}
inline int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) { return pthread_cond_timedwait(condition, mutex, nullptr); }
inline int pthread_cond_broadcast(pthread_cond_t *condition) {
    __ww::fetchAdd(&condition->signals, 1);
    __ww_wake(&condition->signals);
    return 0;
}
// POSIX lets a signal wake more than one waiter.
inline int pthread_cond_signal(pthread_cond_t *condition) { return pthread_cond_broadcast(condition); }

inline int pthread_barrier_init(pthread_barrier_t *barrier, const pthread_barrierattr_t *, unsigned count) {
    *barrier = {(int)count, 0, 0};
    return count ? 0 : EINVAL;
}
inline int pthread_barrier_destroy(pthread_barrier_t *) { return 0; }
inline int pthread_barrier_wait(pthread_barrier_t *barrier) {
    const int round = barrier->round;
    if (__ww::fetchAdd(&barrier->arrived, 1) + 1 < barrier->count) {
        while (barrier->round == round) __ww_wait(&barrier->round, round);
        return 0;
    }
    barrier->arrived = 0;
    ++barrier->round;
    __ww_wake(&barrier->round);
    return PTHREAD_BARRIER_SERIAL_THREAD;
}

inline int pthread_rwlock_init(pthread_rwlock_t *lock, const pthread_rwlockattr_t *) { return lock->readers = 0; }
inline int pthread_rwlock_destroy(pthread_rwlock_t *) { return 0; }
inline int pthread_rwlock_rdlock(pthread_rwlock_t *lock) {
    for (;;) {
        const int readers = lock->readers;
        if (readers < 0) __ww_wait(&lock->readers, readers);
        else if (__ww::compareExchange(&lock->readers, readers, readers + 1) == readers) return 0;
    }
}
inline int pthread_rwlock_wrlock(pthread_rwlock_t *lock) {
    while (const int readers = __ww::compareExchange(&lock->readers, 0, -1)) __ww_wait(&lock->readers, readers);
    return 0;
}
inline int pthread_rwlock_unlock(pthread_rwlock_t *lock) {
    __ww::fetchAdd(&lock->readers, lock->readers < 0 ? 1 : -1);
    __ww_wake(&lock->readers);
    return 0;
}

inline int pthread_once(pthread_once_t *state, void (*routine)()) {
    enum { never, running, done };
    if (__ww::compareExchange(state, never, running) == never) {
        routine();
        *state = done;
        __ww_wake(state);
    }
    while (*state == running) __ww_wait(state, running);
    return 0;
}

[[ww::unsupported("cancelling a host thread")]] int pthread_cancel(pthread_t);
[[ww::unsupported("thread-specific keys (thread_local works)")]] typedef unsigned pthread_key_t;
