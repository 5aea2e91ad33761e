import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { BARE_KERNEL, FOLDER, OUTPUT, SLIDE } from '../files/forms';
import { TOO_MUCH } from '../files/too-much';
import { type App, crash, expect, program, test } from './app';

/** As the system does it, so that a folder comes with its contents. */
async function drop({ page }: App, files: string[]) {
  const session = await page.context().newCDPSession(page);
  const drag = { x: 250, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, ...drag });
}

function onDisk(files: Record<string, string | Uint8Array>): string[] {
  return Object.entries(files).map(([name, content]) => {
    const file = test.info().outputPath(name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  });
}

async function expectOutput(app: App, text: string) {
  await app.settled();
  await app.showAllOutput();
  await expect(app.console).toContainText(text);
}

test('files of every form open, by dropping or choosing, and past a limit the page says so', async ({
  app,
  page,
}) => {
  await app.open();
  onDisk(FOLDER);
  await drop(app, [test.info().outputPath('lab 1')]);
  const picker = page.getByRole('dialog', { name: 'Which program?' });
  await expect(picker.getByRole('listitem')).toHaveCount(2);
  await picker.getByText('main.cu').click();
  await expect(page.getByLabel('Name of the program')).toHaveValue('lab 1');
  await expectOutput(app, OUTPUT);

  const choosing = page.waitForEvent('filechooser');
  await app.choose('Open', 'Files from disk…');
  await (await choosing).setFiles(onDisk({ 'lab.zip': zipSync(FOLDER) }));
  await picker.getByText('warm-up.cu').click();
  await expect(app.editor).toContainText('warm');
  await app.choose('Open', 'Another program from those files…');
  await picker.getByText('main.cu').click();
  await expectOutput(app, OUTPUT);

  const stage = page.locator('.blank-stage');
  await drop(app, onDisk({ 'slide.cu': SLIDE }));
  await stage.getByRole('button', { name: 'Remove the line numbers' }).click();
  await expectOutput(app, '2');
  await drop(app, onDisk({ 'add.cu': BARE_KERNEL }));
  await stage.getByRole('button', { name: 'Write a main that launches add' }).click();
  await expectOutput(app, 'c[7] = 14');

  await drop(app, onDisk({ 'cut.zip': zipSync(FOLDER).subarray(0, 900) }));
  await expect(page.getByText('cut.zip cannot be unpacked')).toBeVisible();
  await drop(app, onDisk({ 'wide.cu': Buffer.from(`\ufeff${program('')}`, 'utf16le') }));
  await expect(stage).toContainText('saved as UTF-16');

  for (const limit of ['source', 'nesting', 'includes', 'templates', 'calls', 'output', 'memory']) {
    const [source, , words] = TOO_MUCH[limit];
    await drop(app, onDisk({ [`${limit}.cu`]: source }));
    await expect(page).toHaveTitle(`${limit} · Warpwalk`);
    await app.showAllOutput();
    await expect(page.getByText(words).first()).toBeVisible();
  }
});

test('My programs renames, duplicates, exports and deletes with undo, and outlasts a crash and a full disk', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (sessionStorage.full) throw new DOMException('', 'QuotaExceededError');
      return put.apply(this, args);
    };
  });
  await app.open();
  await drop(app, onDisk({ 'sum.cu': program('puts("first");'), 'in.txt': '7' }));
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();

  const list = page.getByRole('dialog', { name: 'My programs' });
  await app.choose('Open', 'My programs…');
  await app.button('Rename sum').click();
  await page.keyboard.type('Lab 2\n');
  await app.button('Duplicate Lab 2').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    app.button('Export Lab 2 copy').click(),
  ]);
  expect(Object.keys(unzipSync(readFileSync(await download.path())))).toEqual([
    'README.txt',
    'in.txt',
    'sum.cu',
  ]);
  await app.button('Delete Lab 2').click();
  await expect(list.getByRole('listitem')).toHaveCount(1);
  await app.button('Undo').click();
  await expect(list.getByRole('listitem')).toHaveCount(2);
  await page.keyboard.press('Escape');

  for (const worker of page.workers().filter((each) => each.url().includes('engine'))) await crash(worker);
  await expect(page.getByText('Warpwalk could not go on')).toBeVisible();
  await page.evaluate(() => (sessionStorage.full = 'yes'));
  await app.paste(program('puts("second");'));
  await expect(page.getByRole('alert').getByText('storage is full')).toBeVisible();
  await expectOutput(app, 'second');

  await page.evaluate(() => sessionStorage.clear());
  await app.choose('Open', 'My programs…');
  await app.button('Delete Lab 2 copy').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await expect(app.editor).toContainText('second');
  await app.choose('Open', 'My programs…');
  await expect(list.getByRole('listitem')).toHaveText([/^Lab 2 Open/]);
});
