import { readFile } from 'node:fs/promises';
import { expect, test } from './app';

const source = (stride: number) => `#define STRIDE ${stride}
__global__ void gather(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i * STRIDE];
}
int main() {
  float *in, *out;
  cudaMalloc(&in, 1 << 19);
  cudaMalloc(&out, 1 << 14);
  cudaMemset(in, 0, 1 << 19);
  gather<<<16, 256>>>(in, out);
  cudaFree(in);
  cudaFree(out);
}
`;

test('a student finds a strided load, sweeps it away and compares the two runs', async ({ app, page }) => {
  await app.open();
  await app.paste(source(8));
  await app.tab('Profile').click();

  const finding = page.locator('[data-finding="uncoalesced"]');
  await expect(finding).toContainText('touches 32 sectors where 4 would do');
  await expect(page.locator('.badge', { hasText: '32 sectors' })).toBeVisible();
  await expect(page.locator('tr[data-line="4"] [data-metric="globalLoadSectors"]')).toHaveText('4,096');

  const occupancy = page.getByRole('region', { name: 'Occupancy' });
  await page.getByLabel('Registers per thread').fill('200');
  await page.keyboard.press('Enter');
  await expect(occupancy).toContainText('Registers · the limit');
  await app.button('Back to the estimate').click();
  await expect(occupancy).toContainText('an estimate');

  const [download] = await Promise.all([page.waitForEvent('download'), app.choose('Export', 'Timeline')]);
  const { traceEvents } = JSON.parse(await readFile(await download.path(), 'utf8'));
  expect(traceEvents).toContainEqual(expect.objectContaining({ name: 'gather', cat: 'kernel' }));

  await finding.getByRole('button', { name: 'Show me' }).click();
  await expect(app.tab('Memory')).toHaveAttribute('aria-selected', 'true');
  await expect(page.locator('[data-narration]')).toContainText('32 sectors');

  await app.tab('Profile').click();
  await app.button('Pin this run').click();
  await app.button('Sweep').click();
  await page.getByLabel('Values').fill('1, 2, 64');
  await app.button('Run each').click();
  await expect(page.getByText('STRIDE = 64')).toBeVisible();
  await page.getByLabel('Figure').selectOption('Load sectors');
  await expect(page.locator('.p-chart [data-value="2"]')).toContainText('1,024');
  await page.locator('.p-chart [data-value="1"]').click();
  await expect(app.editor).toContainText('#define STRIDE 1');

  await app.button('Compare').click();
  await expect(page.locator('.p-compared [data-metric="globalLoadSectors"] td')).toHaveText([
    '4,096',
    '512',
    '',
    '8.0× fewer',
  ]);
  await expect(page.locator('.p-compared [data-metric="kernelNs"]')).toContainText('faster');
  const kernelWidth = async (run: string) =>
    (await page.getByRole('region', { name: run }).locator('[data-bar="kernel"] rect').first().boundingBox())
      ?.width ?? NaN;
  expect(await kernelWidth('Run B')).toBeLessThan(await kernelWidth('Run A'));
});
