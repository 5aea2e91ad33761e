import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { expect, program, test } from './app';

test('the site works under a sub-path of a plain file server', async ({ app }) => {
  const prefix = '/courses/gpu';
  const files = sirv('dist/site');
  const strays: string[] = [];
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${prefix}/`)) strays.push(request.url);
    request.url = request.url.slice(prefix.length);
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}/`;
    await app.open(base);
    await app.showAllOutput();
    await expect(app.console).toContainText('42 + 4200 = 4242');
    expect(await app.link()).toContain(`${base}#p2.`);
    expect(strays).toEqual([]);
  } finally {
    server.close().closeAllConnections();
  }
});

test('axe finds nothing in either theme, and the keyboard resizes the panels', async ({ app, page }) => {
  await app.open();
  await app.settled();
  await expect(app.button('Play')).toBeVisible();
  for (let step = 0; step < 9; step++) await page.keyboard.press('ArrowRight');
  await app.settled();
  for (const [view, dock] of [
    ['Memory', 'Console'],
    ['Warps', 'Problems'],
    ['Timeline', 'Input'],
  ]) {
    await app.tab(view).click();
    await app.tab(dock).click();
    await expect(page.locator(`[data-view=${view.toLowerCase()}]`)).toBeVisible();
    await app.expectAccessibleInBothThemes();
  }

  const width = async () => (await page.getByRole('region', { name: 'Program' }).boundingBox()).width;
  const [before, step] = [await width(), await app.step()];
  await page.getByRole('separator', { name: 'Width of the editor' }).press('ArrowRight');
  await expect.poll(width).toBeGreaterThan(before);
  expect(await app.step()).toBe(step);
});

test('on a phone the program steps and is edited in a plain field', async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('./');
  await app.settled();
  await app.press('Step forward');
  await expect(app.button('Step forward')).toBeInViewport();
  await expect(page.locator('.listing [data-flag=device]').first()).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await app.button('Edit').click();
  await page.getByLabel('Source of vector_add.cu').fill(program('printf("%d\\n", 5 * 111);'));
  await app.showAllOutput();
  await expect(app.console).toContainText('555');
});
