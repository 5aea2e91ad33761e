import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import AxeBuilder from '@axe-core/playwright';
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

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await app.open();
    await app.settled();
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expect(app.button('Play')).toBeVisible();
    for (let step = 0; step < 9; step++) await app.press('Step forward');
    for (const [view, dock] of [
      ['Memory', 'Console'],
      ['Warps', 'Problems'],
      ['Timeline', 'Input'],
    ]) {
      await app.tab(view).click();
      await app.tab(dock).click();
      await expect(page.locator(`[data-view=${view.toLowerCase()}]`)).toBeVisible();
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`)),
      ).toEqual([]);
    }
  });
}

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
