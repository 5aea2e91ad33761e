import { readFileSync } from 'node:fs';
import { App, expect, program, test } from './app';

const OLD_LINK = readFileSync('tests/share/fixtures/link-v1.txt', 'utf8').trim();

async function write(app: App, mark: string) {
  await app.paste(program(`puts("${mark}");`));
  await expect(app.page.getByText('Saved', { exact: true })).toBeVisible();
}

test('work survives a reload, an example, and an edited link', async ({ app, page }) => {
  await app.open();
  await page.getByLabel('Name of the program').fill('Homework');
  await write(app, 'mine');
  await page.reload();
  await expect(app.editor).toContainText('mine');

  await app.choose('Examples', 'Divergence');
  await expect(app.editor).toContainText('collatz');
  await app.open(`./${OLD_LINK}`);
  await expect(app.editor).toContainText('return SIZE;');
  await write(app, 'theirs');
  expect(page.url()).not.toContain('#');

  await app.choose('Open', 'Homework');
  await expect(app.editor).toContainText('mine');
  await app.choose('Open', 'Größe × 2');
  await expect(app.editor).toContainText('theirs');
});

test('two tabs that edit one program both keep their work', async ({ app, page, context }) => {
  await app.open();
  await write(app, 'common');
  const other = new App(await context.newPage());
  await other.open();
  await expect(other.editor).toContainText('common');
  await write(other, 'second tab');
  await page.bringToFront();
  await write(app, 'first tab');
  await expect(page.getByText('saved as a copy')).toBeVisible();

  await page.reload();
  await expect(app.editor).toContainText('first tab');
  await other.page.reload();
  await expect(other.editor).toContainText('second tab');
});

test('a damaged link and blocked storage are said plainly, and programs still run', async ({ app, page }) => {
  await page.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    }
  });
  await app.open(`./${OLD_LINK.slice(0, -9)}`);
  await expect(page.getByText('damaged or was cut short')).toBeVisible();
  await app.settled();
  await app.paste(program('printf("%d\\n", 6 * 7);'));
  await expect(page.getByText('Your work is not being saved')).toBeVisible();
  await app.showAllOutput();
  await expect(app.console).toContainText('42');
});
