import { expect, test } from 'vitest';
import { run } from '../support/run';

const reportOf = (body) =>
  run(`#include <cstdio>\n#include <cstdlib>\nint main(int argc, char **) { ${body} }`);

test.each([
  ['int flags; flags &= 0; printf("%d", flags);', '0'],
  ['int x; x ^= x; printf("%d", x);', '0'],
  ['long x; x *= 0; printf("%ld", x);', '0'],
  ['int x; x |= ~0; printf("%d", x);', '-1'],
  ['int flags; flags |= 4; printf("%d", flags & 4);', '4'],
  [
    'unsigned char *bits = (unsigned char *)malloc(1); for (int i = 0; i < 8; i++) if (i % 3) *bits &= ~(1 << i); else *bits |= 1 << i; printf("%d", *bits);',
    '73',
  ],
  ['unsigned char c; c = (c & 0xf0) | 5; c = (c & 0x0f) | 0x20; printf("%d", c);', '37'],
])('building a word bit by bit is no fault: %s', (body, stdout) => {
  expect(reportOf(body)).toMatchObject({ stdout, hazards: [] });
});

test.each([
  'int flags; flags |= 4; printf("%d", flags);',
  'int flags; flags |= 4; if (flags & 2) puts("set");',
  'int *in = (int *)malloc(4); int bins[256] = {}; bins[*in & 255]++;',
  'int x; x *= 2;',
  'float x; x *= 0.0f;',
])('using bits that were never set is one: %s', (body) => {
  expect(reportOf(body).hazards.map(({ kind }) => kind)).toEqual(['uninitialized-read']);
});
