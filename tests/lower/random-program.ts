const INTEGERS = [
  'bool',
  'signed char',
  'unsigned char',
  'short',
  'unsigned short',
  'int',
  'unsigned',
  'long',
  'unsigned long',
];
const WIDE = ['__int128', 'unsigned __int128'];
const EDGES = [
  '0',
  '1',
  '-1',
  '127',
  '128',
  '255',
  '-32768',
  '65535',
  '2147483647',
  '0x80000000',
  '0xffffffff',
  '16777217',
  '9007199791611905',
  '0x7fffffffffffffff',
  '0x8000000000000401',
];

/** Prints `count` expressions four times: as constants, folded, on the host and on the device. None is undefined but by overflow. */
export function randomProgram(seed, count) {
  let state = seed;
  const below = (limit) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % limit;
  const pick = (options) => options[below(options.length)];

  const expression = (depth) => {
    const next = () => expression(depth - 1);
    if (depth === 0) return pick(['a', 'b', 'c']);
    return pick([
      () => `(${next()} ${pick(['+', '-', '*', '&', '|', '^'])} ${next()})`,
      () => `(${next()} ${pick(['<', '<=', '==', '!=', '>', '&&', '||'])} ${next()})`,
      () => `(${next()} ${pick(['/', '%'])} ((${next()} & 0x7ff) + 2))`,
      () => `(${next()} ${pick(['<<', '>>'])} (${next()} & 31))`,
      () => `(${pick(['-', '~', '!'])}${next()})`,
      () => `(${next()} ? ${next()} : ${next()})`,
      () => `(${pick([...INTEGERS, ...WIDE])})${next()}`,
      () => `(long)((${pick(['float', 'double'])})(${pick(INTEGERS)})${next()} / 4.5f)`,
      () => `updated<${pick(INTEGERS)}>(${next()}, ${next()})`,
    ])();
  };

  const cases = Array.from({ length: count }, (_, index) => {
    const types = [0, 1, 2].map(() => pick(INTEGERS));
    const values = types.map((type) => `(${type})${below(3) ? pick(EDGES) : below(1000) - 500}`);
    const body = expression(3);
    const parameters = types.map((type, position) => `${type} ${'abc'[position]}`);
    return {
      definition: `__host__ __device__ constexpr long f${index}(${parameters}) { return ${body}; }`,
      call: `f${index}(${values})`,
      spelledOut: `(long)(${body.replaceAll(/\b[abc]\b/g, (name) => `(${values['abc'.indexOf(name)]})`)})`,
    };
  });
  const print = (values) =>
    values.map((value, index) => `printf("${index ? ' ' : ''}%ld", ${value});`).join('\n') + 'printf("\\n");';
  const calls = cases.map(({ call }) => call);
  return `#include <cstdio>
    template <class T, class U> __host__ __device__ constexpr T updated(T x, U y) { x += y; x *= 3; x >>= 1; return x; }
    ${cases.map(({ definition }) => definition).join('\n')}
    constexpr long known[] = {${calls}};
    __global__ void onDevice() { ${print(calls)} }
    int main() {
      ${print(cases.map((_, index) => `known[${index}]`))}
      ${print(cases.map(({ spelledOut }) => spelledOut))}
      ${print(calls)}
      onDevice<<<1, 1>>>();
      cudaDeviceSynchronize();
    }`;
}
