import { expect, test } from './app';

test('a first visit has its picture before the engine, and the live run takes over', async ({
  app,
  page,
}) => {
  const admit = await app.hold(/engine\.worker/);
  await page.goto('./');
  await expect(app.cell('d_b', 1)).toBeVisible();
  const stage = page.locator('.view-page [data-step]');
  const sentence = page.locator('[data-narration]');
  const shown = async () => [await stage.getAttribute('data-step'), await sentence.textContent()];
  const readyMade = await shown();
  await expect(app.button('Play')).toBeDisabled();

  admit();
  await app.settled();
  expect(await shown()).toEqual(readyMade);
  await expect(app.button('Play')).toBeEnabled();
});
