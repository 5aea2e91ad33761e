// GCC's atomic built-ins, on integers of 4 and 8 bytes. Every memory order is given the strongest.
#pragma once

#define __WW_GCC_UPDATE(T, name, operation, sign) \
    [[ww::op("atomic." operation)]] T __sync_fetch_and_##name(volatile T *word, T value); \
    inline T __sync_##name##_and_fetch(volatile T *word, T value) { return __sync_fetch_and_##name(word, value) sign value; } \
    inline T __atomic_fetch_##name(volatile T *word, T value, int) { return __sync_fetch_and_##name(word, value); } \
    inline T __atomic_##name##_fetch(volatile T *word, T value, int) { return __sync_##name##_and_fetch(word, value); }

#define __WW_GCC_ATOMICS(T) \
    __WW_GCC_UPDATE(T, add, "add", +) \
    __WW_GCC_UPDATE(T, sub, "sub", -) \
    __WW_GCC_UPDATE(T, and, "and", &) \
    __WW_GCC_UPDATE(T, or, "or", |) \
    __WW_GCC_UPDATE(T, xor, "xor", ^) \
    [[ww::op("atomic.exchange")]] T __sync_lock_test_and_set(volatile T *word, T value); \
    [[ww::op("atomic.compareExchange")]] T __sync_val_compare_and_swap(volatile T *word, T expected, T value); \
    inline bool __sync_bool_compare_and_swap(volatile T *word, T expected, T value) { \
        return __sync_val_compare_and_swap(word, expected, value) == expected; \
    } \
    inline void __sync_lock_release(volatile T *word) { __sync_lock_test_and_set(word, 0); } \
    inline T __atomic_load_n(const volatile T *word, int) { return __sync_fetch_and_add(const_cast<T *>(word), 0); } \
    inline T __atomic_exchange_n(volatile T *word, T value, int) { return __sync_lock_test_and_set(word, value); } \
    inline void __atomic_store_n(volatile T *word, T value, int) { __sync_lock_test_and_set(word, value); } \
    inline bool __atomic_compare_exchange_n(volatile T *word, T *expected, T value, bool, int, int) { \
        T wanted = *expected; \
        return (*expected = __sync_val_compare_and_swap(word, wanted, value)) == wanted; \
    }

__WW_GCC_ATOMICS(int)
__WW_GCC_ATOMICS(unsigned)
__WW_GCC_ATOMICS(long)
__WW_GCC_ATOMICS(unsigned long)
__WW_GCC_ATOMICS(long long)
__WW_GCC_ATOMICS(unsigned long long)

inline void __sync_synchronize() {}
inline void __atomic_thread_fence(int) {}
