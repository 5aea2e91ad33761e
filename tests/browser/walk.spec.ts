import { App, crash, expect, test } from './app';

test.use({ reducedMotion: 'no-preference' });

const VECTOR_ADD = `#include <stdio.h>
__global__ void sum(const float *x, const float *y, float *z, int n) {
  int k = threadIdx.x + blockDim.x * blockIdx.x;
  if (k < n) z[k] = x[k] + y[k];
}
int main(void) {
  const int n = 40;
  float x[n], y[n], z[n], *gx, *gy, *gz;
  for (int k = 0; k < n; k++) { x[k] = k + 0.5f; y[k] = 10 * k; }
  cudaMalloc((void **)&gx, sizeof x);
  cudaMalloc((void **)&gy, sizeof y);
  cudaMalloc((void **)&gz, sizeof z);
  cudaMemset(gz, 0, sizeof z);
  cudaMemcpy(gx, x, sizeof x, cudaMemcpyHostToDevice);
  cudaMemcpy(gy, y, sizeof y, cudaMemcpyHostToDevice);
  sum<<<2, 32>>>(gx, gy, gz, n);
  cudaMemcpy(z, gz, sizeof z, cudaMemcpyDeviceToHost);
  printf("%.1f %.1f\\n", z[3], z[39]);
  cudaFree(gx); cudaFree(gy); cudaFree(gz);
  return 0;
}
`;

test('a pasted vector add steps both ways, prints its answer and reopens from its link', async ({
  app,
  page,
  browser,
}) => {
  await app.open();
  await app.paste(VECTOR_ADD);
  await expect(page.locator('[data-narration]')).toContainText('The GPU starts sum');
  await expect(app.console).toContainText('33.5 429.5');
  await expect(page).toHaveTitle('sum · Warpwalk');
  await app.shortcut('Home');
  await app.press('Next launch or kernel');
  await app.press('Next launch or kernel');

  const cell = app.cell('gz', 3);
  await expect(cell).toHaveAttribute('data-value', '0');
  for (let tries = 0; tries < 12 && (await cell.getAttribute('data-value')) === '0'; tries++) {
    await app.press('Step forward');
  }
  await expect(cell).toHaveAttribute('data-value', '33.5');
  await expect(page.locator('[data-flag=device][data-state=stepped]')).toHaveAttribute('data-line', '4');
  await expect(page.locator('[data-flag=host]')).toHaveAttribute('data-line', '17');

  await app.press('Step back');
  await expect(cell).toHaveAttribute('data-value', '0');
  await page.getByLabel('All output').uncheck();
  await expect(app.console).not.toContainText('33.5');

  await app.shortcut('End');
  await expect(app.console).toContainText('33.5 429.5');

  const link = await app.link();
  const stranger = new App(await browser.newPage());
  await stranger.open(link);
  await expect(stranger.editor).toContainText('sum<<<2, 32>>>(gx, gy, gz, n);');
  await stranger.showAllOutput();
  await expect(stranger.console).toContainText('33.5 429.5');
  await stranger.page.close();

  await test.step('an output of zeros leads to its cause', async () => {
    const unread = VECTOR_ADD.replace('z[n]', 'z[n] = {}').replace(
      '(z, gz, sizeof z, cudaMemcpyDeviceToHost)',
      '(gz, z, sizeof z, cudaMemcpyHostToDevice)',
    );
    await app.paste(unread);
    await app.showAllOutput();
    await expect(app.console).toContainText('0.0 0.0');
    await app.button(/never copied back/).click();
    await expect(app.problems).toContainText('this copy goes the other way');
  });
});

test('a first visit', async ({ app, page }) => {
  // Not `open`, as the example might play to its end before the editor came.
  await page.goto('./');

  await test.step('it opens on a playing example, which pauses, scrubs and shows three views', async () => {
    await expect(app.button('Pause')).toBeVisible();
    const first = await app.step();
    await expect.poll(() => app.step()).toBeGreaterThan(first);

    await page.getByRole('slider', { name: 'Step', exact: true }).press('Home');
    await expect(app.button('Play')).toBeVisible();
    expect(await app.step()).toBe(0);
    await page.locator('.scrubber-slider').click();
    const middle = await app.step();
    expect(middle).toBeGreaterThan(0);
    expect(middle).toBeLessThan(await app.lastStep());
    await page.keyboard.press('ArrowRight');
    expect(await app.step()).toBe(middle + 1);

    for (const [key, view] of [
      ['2', 'warps'],
      ['3', 'timeline'],
      ['1', 'memory'],
    ]) {
      await app.shortcut(key);
      await expect(page.locator(`[data-view=${view}]`)).toBeVisible();
    }
  });

  await test.step('a crash of the worker is reported, and the program runs again', async () => {
    await app.settled();
    const engine = page.workers().find((worker) => worker.url().includes('engine'));
    await crash(engine);
    await expect(page.getByRole('alert').filter({ hasText: 'made to fail' })).toBeVisible();
    await page.getByRole('alert').getByRole('button', { name: 'Run again' }).click();
    await app.settled();
    await app.showAllOutput();
    await expect(app.console).toContainText('42 + 4200 = 4242');
  });

  await test.step('a bad access is listed with its line, and a click goes to its step', async () => {
    await app.paste(`__global__ void fill(int *a) {
  a[threadIdx.x] = 1;
}
int main() {
  int *a;
  cudaMalloc(&a, 4 * sizeof(int));
  fill<<<1, 5>>>(a);
  cudaDeviceSynchronize();
  cudaFree(a);
}
`);
    await app.settled();
    await app.shortcut('Home');
    await app.tab('Problems').click();
    await app.problems.getByRole('button', { name: /\.cu, line 2/ }).click();
    await expect(page.locator('[data-picture=bounds]')).toBeVisible();
    expect(await app.step()).toBeGreaterThan(0);
    // The access, and the allocation that it overran.
    await expect(page.locator('.view-overlays .line-tint.hue-hazard')).toHaveCount(2);
  });
});
