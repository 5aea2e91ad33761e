import { expect, test } from 'vitest';
import { run } from '../support/run';

const program = (header, body) => `#include <${header}>\nint main() {\n${body}\n}`;

test.each([
  ['vector', 'std::vector<int> v; v.reserve(4); v[2] = 1;', 'element 2 of a container whose size is 0'],
  [
    'vector',
    'std::vector<int> v{1, 2}; v.pop_back(); return v[1];',
    'element 1 of a container whose size is 1',
  ],
  ['string', "std::string s; s[3] = 'a';", 'element 3 of a container whose size is 0'],
  ['queue', 'std::queue<int> q; q.push(1); q.pop(); q.pop();', 'empty container'],
  ['list', 'std::list<int> l; l.pop_front();', 'empty container'],
  ['map', 'std::map<int, int> m; return m.find(1)->second;', 'dereferences `end()`'],
  ['optional', 'std::optional<int> o = 1; o.reset(); return *o;', 'empty `std::optional`'],
])('reports misuse of <%s>: %s', (header, body, message) => {
  expect(run(program(header, body)).hazards[0]).toMatchObject({
    kind: 'out-of-bounds',
    line: 3,
    message: expect.stringContaining(message),
  });
});

test.each([
  ['vector', 'std::vector<int> v(3), none; return &v[3] - &v[0] + (&none[0] != nullptr);'],
  ['string', 'std::string s = "abc"; return s[3] + 3;'],
])('allows the usual uses of the end of <%s>', (header, body) => {
  expect(run(program(header, body))).toMatchObject({ hazards: [], exitCode: 3 });
});

test('refuses a Thrust algorithm over both host and device iterators', () => {
  const body =
    'thrust::device_vector<int> d(2); int h[2]; thrust::transform(d.begin(), d.end(), h, thrust::negate<int>());';
  expect(run(program('thrust/device_vector.h', body)).diagnostics).toMatchObject([
    { line: 3, message: expect.stringContaining('both host and device iterators') },
  ]);
});

test('reports a fault in a Thrust kernel on the line that called the algorithm', () => {
  const body = 'thrust::device_vector<int> d(3), e(2); thrust::copy(d.begin(), d.end(), e.begin());';
  expect(run(program('thrust/device_vector.h', body)).hazards).toMatchObject([
    { kind: 'out-of-bounds', line: 3 },
  ]);
});
