// Programs that go past each limit of docs/limits.md, with the status and the words that must refuse them.
const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const main = (body) => `#include <stdio.h>\nint main() {\n${body}\n}`;
const doubling = (count, unit) =>
  `#define A0 ${unit}\n${times(count, (n) => `#define A${n + 1} A${n} A${n}`)}\n`;

export const TOO_MUCH = {
  source: [`//${'x'.repeat(2_000_000)}\n`, 'limit', 'compiles up to 2 MB'],
  statements: [doubling(17, ';') + main('A17'), 'limit', '100,000 statements'],
  tokens: [doubling(10, 'x '.repeat(1000)) + `A10 ${'x,'.repeat(500_000)}`, 'limit', 'million tokens'],
  overloads: [times(3600, (n) => `void f(char (*)[${n + 1}]);`), 'limit', 'too many to check'],
  instructions: [
    `struct S { ~S(); };\n${main(`int x = 0;\n${times(1500, (n) => `S s${n}; if (x) return 1;`)}`)}`,
    'limit',
    'a million instructions',
  ],
  errors: [main(times(5000, (n) => `unknown${n} = 1;`)), 'compile-error', '`unknown0` is not declared'],
  'name length': [
    main(`int ${'a'.repeat(50_000)}; return ${'a'.repeat(49_999)}b;`),
    'compile-error',
    'not declared',
  ],
  'macro arguments': [
    `#define I(a) a\n${main(`${'I('.repeat(300)}0${')'.repeat(300)};`)}`,
    'compile-error',
    'expands to more',
  ],
  nesting: [main(`return ${'('.repeat(5000)}0${')'.repeat(5000)};`), 'compile-error', 'nested too deeply'],
  operators: [main(`return ${'1+'.repeat(5000)}0;`), 'compile-error', 'too long'],
  expansion: [
    `#define Q(a) #a\n#define S(a) Q(a)\n${main(`${'S('.repeat(40)}x${')'.repeat(40)};`)}`,
    'compile-error',
    'expands to more',
  ],
  includes: ['#include __FILE__\n#include __FILE__\n', 'compile-error', 'included over and over'],
  templates: [`template <int N> int f = f<N + 1>;\n${main('return f<0>;')}`, 'compile-error', 'too deeply'],
  types: [
    `template <class, class> struct P {};\nusing T0 = int;\n${times(60, (n) => `using T${n + 1} = P<T${n}, T${n}>;`)}\n${main('T60 t;')}`,
    'compile-error',
    'too deeply',
  ],
  'function types': [
    `using T0 = int;\n${times(60, (n) => `using T${n + 1} = T${n} (*)(T${n}, T${n});`)}\n${main('')}`,
    'compile-error',
    'too deeply',
  ],
  bases: [
    `struct S0 {};\n${times(300, (n) => `struct S${n + 1} : S${n} { int x; };`)}\n${main('')}`,
    'compile-error',
    'too deeply',
  ],
  calls: [`int f(int n) { return f(n + 1) + 1; }\n${main('return f(0);')}`, 'crashed', 'stack overflow'],
  output: [main('for (;;) printf("%8000000d", 1);'), 'limit', 'printed more than'],
  field: [main('printf("%2000000000d", 1);'), 'limit', 'field is wider'],
  memory: [main('char *p = (char *)malloc(3ul << 30); p[0] = 1;'), 'limit', 'MB of memory'],
  globals: [`char all[1ul << 40];\n${main('all[0] = 1;')}`, 'limit', '`all` does not fit'],
  'file size': [
    main('FILE *f = fopen("a", "w"); fseek(f, 1l << 40, SEEK_SET); fputc(1, f);'),
    'limit',
    'MB of memory',
  ],
  files: [
    main('for (int i = 0;; i++) { char name[20]; sprintf(name, "%d", i); fclose(fopen(name, "w")); }'),
    'limit',
    '10,000 files',
  ],
  'open files': [main('for (;;) fopen("a", "w");'), 'limit', '10,000 open files'],
  streams: [main('for (cudaStream_t s;;) cudaStreamCreate(&s);'), 'limit', '10,000 streams'],
  events: [main('for (cudaEvent_t e;;) cudaEventCreate(&e);'), 'limit', '100,000 events'],
  graphs: [main('for (cudaGraph_t g;;) cudaGraphCreate(&g, 0);'), 'limit', '100,000 graphs'],
  environment: [
    main('for (int i = 0;; i++) { char name[20]; sprintf(name, "%d", i); setenv(name, "", 1); }'),
    'limit',
    '10,000 environment variables',
  ],
  'host threads': [
    `#include <pthread.h>\n#include <unistd.h>\nvoid *nap(void *) { sleep(1000); return 0; }\n${main('for (pthread_t t;;) pthread_create(&t, 0, nap, 0);')}`,
    'limit',
    '2,000 host threads',
  ],
  'device output': [
    `__global__ void k() { for (;;) printf("%5000d", 1); }\n${main('k<<<1, 32>>>(); cudaDeviceSynchronize();')}`,
    'limit',
    'waiting to be printed',
  ],
  'exit handlers': [`void f() {}\n${main('for (;;) atexit(f);')}`, 'limit', '100,000 exit handlers'],
};

/** These take seconds to reach, so only the benchmark runs them. */
export const SLOW_TO_REACH = {
  'lines printed': [main('for (int i = 0;; i++) printf("line %d\\n", i);'), 'limit'],
  'lines streamed': [
    `#include <iostream>\n${main('for (int i = 0;; i++) std::cout << i << std::endl;')}`,
    'limit',
  ],
  'live allocations': [main('for (;;) malloc(1);'), 'limit'],
  'a growing vector': [`#include <vector>\n${main('for (std::vector<int> v;;) v.push_back(1);')}`, 'limit'],
  'child launches': [
    `__global__ void k() { k<<<2, 2>>>(); }\n${main('k<<<1, 1>>>(); cudaDeviceSynchronize();')}`,
    'limit',
  ],
  'graph nodes': [
    `__global__ void k() {}\n${main(`cudaStream_t s; cudaStreamCreate(&s);
      cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
      for (;;) k<<<1, 1, 0, s>>>();`)}`,
    'limit',
  ],
  'template bodies': [
    `template <long N> void f(long x) { ${'x += N * x + 1;'.repeat(500)} if constexpr (N < 9999) f<2 * N>(x), f<2 * N + 1>(x); }\n${main('f<1>(0);')}`,
    'limit',
  ],
};
