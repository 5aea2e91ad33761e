// The commonest cuBLAS routines, for `float` and `double`.
#pragma once
#include <cuComplex.h>
#include <cuda_fp16.h>
#include <ww/cublas-kernels.h>

typedef enum {
    CUBLAS_STATUS_SUCCESS,
    CUBLAS_STATUS_NOT_INITIALIZED,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR,
    CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR,
} cublasStatus_t;

typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;

typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;

/// What cuBLAS calls share: a stream and some scratch memory. Make one with `cublasCreate`.
typedef struct cublasContext {
    cudaStream_t stream;
    cublasPointerMode_t pointerMode;
    void *scratch;
} *cublasHandle_t;

namespace __ww::blas {
// A parameter's number, counted as in Fortran's BLAS, and whether its value is allowed.
struct Rule {
    int parameter;
    bool holds;
};

template <class T, int count> bool refuses(const char *routine, const Rule (&rules)[count]) {
    for (const Rule &rule : rules) {
        if (rule.holds) continue;
        printf(" ** On entry to %c%-5s parameter number %d had an illegal value\n", sizeof(T) == 4 ? 'S' : 'D', routine,
               rule.parameter);
        return true;
    }
    return false;
}

inline int blocksFor(long n, int each = threads) { return (n + each - 1) / each; }

inline cublasStatus_t copied(cudaError_t error) { return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS; }

inline bool spans(int leading, int rows) { return leading >= rows && leading >= 1; }

template <class T> Scalar<T> scalar(cublasHandle_t handle, const T *given) {
    return handle->pointerMode == CUBLAS_POINTER_MODE_DEVICE ? Scalar<T>{0, given} : Scalar<T>{*given, nullptr};
}

template <class T> Matrix<T> matrix(T *items, int leading, cublasOperation_t operation = CUBLAS_OP_N, long toNext = 0) {
    return operation == CUBLAS_OP_N ? Matrix<T>{items, 1, leading, toNext} : Matrix<T>{items, leading, 1, toNext};
}

template <class T> Matrix<T> column(T *items, int n, int step) { return {Vector<T>(items, n, step).first, step, 0, 0}; }

template <Update kind, class T>
cublasStatus_t update(cublasHandle_t handle, int n, const T *alpha, const T *x, int xStep, T *y, int yStep) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (n <= 0 || (kind == Update::scale && xStep <= 0)) return CUBLAS_STATUS_SUCCESS;
    cublasKernels::update<kind>
        <<<blocksFor(n), threads, 0, handle->stream>>>(n, alpha ? scalar(handle, alpha) : Scalar<T>{},
                                                       Vector<T>(const_cast<T *>(x), n, xStep), Vector<T>(y, n, yStep));
    return CUBLAS_STATUS_SUCCESS;
}

// A result for the host is waited for.
template <Total kind, class T, class Result>
cublasStatus_t total(cublasHandle_t handle, int n, const T *x, int xStep, const T *y, int yStep, Result *result) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    auto *partials = static_cast<Partial<T> *>(handle->scratch);
    bool toHost = handle->pointerMode == CUBLAS_POINTER_MODE_HOST;
    Result *onDevice = toHost ? reinterpret_cast<Result *>(partials + mostBlocks) : result;
    int blocks = n <= 0 || (kind != Total::dot && xStep <= 0) ? 0 : min(blocksFor(n), mostBlocks);
    if (blocks > 0)
        cublasKernels::reduce<kind><<<blocks, threads, 0, handle->stream>>>(n, Vector<const T>(x, n, xStep),
                                                                            Vector<const T>(y, n, yStep), partials);
    cublasKernels::finish<kind><<<1, threads, 0, handle->stream>>>(blocks, partials, onDevice);
    if (!toHost) return CUBLAS_STATUS_SUCCESS;
    bool failed = cudaMemcpyAsync(result, onDevice, sizeof *result, cudaMemcpyDeviceToHost, handle->stream) ||
                  cudaStreamSynchronize(handle->stream);
    return failed ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

template <class T> cublasStatus_t product(cublasHandle_t handle, int m, int n, int k, Scalar<T> alpha,
                                          Matrix<const T> a, Matrix<const T> b, Scalar<T> beta, Matrix<T> c,
                                          int batches = 1) {
    if (m == 0 || n == 0 || batches == 0) return CUBLAS_STATUS_SUCCESS;
    if (min(min(m, n), k) < tile / share)
        cublasKernels::thinProduct<<<dim3(blocksFor(long(m) * n), 1, batches), threads, 0, handle->stream>>>(
            m, n, k, alpha, a, b, beta, c);
    else
        cublasKernels::gemm<<<dim3(blocksFor(m, tile), blocksFor(n, tile), batches), threads, 0, handle->stream>>>(
            m, n, k, alpha, a, b, beta, c);
    return CUBLAS_STATUS_SUCCESS;
}

template <class T> cublasStatus_t gemm(cublasHandle_t handle, cublasOperation_t aOp, cublasOperation_t bOp, int m,
                                       int n, int k, const T *alpha, const T *a, int lda, long aNext, const T *b,
                                       int ldb, long bNext, const T *beta, T *c, int ldc, long cNext, int batches) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    const Rule rules[] = {
        {3, m >= 0},        {4, n >= 0}, {5, k >= 0}, {8, spans(lda, aOp ? k : m)}, {10, spans(ldb, bOp ? n : k)},
        {13, spans(ldc, m)}};
    if (refuses<T>("GEMM", rules) || batches < 0) return CUBLAS_STATUS_INVALID_VALUE;
    return product(handle, m, n, k, scalar(handle, alpha), matrix(a, lda, aOp, aNext), matrix(b, ldb, bOp, bNext),
                   scalar(handle, beta), matrix(c, ldc, CUBLAS_OP_N, cNext), batches);
}

template <class T> cublasStatus_t gemv(cublasHandle_t handle, cublasOperation_t op, int m, int n, const T *alpha,
                                       const T *a, int lda, const T *x, int xStep, const T *beta, T *y, int yStep) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    const Rule rules[] = {{2, m >= 0}, {3, n >= 0}, {6, spans(lda, m)}, {8, xStep != 0}, {11, yStep != 0}};
    if (refuses<T>("GEMV", rules)) return CUBLAS_STATUS_INVALID_VALUE;
    int rows = op ? n : m, columns = op ? m : n;
    return product(handle, rows, columns > 0, columns, scalar(handle, alpha), matrix(a, lda, op),
                   column(x, columns, xStep), scalar(handle, beta), column(y, rows, yStep));
}

template <class T> cublasStatus_t ger(cublasHandle_t handle, int m, int n, const T *alpha, const T *x, int xStep,
                                      const T *y, int yStep, T *a, int lda) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    const Rule rules[] = {{1, m >= 0}, {2, n >= 0}, {5, xStep != 0}, {7, yStep != 0}, {9, spans(lda, m)}};
    if (refuses<T>("GER", rules)) return CUBLAS_STATUS_INVALID_VALUE;
    Matrix<const T> row = {column(y, n, yStep).items, 0, yStep, 0};
    return product(handle, m, n, 1, scalar(handle, alpha), column(x, m, xStep), row, Scalar<T>{1, nullptr},
                   matrix(a, lda));
}

template <class T> cublasStatus_t geam(cublasHandle_t handle, cublasOperation_t aOp, cublasOperation_t bOp, int m,
                                       int n, const T *alpha, const T *a, int lda, const T *beta, const T *b, int ldb,
                                       T *c, int ldc) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (m < 0 || n < 0 || !spans(lda, aOp ? n : m) || !spans(ldb, bOp ? n : m) || !spans(ldc, m) || (a == c && aOp) ||
        (b == c && bOp))
        return CUBLAS_STATUS_INVALID_VALUE;
    if (m > 0 && n > 0)
        cublasKernels::geam<<<blocksFor(long(m) * n), threads, 0, handle->stream>>>(
            m, n, scalar(handle, alpha), matrix(a, lda, aOp), scalar(handle, beta), matrix(b, ldb, bOp),
            matrix(c, ldc));
    return CUBLAS_STATUS_SUCCESS;
}

// A vector is a matrix of one row.
inline cublasStatus_t transfer(int rows, int columns, int size, const void *from, int fromStep, void *to, int toStep,
                               cudaMemcpyKind kind, const cudaStream_t *stream) {
    if (rows < 0 || columns < 0 || size <= 0 || fromStep <= 0 || toStep <= 0) return CUBLAS_STATUS_INVALID_VALUE;
    size_t width = size_t(rows) * size, fromPitch = size_t(fromStep) * size, toPitch = size_t(toStep) * size,
           height = columns;
    if (fromPitch == width && toPitch == width) fromPitch = toPitch = width *= height, height = 1;
    return copied(stream ? cudaMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, *stream)
                         : cudaMemcpy2D(to, toPitch, from, fromPitch, width, height, kind));
}
} // namespace __ww::blas

/// Makes the handle that every other cuBLAS call takes.
[[ww::caveat("cuBLAS runs on Warpwalk's own simple kernels, so its results hold but its times say nothing about the "
             "real library")]]
inline cublasStatus_t cublasCreate(cublasHandle_t *handle) {
    void *scratch;
    if (cudaMalloc(&scratch, (__ww::blas::mostBlocks + 1) * sizeof(__ww::blas::Partial<double>)))
        return CUBLAS_STATUS_NOT_INITIALIZED;
    *handle = new cublasContext{0, CUBLAS_POINTER_MODE_HOST, scratch};
    return CUBLAS_STATUS_SUCCESS;
}

inline cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    cudaFree(handle->scratch);
    delete handle;
    return CUBLAS_STATUS_SUCCESS;
}

#define __WW_BLAS_SETTING(Name, Type, member)                                                                          \
    inline cublasStatus_t cublasSet##Name(cublasHandle_t handle, Type value) {                                         \
        return handle ? (handle->member = value, CUBLAS_STATUS_SUCCESS) : CUBLAS_STATUS_NOT_INITIALIZED;               \
    }                                                                                                                  \
    inline cublasStatus_t cublasGet##Name(cublasHandle_t handle, Type *value) {                                        \
        return handle ? (*value = handle->member, CUBLAS_STATUS_SUCCESS) : CUBLAS_STATUS_NOT_INITIALIZED;              \
    }
__WW_BLAS_SETTING(Stream, cudaStream_t, stream)
__WW_BLAS_SETTING(PointerMode, cublasPointerMode_t, pointerMode)

#define __WW_BLAS_TRANSFERS(Verb, kind)                                                                                \
    inline cublasStatus_t cublas##Verb##Vector(int n, int size, const void *from, int fromStep, void *to,              \
                                               int toStep) {                                                           \
        return __ww::blas::transfer(1, n, size, from, fromStep, to, toStep, kind, nullptr);                            \
    }                                                                                                                  \
    inline cublasStatus_t cublas##Verb##VectorAsync(int n, int size, const void *from, int fromStep, void *to,         \
                                                    int toStep, cudaStream_t stream) {                                 \
        return __ww::blas::transfer(1, n, size, from, fromStep, to, toStep, kind, &stream);                            \
    }                                                                                                                  \
    inline cublasStatus_t cublas##Verb##Matrix(int rows, int columns, int size, const void *from, int lda, void *to,   \
                                               int ldb) {                                                              \
        return __ww::blas::transfer(rows, columns, size, from, lda, to, ldb, kind, nullptr);                           \
    }                                                                                                                  \
    inline cublasStatus_t cublas##Verb##MatrixAsync(int rows, int columns, int size, const void *from, int lda,        \
                                                    void *to, int ldb, cudaStream_t stream) {                          \
        return __ww::blas::transfer(rows, columns, size, from, lda, to, ldb, kind, &stream);                           \
    }
__WW_BLAS_TRANSFERS(Set, cudaMemcpyHostToDevice)
__WW_BLAS_TRANSFERS(Get, cudaMemcpyDeviceToHost)

#define __WW_BLAS_TOTAL(name, kind, T, Result)                                                                         \
    inline cublasStatus_t name(cublasHandle_t handle, int n, const T *x, int incx, Result *result) {                   \
        return __ww::blas::total<__ww::blas::Total::kind>(handle, n, x, incx, x, incx, result);                        \
    }

#define __WW_BLAS_ROUTINES(S, s, T)                                                                                    \
    __WW_BLAS_TOTAL(cublas##S##nrm2, norm, T, T)                                                                       \
    __WW_BLAS_TOTAL(cublas##S##asum, absolute, T, T)                                                                   \
    __WW_BLAS_TOTAL(cublasI##s##amax, largest, T, int)                                                                 \
    __WW_BLAS_TOTAL(cublasI##s##amin, smallest, T, int)                                                                \
    inline cublasStatus_t cublas##S##dot(cublasHandle_t handle, int n, const T *x, int incx, const T *y, int incy,     \
                                         T *result) {                                                                  \
        return __ww::blas::total<__ww::blas::Total::dot>(handle, n, x, incx, y, incy, result);                         \
    }                                                                                                                  \
    inline cublasStatus_t cublas##S##axpy(cublasHandle_t handle, int n, const T *alpha, const T *x, int incx, T *y,    \
                                          int incy) {                                                                  \
        return __ww::blas::update<__ww::blas::Update::add>(handle, n, alpha, x, incx, y, incy);                        \
    }                                                                                                                  \
    inline cublasStatus_t cublas##S##scal(cublasHandle_t handle, int n, const T *alpha, T *x, int incx) {              \
        return __ww::blas::update<__ww::blas::Update::scale>(handle, n, alpha, x, incx, x, incx);                      \
    }                                                                                                                  \
    inline cublasStatus_t cublas##S##copy(cublasHandle_t handle, int n, const T *x, int incx, T *y, int incy) {        \
        return __ww::blas::update<__ww::blas::Update::copy, T>(handle, n, nullptr, x, incx, y, incy);                  \
    }                                                                                                                  \
    inline cublasStatus_t cublas##S##swap(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy) {              \
        return __ww::blas::update<__ww::blas::Update::swap, T>(handle, n, nullptr, x, incx, y, incy);                  \
    }                                                                                                                  \
    inline cublasStatus_t cublas##S##gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n,                \
                                          const T *alpha, const T *A, int lda, const T *x, int incx, const T *beta,    \
                                          T *y, int incy) {                                                            \
        return __ww::blas::gemv(handle, trans, m, n, alpha, A, lda, x, incx, beta, y, incy);                           \
    }                                                                                                                  \
    inline cublasStatus_t cublas##S##ger(cublasHandle_t handle, int m, int n, const T *alpha, const T *x, int incx,    \
                                         const T *y, int incy, T *A, int lda) {                                        \
        return __ww::blas::ger(handle, m, n, alpha, x, incx, y, incy, A, lda);                                         \
    }                                                                                                                  \
    inline cublasStatus_t cublas##S##geam(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,   \
                                          int m, int n, const T *alpha, const T *A, int lda, const T *beta,            \
                                          const T *B, int ldb, T *C, int ldc) {                                        \
        return __ww::blas::geam(handle, transa, transb, m, n, alpha, A, lda, beta, B, ldb, C, ldc);                    \
    }                                                                                                                  \
    inline cublasStatus_t cublas##S##gemm(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,   \
                                          int m, int n, int k, const T *alpha, const T *A, int lda, const T *B,        \
                                          int ldb, const T *beta, T *C, int ldc) {                                     \
        return __ww::blas::gemm(handle, transa, transb, m, n, k, alpha, A, lda, 0, B, ldb, 0, beta, C, ldc, 0, 1);     \
    }                                                                                                                  \
    inline cublasStatus_t cublas##S##gemmStridedBatched(                                                               \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,                \
        const T *alpha, const T *A, int lda, long long strideA, const T *B, int ldb, long long strideB, const T *beta, \
        T *C, int ldc, long long strideC, int batchCount) {                                                            \
        return __ww::blas::gemm(handle, transa, transb, m, n, k, alpha, A, lda, strideA, B, ldb, strideB, beta, C,     \
                                ldc, strideC, batchCount);                                                             \
    }
__WW_BLAS_ROUTINES(S, s, float)
__WW_BLAS_ROUTINES(D, d, double)

inline const char *cublasGetStatusName(cublasStatus_t status) {
#define __WW_BLAS_NAME(name)                                                                                           \
    if (status == CUBLAS_STATUS_##name) return "CUBLAS_STATUS_" #name;
    __WW_BLAS_NAME(SUCCESS)
    __WW_BLAS_NAME(NOT_INITIALIZED) __WW_BLAS_NAME(ALLOC_FAILED) __WW_BLAS_NAME(INVALID_VALUE)
        __WW_BLAS_NAME(ARCH_MISMATCH) __WW_BLAS_NAME(MAPPING_ERROR) __WW_BLAS_NAME(EXECUTION_FAILED)
            __WW_BLAS_NAME(NOT_SUPPORTED) __WW_BLAS_NAME(LICENSE_ERROR) return "CUBLAS_STATUS_INTERNAL_ERROR";
}

inline const char *cublasGetStatusString(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_INVALID_VALUE) return "an unsupported value or parameter was passed to the function";
    return status == CUBLAS_STATUS_SUCCESS ? "success" : cublasGetStatusName(status);
}
