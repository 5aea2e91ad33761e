// Each severity is that of nvcc 13.0 with -std=c++17 -rdc=true --extended-lambda.
import { expect, test } from 'vitest';
import { run } from '../support/run';
import { compile, expectMarked } from './support';

const check = (source) => expectMarked(source, ['unused-variable', 'no-effect']);

test('calls across sides', () =>
  check(`#include <limits>
    int onHost() { return 1; }
    __device__ int onDevice() { return 2; }
    constexpr int square(int n) { return n * n; }
    struct Logged { ~Logged() {} };
    struct Holder { Logged member; };
    __device__ int a() { return onHost(); } // error: host-function-on-device
    __host__ __device__ int b() { return onHost(); } // warning: host-function-on-device
    struct S { __host__ __device__ int c() { return onDevice(); } }; // error: device-function-on-host
    __global__ void d() { int (*p)() = onHost; } // error: host-function-on-device
    __global__ void e() { Logged object; } // error: host-function-on-device
    __global__ void f() { Holder object; } // error: host-function-on-device
    __global__ void g(int *out) { *out = square(3); } // error: host-function-on-device
    __global__ void h() { const int most = std::numeric_limits<int>::max(); } // error: host-function-on-device
    template <class F> __global__ void apply(F f) { f(); }
    int main() { apply<<<1, 1>>>([] { return 1; }); } // error: host-lambda-in-kernel`));

test('an error in an inline function waits for those in other functions', () => {
  const inline = 'int onHost();\ninline __device__ int a() { return onHost(); }';
  check(`${inline} // error: host-function-on-device\n__global__ void k() { a(); }`);
  check(`${inline}\n__global__ void k() { a(); onHost(); } // error: host-function-on-device`);
});

test('calls that nvcc allows', () =>
  check(`#include <limits>
    #include <utility>
    int onHost() { return 1; }
    constexpr int square(int n) { return n * n; }
    inline __device__ int neverCalled() { return onHost(); }
    struct Functor { __device__ int operator()() const { return 1; } };
    template <class F> __host__ __device__ int apply(F f) { return f(); }
    static __device__ int alsoNeverCalled() { return onHost(); } // warning: unused-function
    constexpr float most = std::numeric_limits<float>::max();
    __host__ __device__ int four() { constexpr int n = square(2); return n; }
    __global__ void k(int *out) {
      int cells[4] = {four()};
      *out = apply(Functor()) + [&] { return std::move(cells[0]); }() + (most > 0);
    }`));

test("nvcc refuses the host's constexpr functions even in a kernel's constants", () =>
  check(`#include <limits>
    constexpr int square(int n) { return n * n; }
    __global__ void k(int *out) {
      constexpr float most = std::numeric_limits<float>::max(); // error: host-function-on-device
      int cells[square(2)] = {}; // error: host-function-on-device
      *out = cells[0] + (most > 0);
    }`));

test('variables across sides', () =>
  check(`int count;
    const float rate = 2;
    const double root = sqrt(2.0);
    const char *const name = "a";
    constexpr int table[2] = {1, 2};
    const int2 corner = {1, 2};
    __device__ int total;
    __constant__ int limits[2];
    __managed__ int both;
    __global__ void a(float *out) { (void)rate; *out = rate + corner.x + sizeof table + both; }
    __global__ void b(int *out) { *out = count; } // error: host-variable-on-device
    __global__ void c(const float **out) { *out = &rate; } // error: host-variable-on-device
    __global__ void d(double *out) { *out = root; } // error: host-variable-on-device
    __global__ void e(char *out) { *out = *name; } // error: host-variable-on-device
    __global__ void f(int *out) { *out = table[1]; } // error: host-variable-on-device
    __global__ void g() { limits[0] = 1; } // warning: constant-write
    int h() { return total; } // warning: device-variable-on-host
    void i() { limits[0] = 1; } // warning: device-variable-on-host
    void k() { both = 1; cudaMemcpyToSymbol(limits, &total, 4); }`));

test('a built-in variable on the host is refused last, as by the linker', () => {
  check('int j() { return threadIdx.x; } // error: device-variable-on-host');
  check(`int j() {
      int t = threadIdx.x;
      __syncthreads(); // error: device-function-on-host
      return t;
    }`);
});

test('declarations and features of one side', () =>
  check(`struct Counter { int n; __device__ Counter() { n = 1; } };
    struct Idle { int n; __device__ Idle() {} };
    struct Huge { char bytes[40000]; };
    __device__ Idle idle;
    __device__ Counter counter; // error: device-dynamic-initializer
    __constant__ float3 up = make_float3(0, 1, 0); // error: device-dynamic-initializer
    const __managed__ int fixed = 1; // error: const-managed-variable
    __constant__ float wide[20000]; // error: too-much-constant-memory
    void a() { static __device__ int n; } // error: device-variable-in-host-function
    __device__ void b() { __constant__ int n; } // error: automatic-device-variable
    __global__ void c() { __shared__ int n{}; } // error: shared-initializer
    __global__ void d() { __shared__ Counter n; } // warning: shared-constructor
    __global__ void e() { __shared__ Idle n[2]; static __device__ int kept; }
    __global__ void f() { thread_local int n; } // error: thread-local-on-device
    __host__ __device__ void g(int n) { int cells[n]; } // error: variable-length-array-on-device
    __host__ __device__ void h() { throw 1; } // error: host-feature-on-device
    __global__ void i() { long double x = 1; } // warning: long-double-on-device
    __global__ void j() { __shared__ float s[20000]; s[0] = 1; } // error: too-much-shared-memory
    __global__ void k(Huge) {} // error: kernel-parameters-too-large
    void l(int n) { auto f = [&] __device__ { return n; }; } // error: device-lambda-captures-reference`));

test('the fix for a missing __device__ makes the program run', () => {
  const lines = [
    'struct Box { int n; Box(int size) : n(size) {} };',
    'template <class T> T twice(T x) { return 2 * x; }',
    '__global__ void k() { Box box(4);',
    '  printf("%d", twice(box.n)); }',
    'int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); return twice(0); }',
  ];
  for (const { fix } of compile(lines.join('\n')).diagnostics) {
    for (const { span, text } of fix.edits) {
      const line = lines[span.line - 1];
      lines[span.line - 1] = line.slice(0, span.column - 1) + text + line.slice(span.endColumn - 1);
    }
  }
  expect(run(lines.join('\n'))).toMatchObject({ status: 'ok', stdout: '8', diagnostics: [] });
});
