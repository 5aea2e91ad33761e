import { expect, program, test } from './app';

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

// Its blocks finish one by one, and all of them would take hours.
const ENORMOUS = `#include <cstdio>
#define N 16777216
__global__ void churn(unsigned *out) {
  unsigned x = blockIdx.x;
  for (int k = 0; k < 20000; k++) x = x * 3 + threadIdx.x;
  out[blockIdx.x] = x;
}
int main() {
  unsigned *out;
  cudaMalloc(&out, N * sizeof(unsigned));
  puts("launching");
  churn<<<N, 32>>>(out);
  cudaFree(out);
}
`;

test('long runs', async ({ app, page }) => {
  await app.open();

  await test.step('compiled code runs in the worker under the content security policy, and can be stepped back through', async () => {
    await expect(page.locator('meta[http-equiv="Content-Security-Policy"]')).toHaveCount(1);
    const fetched = page.waitForResponse(/generators/);
    await app.paste(LARGE);
    await fetched;
    await app.showAllOutput();
    await expect(app.console).toContainText('0 wrong of 1048576');

    await page.locator('.scrubber-slider').click();
    await app.settled();
    const step = await app.step();
    expect(step).toBeGreaterThan(1_000_000);
    await app.shortcut('ArrowLeft');
    expect(await app.step()).toBe(step - 1);
  });

  await test.step('a long kernel shows its output and time left, and its size can be shrunk and restored', async () => {
    await app.paste(ENORMOUS);
    await expect(app.console).toContainText(/launching.*Still running/s);
    await expect(page.getByRole('progressbar', { name: /^Kernel: .* left$/ })).toBeVisible();
    await expect(page.locator('[data-narration]')).toContainText('The GPU starts churn');
    await app.button(/^Change N from 16777216/).click();
    await expect(app.editor).toContainText(/N\s(?!16777216)\d+/);
    await page.keyboard.press('ControlOrMeta+Z');
    await expect(app.editor).toContainText('16777216');
  });

  await test.step('an endless loop can be stopped, and what ran can be explored', async () => {
    await app.paste(program('puts("begun");\nunsigned n = 0;\nfor (;;)\n  n++;'));
    await app.button('Stop').click();
    await expect(app.button('Stop')).toBeHidden();
    await app.shortcut('End');
    await expect(app.console).toContainText('begun');
    await expect(app.console).toContainText('Stopped');

    const count = async () =>
      Number((await page.locator('.inline-value[data-variable=n]').first().innerText()).replace(/\D/g, ''));
    const reached = await count();
    expect(reached).toBeGreaterThan(1000);
    for (let back = 0; back < 4; back++) await app.press('Step back');
    expect(await count()).toBeLessThan(reached);
    expect(await count()).toBeGreaterThan(reached - 5);
  });
});
