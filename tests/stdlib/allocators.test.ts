import { expect, test } from 'vitest';
import { run } from '../support/run';

const program = (body) => `#include <bits/stdc++.h>
using namespace std;
template <class T> struct Mine : allocator<T> {};
template <template <class, class> class Sequence> int second() {
  Sequence<int, allocator<int>> values{4, 5};
  return values == values ? *next(values.begin()) : 0;
}
int main() { ${body} }`;

test('containers may name the default allocator', () => {
  const report = run(
    program(`
      map<int, int, less<int>, allocator<pair<const int, int>>> spelt{{1, 2}};
      map<int, int> &plain = spelt;
      cout << second<vector>() << second<deque>() << second<list>() << second<forward_list>() << plain[1];`),
  );
  expect(report).toMatchObject({ diagnostics: [], stdout: '55552' });
});

test.each([
  'list<int, Mine<int>>',
  'deque<int, Mine<int>>',
  'forward_list<int, Mine<int>>',
  'set<int, less<int>, Mine<int>>',
  'multimap<int, int, less<int>, Mine<pair<const int, int>>>',
  'unordered_set<int, hash<int>, equal_to<int>, Mine<int>>',
  'unordered_map<int, int, hash<int>, equal_to<int>, Mine<pair<const int, int>>>',
])('%s is unsupported', (type) => {
  expect(run(program(`${type} values; return values.empty();`)).diagnostics).toMatchObject([
    { code: 'unsupported', line: 8, message: expect.stringContaining('custom allocator') },
  ]);
});
