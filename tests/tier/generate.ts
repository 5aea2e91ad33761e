// Random programs for holding the two tiers against each other. Many have races, overruns or unwritten values.

export function createRandom(seed) {
  let state = seed * 2654435761 + 1;
  const next = () => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9) | 0;
    return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(next() * limit);
  return { below, chance: (share) => next() < share, pick: (choices) => choices[below(choices.length)] };
}

const TYPES = { i: 'int', u: 'unsigned', l: 'long long', w: 'unsigned long long', f: 'float', d: 'double' };
const INTEGERS = [
  '0',
  '1',
  '2',
  '3',
  '5',
  '7',
  '16',
  '31',
  '33',
  '64',
  '-1',
  '-8',
  '1000003',
  '2147483647',
  '(-2147483647 - 1)',
];
const REALS = ['0.0', '-0.0', '1.0', '0.1', '-2.5', '3e9', '1e-40', '1e38', '16777217.0', '1e-300', '1e300'];

const PRELUDE = `
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>
const int N = 512;
struct Pair { float x; int k; };
struct Padded { int k; double x; };
struct Flagged { bool on; int steps[2]; };
struct Rgb { unsigned char r, g; signed char b; };
struct Shorts { short a; unsigned short b, c; };
struct Mixed { char tag; short small; float x; long long big; };
union Bits { long long whole; short quarters[4]; unsigned char low; };
__host__ __device__ Rgb brighten(Rgb p, int by) { if (by & 4) p.g += by; p.b -= by; return p; }
struct View { int *data; int size; __host__ __device__ int &at(int i) { return data[(unsigned)i % size]; } };
__constant__ int table[8] = {3, 1, 4, 1, 5, 9, 2, 6};
__host__ __device__ int climb(int x, int limit) {
  for (int n = 0; n < limit; n++) { if (x % 5 == 0) return n; x = x * 3 + 1; }
  return -x;
}
__host__ __device__ int fold(int n) { return n <= 0 ? 1 : n + fold(n - 2); }
__host__ __device__ Pair mix(Pair a, const Pair &b) { a.x += b.x; if (b.k & 1) a.k ^= b.k; return a; }
__host__ __device__ void bump(int &x, int by) { if (by & 2) x += by; }
`;

class Writer {
  counters = [];

  constructor(random, onDevice, faultiness) {
    Object.assign(this, { random, onDevice, faultiness });
  }

  get isFaulty() {
    return this.random.chance(this.faultiness);
  }

  variable(type) {
    return `${type}${this.random.below(2)}`;
  }

  index(size = 'N') {
    const { pick } = this.random;
    const plain = [
      'id',
      'id + 1',
      'N - 1 - id',
      'id * 2',
      'id / 4',
      't',
      'n',
      `id + ${pick(['n', ...this.counters])}`,
    ];
    if (this.isFaulty) return pick([...plain, 'id - 1', 'id + N', this.variable('i')]);
    return size === 'N' && this.random.chance(0.5)
      ? pick(plain.slice(0, 7))
      : `(unsigned)(${this.random.chance(0.5) ? this.leaf('i') : this.variable('i')}) % ${size}`;
  }

  leaf(type) {
    const { pick } = this.random;
    const real = type === 'f' || type === 'd';
    const choices = [
      () => this.variable(type),
      () => this.variable(type),
      () => this.variable(pick(Object.keys(TYPES))),
      () => pick(real ? REALS : INTEGERS),
      () => pick(['id', 't', 'n', ...this.counters]),
      () => `${pick(['in', 'reals', 'doubles', 'bytes'])}[${this.index()}]`,
      () => pick(['pair.x', 'pair.k', 'out[id]', `own[${this.index('4')}]`, `pairs[${this.index()}].k`]),
      () =>
        this.onDevice
          ? pick([`table[${this.index('8')}]`, 'tile[t]', 'blockIdx.x', 'threadIdx.y'])
          : pick(['rand()', `list[${this.index('4')}]`]),
    ];
    return `(${TYPES[type]})${pick(choices)()}`;
  }

  value(type, depth = 0) {
    const { pick, chance } = this.random;
    if (depth > 2 || chance(0.25)) return this.leaf(type);
    const [a, b, c] = [0, 1, 2].map(() => this.value(type, depth + 1));
    const any = (kind = pick(Object.keys(TYPES))) => [0, 1].map(() => this.value(kind, depth + 1));
    const common = [
      () => `(${a} ${pick(['+', '-', '*'])} ${b})`,
      () => `(${a} * ${b} + ${c})`,
      () => `(${any().join(pick([' < ', ' <= ', ' == ', ' != ', ' > ', ' >= ']))})`,
      () => `(${any('i')[0]} ? ${a} : ${b})`,
      () => `(-${a})`,
      () => `(${any()[0]})`,
    ];
    const divisor = this.onDevice || this.isFaulty ? b : `(${b} & 255 | 1)`;
    const own =
      type === 'f' || type === 'd'
        ? [
            () => `(${a} / ${b})`,
            () => `${pick(['sqrt', 'fabs', 'floor', 'ceil', 'rint', 'sin'])}(${a})`,
            () => `${pick(['fmin', 'fmax'])}(${a}, ${b})`,
          ]
        : [
            () => `(${a} ${pick(['&', '|', '^'])} ${b})`,
            () => `(${a} ${pick(['/', '%'])} ${pick([divisor, '2', '7', '16', '1000003'])})`,
            () => `(${a} ${pick(['<<', '>>'])} ${pick(['1', '5', '31', 'n', `(int)(${b} & 127)`])})`,
            () =>
              pick([
                `(short)${a}`,
                `(unsigned char)${a}`,
                `(~${a})`,
                `climb((int)${a}, 3)`,
                `(${a} && ${b})`,
              ]),
            () =>
              this.onDevice
                ? pick([
                    `min(${a}, ${b})`,
                    `__popc((int)${a})`,
                    `__mulhi((int)${a}, (int)${b})`,
                    `__brev((int)${a})`,
                  ])
                : a,
          ];
    return `(${TYPES[type]})${pick([...common, ...own])()}`;
  }

  statements(depth, together) {
    return Array.from({ length: 1 + this.random.below(depth === 0 ? 9 : 3) }, () =>
      this.statement(depth, together),
    ).join('\n');
  }

  /** `together`: every thread of the block gets here. */
  statement(depth, together) {
    const { pick } = this.random;
    const type = pick(Object.keys(TYPES));
    const mine = () => (this.isFaulty || !this.onDevice ? this.index() : 'id');
    const simple = [
      () => `${this.variable(type)} = ${this.value(type)};`,
      () => `${this.variable(type)} += ${this.value(type)};`,
      () => `out[${mine()}] ${pick(['=', '+='])} ${this.value('i')};`,
      () =>
        pick([
          `wide[${mine()}] = ${this.value('d')};`,
          `marks[${mine()}] = ${this.value('i')};`,
          `results[${mine()}] = pair;`,
        ]),
      () => `own[${this.index('4')}] = ${this.value('i')};`,
      () =>
        `pair = mix(pair, ${pick([`pairs[${this.index()}]`, `Pair{${this.value('f')}, ${this.value('i')}}`])});`,
      () => `{ int local = ${this.value('i')}; bump(local, ${this.value('i')}); i0 += local; }`,
      () => `{ View view{in, N}; i1 ^= view.at(${this.value('i')}); }`,
      () =>
        `{ Padded a = padded, b; a.k += ${this.value('i')}; if (id & 1) b = a; else b = padded; d0 += b.x + b.k; }`,
      () => `{ Flagged own = flagged; own.steps[id & 1] += own.on; i1 += own.steps[t & 1]; }`,
      () =>
        `reals[id] = reals[id] * 2; doubles[id] += ${this.isFaulty ? 'doubles[id ^ 1]' : 'n'};`.repeat(
          +this.random.chance(0.3),
        ),
      () =>
        `{ Rgb p = brighten(colours[${this.index()}], ${this.value('i')}); i0 += p.b + p.g; painted[${mine()}] = p; }`,
      () =>
        `{ Shorts s = ((Shorts *)in)[${this.index()} / 2], kept[2] = {s, {}}; s.a += ${this.value('i')}; i1 += s.a + s.c + kept[id & 1].b; }`,
      () =>
        `{ Mixed a = mixed, b; a.small += ${this.value('i')}; if (${this.isFaulty ? 'id & 1' : 'n'}) b = a; i0 += b.small + b.tag + fold(${pick([0, 0, 'id & 2'])}); l0 += b.big; }`,
      () =>
        `{ Bits b; b.whole = ${this.value('l')}; b.quarters[${pick([1, 3])}] ^= ${this.value('i')}; l1 += b.whole + b.low + b.quarters[2]; }`,
      () =>
        `{ uchar4 q = ((uchar4 *)in)[${this.index()}]; q.y = ${this.value('i')}; i0 += q.x; ((uchar4 *)out)[${mine()}] = q; }`,
      () => `{ int late; if (${this.isFaulty ? this.value('i') : 'n'}) late = id; i0 += late; }`,
      () =>
        this.random.chance(0.2)
          ? pick(['i0 += fold(i1 & 3);', 'if (id == 3) printf("%d\\n", i0);'])
          : `u1 ^= ${this.value('u')};`,
    ];
    const device = [
      () =>
        `${pick(['', 'i1 += '])}${pick(['atomicAdd', 'atomicMax', 'atomicXor', 'atomicExch'])}(&sums[${this.index('8')}], ${this.value('i')});`,
      () =>
        pick([
          `atomicAdd(total, (float)(${this.value('i')} % 1000) / 7);`,
          `i0 += atomicCAS(&sums[t & 7], 0, id);`,
          `if (${this.value('i')}) sums[8] = 1;`,
        ]),
    ];
    const collective = [
      () =>
        `__syncthreads(); tile[t] = ${this.value('i')}; ${this.isFaulty ? '' : '__syncthreads();'} i0 += tile[${this.index('size')}]; __syncthreads();`,
      () =>
        `${this.variable(type)} = ${pick(['__shfl_sync', '__shfl_up_sync', '__shfl_down_sync', '__shfl_xor_sync'])}(~0u, ${this.value(type)}, ${pick(['1', '4', 't & 3'])});`,
      () =>
        `u0 += ${pick(['__ballot_sync', '__any_sync', '__all_sync', '__reduce_add_sync', '__reduce_max_sync'])}(${pick(['~0u', '0xffu << (t & 24)'])}, ${this.value('i')});`,
      () =>
        `__syncthreads(); tile[t] = id; __syncwarp(); i1 += tile[t ^ ${this.isFaulty ? 32 : 0}]; __syncthreads();`,
      () =>
        `if (t % 32 < 16) ${pick([`i0 += __shfl_xor_sync(0xffff, i1, ${this.isFaulty ? 16 : 2})`, 'u0 += __ballot_sync(__activemask(), i0 & 1)', 'i1 = __reduce_add_sync(0xffff, i0)'])};`,
      () => `d0 += __shfl_down_sync(0xffu << (t & 24), d1, 3, 8);`,
      () => `i1 += __syncthreads_${pick(['or', 'and', 'count'])}(${this.value('i')});`,
      () =>
        `__syncthreads(); tile[t] = id; ${pick(['__syncwarp(0xfu << (t & 28));', 'if (t % 32 < 30) __syncwarp(0x3fffffff); else __syncwarp(0xc0000000);', '__syncwarp(3u << (t & 30)); __syncwarp(5u << (t & 29));'])} i1 += tile[t ^ ${this.isFaulty ? 4 : 1}]; __syncthreads();`,
    ];
    const nested = [
      () =>
        `if (${this.value('i')} & 1) {\n${this.statements(depth + 1, false)}\n} else {\n${this.statements(depth + 1, false)}\n}`,
      () =>
        `if (${pick(['t < 7', 'id % 3', 'id > 40', 'n > 1'])}) {\n${this.statements(depth + 1, false)}\n}`,
      () => this.loop(depth, pick(['3', 'n']), together),
      () => this.loop(depth, `(${this.value('i')} & 3)`, false),
      () =>
        `switch (${this.value('i')} & 3) { case 0: i1--; case 2: i0++; break; default: { ${this.statement(depth + 1, false)} } }`,
      () =>
        this.counters.length > 0 && !together
          ? `if (${this.value('i')} & 1) ${pick(['break', 'continue'])};`
          : 'u0++;',
    ];
    const allowed = this.onDevice ? [...device, ...(together || this.isFaulty ? collective : [])] : [];
    return pick([...simple, ...allowed, ...(depth < 3 ? nested : [])])();
  }

  loop(depth, bound, together) {
    const counter = `k${depth}`;
    this.counters.push(counter);
    const body = this.statements(depth + 1, together);
    this.counters.pop();
    if (this.random.chance(0.8))
      return `for (int ${counter} = 0; ${counter} < ${bound}; ${counter}++) {\n${body}\n}`;
    return `{ int ${counter} = 0; do {\n${body}\n} while (++${counter} < ${bound}); }`;
  }

  body() {
    const declarations = Object.entries(TYPES).map(
      ([name, type]) => `${type} ${name}0 = id * 37 - 90, ${name}1 = n;`,
    );
    const sum = Object.keys(TYPES).flatMap((name, at) =>
      [0, 1].map((which) => `kept[12 * id + ${2 * at + which}] = ${name}${which};`),
    );
    return `${declarations.join('\n')}
Pair pair = {0.5f, id};
int own[4] = {1, 2, t, id};
${this.onDevice ? 'tile[t] = t; __syncthreads();' : ''}
${this.statements(0, true)}
${sum.join(' ')}
out[id] += pair.k + own[id & 3];`;
  }
}

const ARRAYS = {
  in: 'int',
  reals: 'float',
  doubles: 'double',
  bytes: 'signed char',
  pairs: 'Pair',
  out: 'int',
  wide: 'double',
  marks: 'char',
  results: 'Pair',
  colours: 'Rgb',
  painted: 'Rgb',
  kept: 'double',
  sums: 'int',
  total: 'float',
};

export function generateProgram(seed) {
  const random = createRandom(seed);
  const faultiness = random.pick([0, 0, 0.02, 0.1]);
  const [blocks, shape] = random.pick([
    [3, '64'],
    [2, '32, 3'],
    [4, '40'],
    [2, '8, 8'],
    [5, '32'],
    [1, '16, 4, 2'],
  ]);
  const arrays = Object.entries(ARRAYS);
  const names = arrays.map(([name]) => name);
  const parameters = arrays.map(([name, type]) => `${type} *${name}`).join(', ');
  const bytes = (name, type) => `${name === 'kept' ? 12 : 1} * N * sizeof(${type})`;
  const managed = random.chance(0.15);
  const copies = arrays.map(
    ([name, type]) =>
      `${type} *d_${name}; cudaMalloc${managed ? 'Managed' : ''}(&d_${name}, ${bytes(name, type)});
     cudaMemcpy(d_${name}, ${name}, ${bytes(name, type)} ${name === 'reals' && random.chance(faultiness * 3) ? '/ 4' : ''}, cudaMemcpyHostToDevice);`,
  );
  return `${PRELUDE}
__global__ void kernel(${parameters}, int n, Padded padded, Flagged flagged, Mixed mixed) {
__shared__ int tile[128];
int size = blockDim.x * blockDim.y * blockDim.z;
int t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z), id = blockIdx.x * size + t;
${new Writer(random, true, faultiness).body()}
}
void onHost(${parameters}, int n, Padded padded, Flagged flagged, Mixed mixed) {
std::vector<int> list(4, n);
for (int id = 0, t = 5; id < 24; id++) {
${new Writer(random, false, faultiness / 3).body()}
}
}
${arrays.map(([name, type]) => `${type} ${name}[${name === 'kept' ? 12 : 1} * N];`).join('\n')}
int main() {
for (int i = 0; i < N; i++) { in[i] = i * i % 97 - 20; reals[i] = i / 7.0f; doubles[i] = 1.0 / (i - 9); bytes[i] = i * 5; colours[i] = {(unsigned char)i, 200, (signed char)(i * 3)}; pairs[i] = {i * 0.25f, i % 11}; }
Padded padded; padded.k = 3; padded.x = 0.5;
Flagged flagged; flagged.on = true; flagged.steps[0] = flagged.steps[1] = 2;
Mixed mixed; mixed.tag = -3; mixed.small = 9; mixed.x = 1; mixed.big = 5;
${copies.join('\n')}
${random.chance(0.2) ? 'cudaStream_t stream; cudaStreamCreate(&stream);' : ''}
for (int n = 1; n < 3; n++) kernel<<<${blocks}, dim3(${shape})>>>(${names.map((name) => `d_${name}`).join(', ')}, n, padded, flagged, mixed);
cudaDeviceSynchronize();
onHost(${names.map((name) => (managed ? `d_${name}` : name)).join(', ')}, 2, padded, flagged, mixed);
${managed ? '' : names.map((name) => `cudaFree(d_${name});`).join(' ')}
}
`;
}
