import { expect, program, test } from './app';

const SOURCE = `#include <cstdio>
#include <vector>
__device__ int square(int x) {
  int product = x * x;
  return product;
}
__global__ void flip(int *a) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = a[t];
  __syncthreads();
  int v = 1 + square(s[63 - t]);
  a[t] = v;
  if (t % 40 == 0) printf("thread %d made %d\\n", t, v);
}
int main() {
  std::vector<int> h(64);
  for (int i = 0; i < 64; i++) h[i] = i;
  int *d;
  cudaMalloc(&d, 256);
  cudaMemcpy(d, h.data(), 256, cudaMemcpyHostToDevice);
  flip<<<1, 64>>>(d);
  cudaMemcpy(h.data(), d, 256, cudaMemcpyDeviceToHost);
  for (int i = 32; i < 64; i++) printf("%d ", h[i]);
  cudaFree(d);
}
`;

test('every way of stepping, both ways, with the values that the program itself prints', async ({
  app,
  page,
}) => {
  const section = (name: string) => page.getByRole('region', { name, exact: true });
  const variable = (name: string) => section('Variables').locator(`[data-name="${name}"] .variable-value`);
  const flag = page.locator('.editor-overlay [data-state=stepped]');
  const gutter = (line: number) => page.locator('.line-numbers', { hasText: new RegExp(`^${line}$`) });
  async function press(key: string, line: number, who?: string) {
    const before = await app.step();
    await page.keyboard.press(key);
    await expect.poll(() => app.step(), { intervals: [20] }).not.toBe(before);
    await app.settled();
    await expect(flag).toHaveAttribute('data-line', `${line}`);
    if (who) await expect(flag).toHaveText(who);
  }
  async function command(words: string) {
    await page.keyboard.press('Control+k');
    await page.keyboard.type(words);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
  }

  await page.setViewportSize({ width: 1440, height: 1000 });
  await app.open();
  await app.paste(SOURCE);
  await app.showAllOutput();
  await expect(app.console).toContainText(/thread 40 made.*Exited/s);
  const printed = (await app.console.getByRole('link').allInnerTexts()).slice(2).map((text) => text.trim());
  await app.shortcut('Home');

  await test.step('sizes of step', async () => {
    await app.choose(/^Step: /, 'line');
    await app.shortcut('Home');
    await press('ArrowRight', 17);
    await press('ArrowRight', 18);
    await press('ArrowRight', 20);
    await press('ArrowLeft', 18);
    await command('by API call');
    await press('ArrowRight', 20);
    await press('ArrowRight', 21);
    await press('ArrowLeft', 20);
    await command('by launch');
    await press('ArrowRight', 22);
    const launched = await app.step();
    await command('by barrier');
    await press('ArrowRight', 11, 'w0');
    await command('by launch');
    await page.keyboard.press('ArrowLeft');
    await expect(page.locator('[data-narration]')).toContainText('The GPU starts flip');
    await press('ArrowLeft', 22);
    expect(await app.step()).toBe(launched);
    await command('by barrier');
    await press('ArrowRight', 11, 'w0');
    await press('ArrowRight', 11, 'w1');
    await press('ArrowLeft', 11, 'w0');
    await command('by memory access');
    await page.keyboard.press('w');
    await press('ArrowLeft', 10, 'w0');
    await press('ArrowRight', 12, 'w0');
    await page.keyboard.press('w');
  });

  await test.step('into, over and out', async () => {
    await page.keyboard.press('d');
    await press('i', 4, 'w0');
    await expect(variable('product')).toHaveText(`${63 * 63}`);
    await expect(section('Call stack').locator('code')).toHaveText(['square', 'flip', 'main']);
    await press('o', 12, 'w0');
    await press('I', 5, 'w0');
    await press('O', 12, 'w0');
    await press('N', 11, 'w0');
    await press('n', 12, 'w0');
    await press('n', 13, 'w0');
  });

  await test.step('a conditional breakpoint, a watch and run to cursor', async () => {
    await gutter(13).click();
    await page.getByLabel('Condition for line 13').fill('threadIdx.x == 37');
    await page.getByLabel('Add a watch expression').fill('a[t]');
    await page.keyboard.press('Enter');
    await app.shortcut('End');
    await press('C', 13, 'w1');
    await expect(variable('t')).toHaveText('37');
    await expect(variable('v')).toHaveText(printed[5]);
    await expect(section('Watch').locator('[data-lane]')).toHaveText(printed);
    await expect(page.locator('.inline-value[data-variable="d[37]"]')).toHaveText(`d[37] = ${printed[5]}`);
    await app.shortcut('Home');
    await press('c', 13, 'w1');
    const stopped = await app.step();
    await command('by statement');
    await app.choose(/^Speed/, '64×');
    for (let back = 0; back < 5; back++) await app.shortcut('ArrowLeft');
    await app.button('Play').click();
    await expect(page.locator('.caption-remark')).toHaveText('Breakpoint');
    await expect(app.button('Play')).toBeVisible();
    expect(await app.step()).toBe(stopped);
    await app.editor.getByText('cudaMalloc').click();
    await press('Control+F9', 20);
    await app.editor.getByText('product;').click();
    await press('Control+F10', 5);
    await app.button('Remove the breakpoint on line 13').click();
  });

  await test.step('one selection links cells, threads and output', async () => {
    await app.cell('d', 37).click();
    const rows = section('Selected cell').getByRole('listitem');
    await expect(rows).toContainText([
      'written by copy',
      'read by block 0, thread 37',
      printed[5],
      'read by copy',
    ]);
    await app.button('Watchpoint').click();
    await press('c', 13, 'w1');
    await app.shortcut('End');
    await press('C', 13, 'w1');
    await rows.nth(1).getByRole('button').click();
    await expect(flag).toHaveAttribute('data-line', '10');
    await page.locator('.view-page [data-lane="5"]').first().click();
    await expect(section('Selected thread').getByRole('listitem')).toContainText([
      'read d[37]',
      'wrote s[37]',
      'read s[26]',
      'wrote d[37]',
    ]);
    await app.console.getByRole('link', { name: 'thread 40 made' }).click();
    await expect(variable('t')).toHaveText('40');
    await expect(flag).toHaveAttribute('data-line', '14');
    await expect(variable('v')).toHaveText(printed[8]);

    await section('Variables').getByRole('button', { name: 'a', exact: true }).click();
    await expect(variable('[0]')).toHaveText(`${1 + 63 * 63}`);

    await section('Call stack').getByRole('button', { name: /^main/ }).click();
    await section('Variables').getByRole('button', { name: 'h', exact: true }).click();
    await expect(variable('[7]')).toHaveText('7');
  });

  await test.step('axe finds nothing in either theme', async () => {
    await app.expectAccessibleInBothThemes('.inspector, .dock, .caption-row');
  });

  await test.step('an edit keeps the place', async () => {
    const step = await app.step();
    await app.editor.getByText('cudaMalloc').click();
    await page.keyboard.press('ControlOrMeta+Home');
    await page.keyboard.press('Enter');
    await expect(flag).toHaveAttribute('data-line', '15');
    expect(await app.step()).toBe(step);
  });
});

test('a warp chosen by hand changes the answer and travels in a link; help and the offer to shrink work', async ({
  app,
  page,
}) => {
  await app.open();
  await app.button('New here? Take the tour').click();
  const tour = page.getByRole('dialog', { name: 'Tour' });
  for (let stop = 1; stop < 5; stop++) await tour.getByRole('button', { name: 'Next' }).click();
  await tour.getByRole('button', { name: 'Done' }).click();
  await expect(app.button('New here? Take the tour')).toBeHidden();

  await app.paste(`#include <cstdio>
__managed__ int count;
__global__ void add() { count = count + 1; }
int main() {
  add<<<2, 1>>>();
  cudaDeviceSynchronize();
  printf("count is %d\\n", count);
}
`);
  await app.showAllOutput();
  await expect(app.console).toContainText('count is 2');
  await app.choose(/^Step: /, 'memory access');
  await app.shortcut('Home');
  await app.button('Step forward').click();
  await expect(page.locator('[data-state=stepped]')).toHaveText('b0 w0');

  await page
    .locator('[data-narration]')
    .getByText(/warp/i)
    .first()
    .hover({ position: { x: 8, y: 8 } });
  await expect(page.getByRole('tooltip')).toContainText('32');

  await app.button('Inspect').click();
  await app.button('Run block 1, warp 0 next').click();
  await expect(app.console).toContainText('count is 1');
  await expect(page.locator('[data-state=stepped]')).toHaveText('b1 w0');
  const link = await app.link();
  await page.goto('about:blank');
  await app.open(link);
  await app.showAllOutput();
  await expect(app.console).toContainText('count is 1');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('con');
  await expect(page.getByRole('option', { name: /^bank conflict/ })).toBeVisible();
  await app.expectAccessibleInBothThemes('.palette');
  await page.getByRole('option', { name: 'Switch high contrast' }).click();
  await expect(page.locator('html')).toHaveAttribute('data-contrast', 'more');
  await app.button('Switch theme').click();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await app.paste(
    program(
      'const size_t n = 1UL << 30;\nfloat *a = new float[n];\nprintf("%zu floats\\n", n);\ndelete[] a;',
    ),
  );
  await app.button(/^Change n from/).click();
  await expect(app.editor).toContainText('n = 1UL << 20;');
  await expect(app.console).toContainText('1048576 floats');
});
