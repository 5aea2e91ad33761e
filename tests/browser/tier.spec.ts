import { expect, test } from './app';

// Interpreted, this would take minutes.
const LARGE = `#include <cstdio>
const int N = 1 << 20;
__global__ void count(unsigned *sums) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
  for (int k = 0; k < 200; k++) sum += i ^ k;
  sums[i] = sum;
}
unsigned sums[N];
int main() {
  unsigned *device, wrong = 0;
  cudaMalloc(&device, sizeof sums);
  count<<<N / 256, 256>>>(device);
  cudaMemcpy(sums, device, sizeof sums, cudaMemcpyDeviceToHost);
  for (unsigned i = 0; i < N; i++) {
    for (int k = 0; k < 200; k++) sums[i] -= i ^ k;
    wrong += sums[i] != 0;
  }
  cudaFree(device);
  printf("%u wrong of %d\\n", wrong, N);
}
`;

test('compiled code runs in the worker under the content security policy, and can be stepped back through', async ({
  app,
  page,
}) => {
  await app.open();
  await expect(page.locator('meta[http-equiv="Content-Security-Policy"]')).toHaveCount(1);
  await app.paste(LARGE);
  await app.showAllOutput();
  await expect(app.console).toContainText('0 wrong of 1048576', { timeout: 70_000 });

  await page.locator('.scrubber-slider').click();
  await app.settled();
  const step = await app.step();
  expect(step).toBeGreaterThan(1_000_000);
  await app.shortcut('ArrowLeft');
  expect(await app.step()).toBe(step - 1);
});
