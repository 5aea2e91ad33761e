// Regenerates the README's picture: `npm run screenshot`.
import { expect, test } from './app';

test.use({ deviceScaleFactor: 1.5 });

test('docs/screenshot.png', async ({ app, page }) => {
  await app.open();
  await app.button('No tour, thanks').click();
  // The console is empty, and the line that the host waits on needs the room.
  await page.getByRole('separator', { name: 'Height of the console' }).press('ArrowDown');
  await app.choose('Examples', 'Strided load');
  await app.settled();
  const loading = page.locator('[data-flag=device][data-state=stepped][data-line="9"]');
  for (let loads = 0; loads < 4; loads += await loading.count()) await app.press('Step forward');
  await expect(page.locator('.badge', { hasText: '8 sectors' })).toBeVisible();
  const lanes = page.getByRole('slider', { name: /^Lane/ });
  for (let lane = 0; lane < 5; lane++) await lanes.press('ArrowRight');
  await expect(lanes).toHaveAttribute('aria-valuenow', '5');
  await app.settled();
  await page.getByRole('heading', { level: 1 }).click();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/screenshot.png' });
});
