// Random host loops over pointers, for the checks that compiled code makes before a loop rather than in it.
import { createRandom } from './generate';

const PRELUDE = `
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>
struct Record { int count; short small; double weight; };
struct Point { float x, y, z; };
struct Span { int *first, *last; long long total; int own[40]; };
int table[8][48];
int twice(int x) { return 2 * x; }
int larger(int x) { return x > table[1][1] ? x : table[1][1]; }
int (*operations[])(int) = {twice, larger};

int main() {
  std::vector<int> values(48, 3), spare(48, 1), large(20000, 2);
  spare.reserve(64);
  std::vector<std::vector<int>> rows(8, std::vector<int>(48, 5));
  std::vector<Record> records(48);
  std::vector<Point> points(48);
  std::vector<float> reals(48, 1.5f);
  reals[30] = NAN;
  int *heap = (int *)malloc(96 * sizeof(int)), *middle = heap + 48, *fresh = new int[48], *none = nullptr, *managed;
  for (int i = 0; i < 96; i++) heap[i] = i;
  for (int i = 0; i < 44; i++) fresh[i] = -i;
  cudaMallocManaged(&managed, 48 * sizeof(int));
  for (int i = 0; i < 48; i++) managed[i] = 7 * i;
  unsigned char *bytes = (unsigned char *)heap;
  int **pointers = new int *[48];
  for (int i = 0; i < 48; i++) pointers[i] = i % 2 ? heap : middle;
  int **alias = pointers;
  Span *span = new Span{heap, middle, 0, {}}, *same = span;
  unsigned sum = 0;
  float real = 0;
  int n = 44;`;

const ENDING = `
  for (int i = 0; i < 48; i++) sum = sum * 3 + values[i] + spare[i] + rows[3][i] + records[i].count + managed[i];
  printf("%u %a %lld\\n", sum, real, span->total);
}`;

const INDEXES = [
  'i',
  'i',
  'i + 1',
  'n - i',
  'i * 7 % 40',
  'r',
  '(size_t)i',
  '(unsigned)i + 2',
  'i / 2 + r',
  '5',
];
const STRAY_INDEXES = ['i + 5', 'i - 1', '(unsigned)i - 1', 'i * 50000000', '(long long)i << 30', 'i + 22'];

export function generateLoops(seed) {
  const random = createRandom(seed);
  const faultiness = random.pick([0, 0, 0.04, 0.1]);
  const index = () => random.pick(random.chance(faultiness) ? STRAY_INDEXES : INDEXES);
  const place = () =>
    random.pick([
      () => `${random.pick(['values', 'spare', 'heap', 'middle', 'managed', 'bytes', 'large'])}[${index()}]`,
      () => `${random.pick(['rows', 'table'])}[r][${index()}]`,
      () => `${random.pick(['rows', 'table'])}[i % 8][r]`,
      () => `middle[-(int)(${index()})]`,
      () => `(heap + (${index()}))[r + 1]`,
      () => `records[${index()}].${random.pick(['count', 'small'])}`,
      () => `pointers[r][${index()}]`,
      () => `span->${random.pick(['first', 'last'])}[${index()}]`,
      () => `same->own[(${index()}) % 40]`,
      () => `fresh[${random.pick(['i', 'r', 'i + 1'])}]`,
      () => 'span->total',
      () => '*walker',
    ])();
  const simple = () =>
    random.pick([
      () => `sum = sum * 5 + ${place()};`,
      () => `sum += ${place()} * ${place()};`,
      () => `${place()} = sum >> 4;`,
      () => `${place()} += ${place()};`,
      () => `real = real * 0.5f + reals[${index()}] + points[${index()}].y;`,
      () => `points[${index()}] = Point{real, 1.0f * i, 2};`,
      () => `alias[${random.pick(['i', 'r', 'i % 3'])}] = heap + i % 5;`,
      () => `${random.pick(['same', 'span'])}->first = heap + i % 7;`,
      () => `if (heap + i < span->last - r * 3) sum++;`,
      () => `sum += operations[${random.pick(['r / 4', 'i / 40', '0'])}](${place()});`,
      () => `if (none) sum += ${random.pick(['none[i]', '*none'])};`,
      () => `if (i == 20 && r == 2) spare.push_back(i);`,
    ])();
  const statement = () =>
    random.pick([
      simple,
      simple,
      simple,
      () =>
        `if (${random.pick(['i & 1', 'i > 30', 'sum & 8', 'r == 3'])}) { ${simple()} } else { ${simple()} }`,
      () => `if (i % 17 == 16 + r % 2) ${random.pick(['continue', 'break', 'printf("%d ", i)'])};`,
    ])();
  const loop = () => `
  for (int r = 0; r < 6; r++) {
    int *walker = heap + r;
    for (int i = 0; i < n; i++, walker++) {
      ${Array.from({ length: 1 + random.below(4) }, statement).join('\n      ')}
    }
  }`;
  return PRELUDE + Array.from({ length: 12 }, loop).join('') + ENDING;
}
