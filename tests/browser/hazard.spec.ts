import { expect, test } from './app';

const RACY = `#include <cstdio>
__global__ void flip(int *a) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = a[t];
  __syncthreads();
  s[t] *= 10;
  a[t] = s[63 - t];
}
int main() {
  int *a;
  cudaMallocManaged(&a, 64 * sizeof(int));
  for (int i = 0; i < 64; i++) a[i] = i + 1;
  flip<<<1, 64>>>(a);
  cudaDeviceSynchronize();
  printf("%d and %d\\n", a[5], a[58]);
  cudaFree(a);
}
`;

const FREED = `__device__ int found;
__global__ void search() { found = 1; }
int main() {
  search<<<1, 32>>>();
  cudaDeviceSynchronize();
  int *p = new int;
  delete p;
  *p = 1;
}
`;

test('a race leads to its picture, both accesses, other schedules, its fix and a clean rerun', async ({
  app,
  page,
}) => {
  await app.open();
  await app.paste(RACY);
  await app.tab('Hazard').click();
  await expect(page.locator('[data-picture=race]')).toBeVisible();
  await expect(page.locator('.view-overlays .line-tint.hue-hazard')).toHaveCount(2);

  await expect(page.locator('[data-picture=race]')).toContainText(/reads \d+.*64 of 64 cells race/);

  const second = await app.step();
  await app.button('Go to first access').click();
  await expect.poll(() => app.step()).toBeLessThan(second);
  await app.button('Go to second access').click();
  await expect.poll(() => app.step()).toBe(second);

  await app.button('Try another schedule').click();
  const schedules = page.getByRole('region', { name: 'Schedules' });
  await expect(schedules.locator('samp')).toHaveCount(4);
  await expect(schedules).toContainText('32 of 64 wrong');
  await app.expectAccessibleInBothThemes('.h-view');
  const different = schedules.locator('[data-differs=true]:has(button)').first();
  const output = await different.locator('samp').innerText();
  await different.getByRole('button').click();
  await app.showAllOutput();
  await expect(app.console).toContainText(output);

  await app.button('Apply and rerun').click();
  await expect(app.tab('Hazard')).toBeHidden();
  await app.settled();
  await expect(app.console).toContainText('590 and 60');
  await expect(app.tab('Problems')).not.toHaveText(/\d/);

  await app.paste(FREED);
  await app.tab('Hazard').click();
  await expect(page.locator('[data-picture=lifetime]')).toBeVisible();
  const use = await app.step();
  await app.button('Go to free').click();
  await expect.poll(() => app.step()).toBe(use - 1);
  await app.tab('Problems').click();
  await expect(app.problems).toContainText('which is harmless');
  await app.expectAccessibleInBothThemes('[role=tabpanel]');
});
