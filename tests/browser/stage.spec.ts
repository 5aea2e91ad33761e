import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { createProject, encodeRoute } from '../../src/share';
import { expect, test } from './app';

const SOURCE = `#include <cstdio>
__host__ __device__ int twice(int x) { return 2 * x; }
__global__ void fill(int *out, int base) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = twice(i) + base;
}
int main() {
  int *d, last;
  cudaMalloc(&d, 768 * sizeof(int));
  fill<<<12, 64>>>(d, 7);
  cudaMemcpy(&last, d + 767, 4, cudaMemcpyDeviceToHost);
  printf("last %d, %d\\n", last, twice(2));
  cudaFree(d);
}
`;
const STORE = { kind: 'device', block: 9, warp: 1, line: 5 } as const;

function linkTo(at, settings = {}, text = SOURCE) {
  const project = { ...createProject('Fill', [{ name: 'fill.cu', text }], 'toy'), ...settings };
  return encodeRoute({ kind: 'program', project, at });
}

async function downloadOf(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return readFileSync(await download.path());
}

let violations: string[];
test.beforeEach(async ({ page }) => {
  violations = [];
  await page.exposeFunction('noteViolation', (text) => violations.push(text));
  await page.addInitScript(
    `addEventListener('securitypolicyviolation', (event) => noteViolation(event.violatedDirective))`,
  );
});
test.afterEach(() => expect(violations).toEqual([]));

test('a link opens the Machine and Code views at its moment, and they export', async ({ app, page }) => {
  await app.open(await linkTo({ view: 'machine', moment: STORE }));
  const stage = page.locator('.view-page');
  await expect(stage.locator('[data-block="9"][data-focused=true]')).toBeVisible();
  await expect(stage.locator('[data-field=arguments]')).toHaveText('d, 7');
  await expect(stage.locator('[data-wave]')).toHaveText('wave 2 of 2');
  await expect(stage.locator('[data-blocks=resident]')).toHaveAttribute(
    'data-count',
    `${await stage.locator('.m-place').count()}`,
  );
  await page.getByRole('slider', { name: 'SM in the close-up' }).press('ArrowUp');
  await expect(stage.getByRole('group', { name: 'Inside SM 0' })).toBeVisible();
  await app.expectAccessibleInBothThemes('.view-page');

  await app.button('Share').click();
  const svg = (await downloadOf(page, 'Export this view as SVG')).toString();
  expect(svg).toMatch(/@font-face.*base64.*wave 2 of 2/s);
  expect(svg).not.toMatch(/var\(--|class=|foreignObject/);
  expect((await downloadOf(page, 'Export this view as PNG')).readUInt32BE(16)).toBe(
    2 * Number(/width="(\d+)"/.exec(svg)?.[1]),
  );
  expect(strFromU8(unzipSync(await downloadOf(page, 'Export the program for nvcc'))['fill/fill.cu'])).toBe(
    SOURCE,
  );
  await app.button('Copy embed code').click();
  await expect(app.button('Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^<iframe src="http.*\?embed#p2\./,
  );
  await page.keyboard.press('Escape');

  await app.tab('Code').click();
  await expect(stage.locator('[data-function=twice]')).toHaveCount(2);
  await expect(stage.locator('[data-running=true]')).toHaveAttribute('data-function', 'fill');
  await app.button('Instructions').click();
  await expect(stage.locator('[data-mark=access]')).toContainText('store.i32');
  await app.button('Inside a launch').click();
  await expect(stage).toContainText('__cudaPushCallConfiguration(12, 64, 0, 0)');
  await app.button('Targets').click();
  await stage.getByLabel('sm_75').check();
  await expect(stage.locator('.c-build td').first()).toContainText('loads');
  await app.expectAccessibleInBothThemes('.view-page');

  await page.goto(await linkTo({ view: 'code' }, {}, SOURCE.replace('__host__ __device__ ', '')));
  await expect(stage.getByRole('list', { name: 'Not allowed' })).toContainText(
    'cannot call the host function twice',
  );
  await app.expectAccessibleInBothThemes('.view-page');
  await stage.getByRole('button', { name: /^Add __host__ __device__/ }).click();
  await expect(stage.locator('[data-function=twice]')).toHaveCount(2);

  // The policy is in force.
  await page.evaluate(() =>
    document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' })),
  );
  await expect.poll(() => violations.splice(0)).toEqual(['script-src-elem']);
});

test('a lecture walks bookmarks and a lesson by clicker', async ({ app, page }) => {
  const bookmarks = [
    { title: 'The packet', view: 'machine', moment: { kind: 'launch' } },
    { title: 'Which SM?', view: 'machine', moment: STORE, predict: true },
  ];
  await page.goto(`./?present${await linkTo(undefined, { bookmarks })}`);
  await expect(page.locator('[data-part=packet]')).toHaveAttribute('data-lit', 'true');
  await page.keyboard.press('PageDown');
  await expect(page.getByLabel('Title')).toHaveValue('Which SM?');
  await expect(page.locator('[data-view]')).toHaveCount(0);
  await page.keyboard.press('PageDown');
  await expect(page.locator('[data-block="9"][data-focused=true]')).toBeVisible();
  await app.expectAccessibleInBothThemes('main');

  await page.keyboard.press('e');
  await app.paste(SOURCE.replace('(d, 7)', '(d, 8)'));
  await expect(page.locator('[data-field=arguments]')).toHaveText('d, 8');
  await page.keyboard.press('Escape');
  await expect(page.locator('body')).toBeFocused();
  await page.keyboard.press('m');
  await expect(page.getByRole('navigation', { name: 'Slides' }).getByRole('button')).toHaveCount(3);
  await page.keyboard.press('q');
  await expect(page.getByRole('img', { name: 'QR code' })).toHaveAttribute('data-link', /\/#p2\./);
  await page.keyboard.press('q');

  await page.goto('./?present#lesson/one-launch');
  await expect(page.getByRole('img', { name: 'QR code' })).toHaveAttribute(
    'data-link',
    /\/#lesson\/one-launch/,
  );
  await expect(async () => {
    await page.keyboard.press('PageDown');
    await expect(page.getByLabel('The answer')).toBeVisible({ timeout: 300 });
  }).toPass({ intervals: [0] });
  await page.keyboard.press('PageDown');
  await expect(page.locator('[data-view]')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(app.button('Share')).toBeVisible();
});

test('an embed steps with storage blocked', async ({ app, page, baseURL }) => {
  await page.addInitScript(`for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
    Object.defineProperty(window, name, { get() { throw new DOMException('Blocked', 'SecurityError'); } })`);
  const link = await linkTo({ view: 'memory', moment: { kind: 'end' } });
  await page.setContent(`<iframe width="1100" height="700" sandbox="allow-scripts allow-same-origin"
    src="${baseURL}?embed&view=machine&theme=dark&console=1&tabs=0${link}"></iframe>`);
  const frame = app.page.frameLocator('iframe');
  await expect(frame.getByRole('tabpanel', { name: 'Console' })).toContainText('last 1541, 4');
  await expect(frame.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(frame.getByRole('tab', { name: 'Warps' })).toHaveCount(0);
  const view = frame.locator('[data-view=machine]');
  const last = Number(await view.getAttribute('data-step'));
  await frame.getByRole('button', { name: 'Step back', exact: true }).click();
  await expect(view).toHaveAttribute('data-step', `${last - 1}`);
  await expect(frame.getByRole('link', { name: 'Open in Warpwalk' })).toHaveAttribute('href', /\/#p2\./);
  await expect(frame.getByRole('alert')).toHaveCount(0);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('after one visit, parts that were never opened work offline', async ({ app, page, context }) => {
    await page.goto('./');
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    // Its header and the code generators each come in a file of their own.
    const large = `#include <vector>\n${SOURCE.replace('<<<12,', '<<<600,').replace('768', '38400')}`;
    const generators = page.waitForResponse(/generators/);
    await app.open(`./?offline${await linkTo({ view: 'code' }, {}, large)}`);
    await expect(page.locator('[data-function=twice]')).toHaveCount(2);
    expect((await generators).ok()).toBe(true);
    await page.goto('./?present#lesson/warps');
    await expect(page.getByRole('navigation', { name: 'Slides' })).toBeVisible();
  });
});
