import { test } from 'vitest';
import { expectMarked } from './support';

test('unused names', () =>
  expectMarked(`#include <string>
    static int spare; // warning: unused-variable
    static int helper() { return 1; } // warning: unused-function
    void f() {
      int idle = 3; // warning: unused-variable
      int written; // warning: unused-variable
      written = 4;
      [[maybe_unused]] int marked;
      std::string guard;
      int measured[4], result = rand();
      const int n = sizeof measured;
      printf("%d", n);
    }
    __global__ void k() { extern __shared__ int cells[]; cells[0] = 1; }`));

test('reads before any assignment', () =>
  expectMarked(`struct Point { int x; };
    int f(int n) {
      int sum, maybe, scanned, carried;
      Point p;
      float *data;
      sum += n; // warning: used-before-set
      data[0] = 1; // warning: used-before-set
      n += p.x; // warning: used-before-set
      if (n) maybe = 1;
      scanf("%d", &scanned);
      for (int i = 0; i < n; i++) { if (i) n += carried; carried = i; }
      return sum + maybe + scanned;
    }`));

test('results', () =>
  expectMarked(`int a(int n) { if (n) return 1; } // warning: missing-return
    int b(int n) { while (true) { if (n) break; } } // warning: missing-return
    int c(int n) { if (n) return 1; else return 2; }
    int d() { for (;;) {} }
    int e(int n) { switch (n) { case 1: return 1; default: exit(1); } }
    int f(int n) { if (n) return 1; throw n; }
    int *g() { int cells[2] = {}; return cells; } // warning: returns-local-address
    int &h(int n) { return n; } // warning: returns-local-address
    int *i(int *p) { static int kept; return p ? &p[1] : &kept; }`));

test('formats', () =>
  expectMarked(`void f(int n, double x, size_t size, char *text) {
      printf("%d %5.*f %zu %s %c %% %p %hhx", n, n, x, size, text, *text, text, n);
      scanf("%d %*d %lf %zu %9s %[^]\\n]", &n, &x, &size, text, text);
      printf("%d", x); // warning: format-mismatch
      printf("%d", size); // warning: format-mismatch
      printf("%d %d", n); // warning: format-argument-count
      printf("done", n); // warning: format-argument-count
      scanf("%d", n); // warning: format-mismatch
      scanf("%f", &x); // warning: format-mismatch
    }`));

test('suspicious expressions', () =>
  expectMarked(`#include <cstdarg>
    dim3 f(int n, unsigned u, ...) {
      va_list list;
      va_start(list, u);
      va_end(list);
      (void)n;
      n == 1; // warning: no-effect
      if (n = 2) n++; // warning: assignment-as-condition
      if (u - 1 >= 0) n++; // warning: unsigned-comparison
      n /= n / 0; // warning: division-by-zero
      n += 1 << 40; // warning: shift-count
      n += 4 * 1024 * 1024 * 1024; // warning: integer-overflow
      return (n, 4); // warning: no-effect
    }`));

test('a fraction of integers that then turns real', () =>
  expectMarked(`float f(float degrees, int n) {
      float half = 1 / 2; // warning: integer-division
      half += 5 / 9 * degrees; // warning: integer-division
      return half + 5.0f / 9 + 8 / 2 + n / 2 + (float)(7 / 2);
    }`));

test('a barrier that some threads go round', () =>
  expectMarked(`__global__ void k(int *a, int n) {
      int t = threadIdx.x;
      if (t < n) __syncthreads(); // warning: conditional-barrier
      if (blockIdx.x < n) __syncthreads();
      if (a[0]) __syncthreads();
      if (t >= n) return;
      __syncthreads();
    }`));
