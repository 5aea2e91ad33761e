import { readFile } from 'node:fs/promises';
import { expect, program, test } from './app';

const ADDER = program(`int n, total = 0;
printf("Numbers? ");
while (scanf("%d", &n) == 1) total += n;
printf("total %d\\n", total);`);

test('what goes into a program, and what comes out', async ({ app, page }) => {
  await app.open();

  await test.step('a build for another GPU fails its launch, until PTX is added', async () => {
    await app.tab('Input').click();
    await app.choose(/^Build for/, 'sm_80');
    await expect(app.tab('Problems')).toHaveText(/\d/);
    await page.getByRole('menu').getByText('compute_80').click();
    await page.keyboard.press('Escape');
    await app.showAllOutput();
    await expect(app.console).toContainText('42 + 4200 = 4242');
    await expect(app.tab('Problems')).not.toHaveText(/\d/);
  });

  await test.step('a program asks for typed input, which survives an edit until the next Run again', async () => {
    await app.choose('Open', 'New program');
    await app.paste(ADDER);
    await expect(app.console).toContainText('Numbers?');
    const field = page.getByLabel('Input for the program');
    await expect(page.locator('[data-narration]')).toContainText('waits for input');
    await app.tab('Input').click();
    await app.button('Type the input').click();
    await expect(field).toBeFocused();
    for (const line of ['20 1', '21']) {
      await field.fill(line);
      await field.press('Enter');
      await expect(app.console.getByText(line)).toBeVisible();
    }
    await app.button('End input').click();
    await expect(app.console).toContainText('total 42');

    await app.paste(ADDER.replace('total = 0', 'total = 100'));
    await expect(app.console).toContainText('total 142');

    await app.button('Run again').click();
    await expect(field).toBeVisible();
    await expect(app.console).not.toContainText('total');
  });

  await test.step('an answer leads to the first kernel that it starts', async () => {
    const menu = program(
      'int n;\nwhile (scanf("%d", &n) == 1) { work<<<1, 32 * n>>>(); cudaDeviceSynchronize(); }',
    );
    await app.paste(`__global__ void work() {}\n${menu}`);
    await expect(page.locator('[data-narration]')).toContainText('waits for input');
    const field = page.getByLabel('Input for the program');
    for (const warps of [7, 9]) {
      await expect(app.button('End input')).toBeEnabled();
      await field.fill(`${warps}`);
      await field.press('Enter');
      await expect(page.locator('[data-narration]')).toContainText(
        `starts work: its one block of ${warps} warps`,
      );
    }
  });

  await test.step('arguments, prepared input and files go in, and a written file comes out', async () => {
    await app.paste(
      program(`int a = 0, b = 0;
FILE *in = argc == 3 ? fopen(argv[1], "r") : NULL;
if (!in) return 1;
scanf("%d", &a);
fscanf(in, "%d", &b);
fclose(in);
FILE *out = fopen("out.txt", "w");
fprintf(out, "%s: %d", argv[2], a * b);
fclose(out);
puts("<b>written</b>");`),
    );
    await app.tab('Input').click();
    await page.getByLabel('Arguments').fill('in.txt "the product"');
    await page.getByLabel('Standard input').fill('6');
    await app.chooseFiles(() => app.button('Add input files…').click(), { 'in.txt': '7\r\n' });
    await app.showAllOutput();
    await expect(app.console).toContainText('<b>written</b>');

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      app.button('Download out.txt').click(),
    ]);
    expect(await readFile(await download.path(), 'utf8')).toBe('the product: 42');
  });

  await test.step('several files open as tabs, and can be added, renamed and closed', async () => {
    await app.chooseFiles(() => app.choose('Open', 'Files from disk…'), {
      'twice.cpp': 'int twice(int n) { return 2 * n; }\r\n',
      'main.cu': `\uFEFF#include "size.h"\r\nint twice(int);\r\n${program('printf("got %d\\n", twice(SIZE));')}`,
    });
    await expect(page.getByText('This program does not compile yet')).toBeVisible();

    await app.choose('Add a file', 'New header');
    await app.paste('#define SIZE 21');
    await app.button('header.cuh').click();
    await page.getByLabel('File name').fill('size.h');
    await page.keyboard.press('Enter');
    await app.showAllOutput();
    await expect(app.console).toContainText('got 42');

    await app.button('twice.cpp').click();
    await expect(app.editor).toContainText('return 2 * n;');
    page.once('dialog', (dialog) => dialog.accept());
    await app.button('Close twice.cpp').click();
    await app.tab('Problems').click();
    await expect(app.problems).toContainText('twice');
  });
});
