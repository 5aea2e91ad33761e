import { expect, test } from 'vitest';
import { run } from '../support/run';

test('device code may use a host constructor that is empty', () => {
  const { diagnostics, stdout } = run(String.raw`
#include <cstdio>

struct Cell { int value; Cell() {} };

__global__ void fill() {
    Cell one, row[2];
    one.value = 3;
    row[1] = one;
    printf("%d\n", row[1].value);
}

int main() {
    fill<<<1, 1>>>();
    cudaDeviceSynchronize();
}
`);
  expect([diagnostics, stdout]).toEqual([[], '3\n']);
});
