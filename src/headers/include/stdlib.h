#pragma once
#include <string.h>
#include <sys/types.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

struct div_t {
    int quot, rem;
};
struct ldiv_t {
    long quot, rem;
};
struct lldiv_t {
    long long quot, rem;
};

extern "C" {
/// Allocates uninitialised memory: host memory when the host calls it, and from a small device heap in a kernel.
__host__ __device__ void *malloc(size_t bytes);
/// Frees memory from `malloc`. Memory from `cudaMalloc` needs `cudaFree`.
__host__ __device__ void free(void *pointer);
/// Allocates host memory for `count` items, filled with zeros.
void *calloc(size_t count, size_t size);
/// Resizes a block from `malloc`. Only the pointer that it returns is valid afterwards.
void *realloc(void *pointer, size_t bytes);
void *aligned_alloc(size_t alignment, size_t bytes);
int posix_memalign(void **pointer, size_t alignment, size_t bytes);

/// The integer at the start of a string, or 0 if there is none.
int atoi(const char *text);
long atol(const char *text);
long long atoll(const char *text);
/// The real number at the start of a string, or 0 if there is none.
double atof(const char *text);
long strtol(const char *text, char **end, int base);
long long strtoll(const char *text, char **end, int base);
unsigned long strtoul(const char *text, char **end, int base);
unsigned long long strtoull(const char *text, char **end, int base);
float strtof(const char *text, char **end);
double strtod(const char *text, char **end);
long double strtold(const char *text, char **end);

/// A pseudo-random number from 0 to `RAND_MAX`. Host only.
int rand();
/// Picks the sequence that `rand` gives.
void srand(unsigned seed);
int rand_r(unsigned *seed);
long random();
void srandom(unsigned seed);
double drand48();
double erand48(unsigned short state[3]);
long lrand48();
long mrand48();
void srand48(long seed);

/// The value of an environment variable, or null.
char *getenv(const char *name);
int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);
int putenv(char *assignment);
int system(const char *command);

[[noreturn]] void abort();
[[noreturn]] void _Exit(int status);
int __cxa_atexit(void (*handler)(void *), void *object);
// Takes the handler that was registered last, if there is one.
bool __ww_next_exit_handler(void (**handler)(void *), void **object);
}

[[ww::unsupported("this C library function")]] int qsort_r(...), random_r(...), srandom_r(...), drand48_r(...),
    srand48_r(...), mkstemp(...), mbstowcs(...), wcstombs(...), quick_exit(...), at_quick_exit(...), nrand48(...),
    jrand48(...), seed48(...), initstate(...), arc4random(...), arc4random_uniform(...), gcvt(...), mkdtemp(...);
[[ww::unsupported("the working directory")]] char *realpath(const char *path, char *resolved);
/// Allocates on the stack, until the calling function returns.
[[ww::op("alloca")]] __host__ __device__ void *alloca(size_t bytes);

/// The absolute value.
[[ww::op("unary.abs")]] __host__ __device__ int abs(int x);
[[ww::op("unary.abs")]] __host__ __device__ long abs(long x);
[[ww::op("unary.abs")]] __host__ __device__ long long abs(long long x);
[[ww::op("unary.abs")]] __host__ __device__ float abs(float x);
[[ww::op("unary.abs")]] __host__ __device__ double abs(double x);
[[ww::native("fabsl")]] long double abs(long double x);
[[ww::op("unary.abs")]] __host__ __device__ long labs(long x);
[[ww::op("unary.abs")]] __host__ __device__ long long llabs(long long x);

inline div_t div(int a, int b) { return {a / b, a % b}; }
inline ldiv_t div(long a, long b) { return {a / b, a % b}; }
inline lldiv_t div(long long a, long long b) { return {a / b, a % b}; }
inline ldiv_t ldiv(long a, long b) { return {a / b, a % b}; }
inline lldiv_t lldiv(long long a, long long b) { return {a / b, a % b}; }

namespace __ww {
inline void callPlainHandler(void *handler) { ((void (*)())handler)(); }

// A loop over words can be compiled, and a call of memcpy cannot.
inline void copyItems(char *to, const char *from, size_t bytes, bool byWords) {
    struct Word { unsigned bits; };
    if (!byWords) memcpy(to, from, bytes);
    else for (size_t at = 0; at < bytes; at += sizeof(Word)) *(Word *)(to + at) = *(const Word *)(from + at);
}

// Stable, and it makes the same comparisons as qsort does on Linux. It keeps its own stack, as recursion is slow.
inline void mergeSort(char *items, size_t total, size_t size, int (*compare)(const void *, const void *),
                      char *scratch) {
    const bool byWords = size <= 8 && (size | (size_t)items) % 4 == 0;
    size_t starts[64], counts[64];
    int halvesSorted[64];
    starts[0] = halvesSorted[0] = 0;
    counts[0] = total;
    for (int depth = total > 1 ? 0 : -1; depth >= 0;) {
        const size_t start = starts[depth], count = counts[depth], half = count / 2;
        const int sorted = halvesSorted[depth]++;
        if (sorted < 2) {
            starts[depth + 1] = sorted ? start + half : start;
            counts[depth + 1] = sorted ? count - half : half;
            halvesSorted[depth + 1] = 0;
            if (counts[depth + 1] > 1) depth++;
            continue;
        }
        char *first = items + start * size, *middle = first + half * size, *end = first + count * size;
        char *left = first, *right = middle, *merged = scratch;
        for (; left != middle && right != end; merged += size) {
            const bool takesLeft = compare(left, right) <= 0;
            copyItems(merged, takesLeft ? left : right, size, byWords);
            if (takesLeft) left += size;
            else right += size;
        }
        copyItems(merged, left, middle - left, byWords);
        copyItems(first, scratch, right - first, byWords);
        depth--;
    }
}
} // namespace __ww

extern "C" {
inline int atexit(void (*handler)()) { return __cxa_atexit(__ww::callPlainHandler, (void *)handler); }

/// Runs the exit handlers and ends the program.
[[noreturn]] inline void exit(int status) {
    void (*handler)(void *);
    void *object;
    while (__ww_next_exit_handler(&handler, &object)) handler(object);
    _Exit(status);
}

/// Sorts an array. `compare` gives a negative number, zero or a positive number.
inline void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *scratch = (char *)malloc(count * size);
    __ww::mergeSort((char *)items, count, size, compare, scratch);
    free(scratch);
}

inline void *bsearch(const void *key, const void *items, size_t count, size_t size,
                     int (*compare)(const void *, const void *)) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = (low + high) / 2;
        char *item = (char *)items + middle * size;
        int order = compare(key, item);
        if (order == 0) return item;
        if (order < 0) high = middle;
        else low = middle + 1;
    }
    return nullptr;
}
}

namespace std {
using ::div_t; using ::ldiv_t; using ::lldiv_t; using ::malloc; using ::free; using ::calloc; using ::realloc;
using ::aligned_alloc; using ::atoi; using ::atol; using ::atoll; using ::atof; using ::strtol; using ::strtoll;
using ::strtoul; using ::strtoull; using ::strtof; using ::strtod; using ::strtold; using ::rand; using ::srand;
using ::getenv; using ::system; using ::abort; using ::_Exit; using ::atexit; using ::exit; using ::abs;
using ::labs; using ::llabs; using ::div; using ::ldiv; using ::lldiv; using ::qsort; using ::bsearch;
} // namespace std
