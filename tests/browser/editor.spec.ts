import { expect, test } from './app';

const SOURCE = `#include <cstdio>
__device__ int triple(int n) { return 3 * n; }
__global__ void show() {
  printf("got %d\\n", triple(threadIdx.x + 4));
}
int main() {
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
}
`;

test('the editor', async ({ app, page }) => {
  await app.open();

  await test.step('an error shows as it is typed, dims the views, and has a one-click fix that Undo takes back', async () => {
    await app.paste(SOURCE);
    await app.settled();
    await app.paste(SOURCE.replace('threadIdx', 'threadIDx'));
    await expect(page.locator('.squiggly-error')).toBeVisible();
    await expect(page.getByText(/Out of date\. Line 4/)).toBeVisible();

    await app.tab('Problems').click();
    await app.problems.locator('.button').click();
    await expect(app.editor).toContainText('threadIdx.x + 4');
    await app.showAllOutput();
    await expect(app.console).toContainText('got 12');
    await expect(page.getByText('Out of date')).toBeHidden();

    await app.editor.getByText('threadIdx').click();
    await page.keyboard.press('ControlOrMeta+Z');
    await expect(page.locator('.squiggly-error')).toBeVisible();
    await app.editor.getByText('threadIDx').click();
    await page.keyboard.press('ControlOrMeta+.');
    await expect(page.locator('.action-widget').first()).toContainText('threadIdx');
    await page.keyboard.press('Enter');
    await expect(app.editor).toContainText('threadIdx.x + 4');
  });

  await test.step('hover, go to definition, completion and signature help', async () => {
    await app.settled();
    await app.editor.getByText('threadIdx').hover();
    await expect(page.locator('.monaco-hover').filter({ hasText: 'uint3' })).toBeVisible();

    await app.editor.getByText('triple').last().click();
    await page.keyboard.press('F12');
    await expect(page.locator('.line-numbers.active-line-number')).toHaveText('2');

    await app.editor.getByText('cudaDeviceSynchronize').click();
    await page.keyboard.press('End');
    await page.keyboard.type('\ncudaMallocMan');
    await expect(page.locator('.suggest-widget .focused')).toContainText('cudaMallocManaged');
    await page.keyboard.press('Tab');
    await page.keyboard.type('(');
    await expect(page.locator('.parameter-hints-widget')).toContainText('size_t');
  });
});
