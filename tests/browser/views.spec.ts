import { expect, test } from './app';

// It prints what the engine computed, which is what the pictures are checked against.
const PROGRAM = `#include <cstdio>
__global__ void square(int *out, unsigned char *grey, int *total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < 40) out[i] = i * i + 3;
  for (int k = i; k < 1024; k += 64) grey[k] = k / 4;
  atomicAdd(total, i);
}
int main() {
  int *out, *total, h[41], *ends[] = {h, h + 39};
  unsigned char *grey;
  float ms;
  cudaEvent_t start, stop;
  cudaEventCreate(&start); cudaEventCreate(&stop);
  cudaMalloc(&out, 48 * 4); cudaMalloc(&grey, 1024); cudaMalloc(&total, 4);
  cudaMemset(total, 0, 4);
  cudaEventRecord(start);
  square<<<2, 32>>>(out, grey, total);
  cudaEventRecord(stop);
  cudaMemcpy(h, out, 40 * 4, cudaMemcpyDeviceToHost);
  cudaEventElapsedTime(&ms, start, stop);
  for (int i = 0; i < 40; i++) printf("%d,", h[i]);
  printf(" took %.0f ns\\n", ms * 1e6);
  cudaFree(out); cudaFree(grey); cudaFree(total);
}
`;

const attributes = (locator, name) =>
  locator.evaluateAll((nodes, key) => nodes.map((node) => node.getAttribute(key)), name);

// Wide enough for the physical map beside the inspector.
test.use({ viewport: { width: 1800, height: 900 } });

test('each view draws what the run did, by pointer, by keyboard and as text', async ({ app, page }) => {
  const stage = page.locator('.v-stage');
  const slider = (name) => stage.getByRole('slider', { name }).first();
  const scan = () => app.expectAccessible('.v-stage');
  await app.open();
  await app.paste(PROGRAM);
  await app.showAllOutput();
  await expect(app.console).toContainText('took');
  const [, printed, elapsedNs] = /([\d,]+), took (\d+) ns/.exec(await app.console.innerText());

  await test.step('Timeline', async () => {
    await app.shortcut('3');
    const drawnNs = Number(await stage.locator('[data-elapsed-ns]').getAttribute('data-elapsed-ns'));
    expect(Math.abs(drawnNs - Number(elapsedNs))).toBeLessThan(64);
    const bars = slider('Host calls, copies and kernels');
    await bars.press('ArrowDown');
    await bars.press('ArrowDown');
    await expect(bars).toHaveAttribute('aria-valuetext', /^square<<<2, 32>>>/);
    await bars.press('Enter');
    await expect(page.locator('[data-narration]')).toContainText('Warp 0 of block');
    await stage.getByRole('button', { name: 'GPU work' }).click();
    await expect(stage.getByRole('button', { name: 'GPU work' })).toHaveAttribute('aria-pressed', 'true');
    await scan();
  });

  await test.step('Warps', async () => {
    await app.shortcut('2');
    await slider(/^Blocks/).press('End');
    await expect(stage.locator('.v-block-focused')).toHaveAttribute('data-grid-block', '1');
    await stage.locator('.v-column[data-mask="255"]').click();
    await expect(slider(/^Lane/).locator('[data-state=active]')).toHaveCount(8);
    await expect(slider(/^Lane/).locator('[data-state=masked]')).toHaveCount(24);
    expect(
      await attributes(stage.locator('[data-variable="out[i]"] [data-of-lane="0"]'), 'data-value'),
    ).toEqual([printed.split(',')[32]]);
    await slider(/^Divergence/).press('Home');
    await slider(/^Lane/).press('ArrowRight');
    await expect(stage.locator('[data-term="x in the grid"]')).toHaveAttribute('data-value', '33');
    await scan();
  });

  await test.step('Memory', async () => {
    await app.shortcut('1');
    await app.shortcut('Shift+ArrowRight');
    expect(await attributes(stage.locator('rect[data-buffer=out]'), 'data-value')).toEqual([
      ...printed.split(','),
      ...Array(8).fill(null),
    ]);
    await expect(stage.locator('[data-trail=grey]')).toHaveAttribute('data-written', '16');
    await app.choose('Display', 'Owning thread');
    await slider('Cells of out').press('ArrowRight');
    await expect(slider('Cells of out')).toHaveAttribute('aria-valuetext', 'out[1] = 4, thread 1 of block 0');
    await app.choose('Display', 'Physical: where it is');
    await expect(stage.locator('[data-hardware="GPU DRAM"]')).toBeVisible();
    await scan();

    await stage.getByRole('button', { name: /^Open grey/ }).press('Enter');
    await stage.getByLabel('Colour').selectOption('Written or not');
    await app.button('Image').click();
    await stage.getByLabel('Width').fill('64');
    const pixel = () =>
      stage
        .locator('canvas')
        .evaluate((canvas) => [canvas.width, ...canvas.getContext('2d').getImageData(8, 3, 1, 1).data]);
    await expect.poll(pixel).toEqual([64, 50, 50, 50, 255]);
    await app.shortcut('t');
    await scan();
  });

  await test.step('the end shows what memory held last', async () => {
    await app.button('All memory').click();
    await app.shortcut('End');
    await expect(stage.locator('[data-remembered]')).toBeVisible();
    expect((await attributes(stage.locator('rect[data-buffer=h]'), 'data-value')).join()).toBe(`${printed},`);
    expect(await attributes(stage.locator('[data-pointer]'), 'data-target')).toEqual(['h 0', 'h 39']);
    await scan();
    const step = await stage.locator('[data-remembered]').getAttribute('data-remembered');
    await stage.getByRole('button', { name: 'Go to that step' }).click();
    await expect(stage).toHaveAttribute('data-step', step);
  });

  await test.step('as text, and on a phone', async () => {
    await app.choose('Display', 'Show as text');
    await page.keyboard.press('Escape');
    await expect(stage.getByRole('row', { name: /^total/ }).first()).toContainText('2016');
    await scan();
    await app.choose('Display', 'Show as text');
    await page.keyboard.press('Escape');
    await page.setViewportSize({ width: 390, height: 844 });
    for (const view of ['Warps', 'Timeline', 'Memory']) {
      await app.tab(view).click();
      const picture = stage.getByRole('group', { name: view, exact: true });
      await expect.poll(async () => (await picture.boundingBox())?.width).toBeLessThan(410);
    }
  });
});
