import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { App, expect, test } from './app';

const SAMPLE = readFileSync('tests/lessons/fixtures/format-1.md', 'utf8');
const COURSE = 'format: 1\ntitle: Elsewhere\nlessons: [scaling.md]\n';

const lessonOf = (page: Page) => page.getByRole('article', { name: 'Lesson' });

/** Replaces the editor's line that holds `old`. */
async function retype(app: App, old: string, text: string) {
  await app.page.evaluate((line) => navigator.clipboard.writeText(line), text);
  await app.editor.getByText(old).first().click();
  for (const key of ['End', 'Shift+Home', 'ControlOrMeta+V']) await app.page.keyboard.press(key);
}

test("a student takes a lesson of another site's course to its end", async ({ app, page }) => {
  const fetched: string[] = [];
  await page.route('https://example.edu/**', (route) => {
    fetched.push(route.request().url());
    const body = route.request().url().endsWith('.yaml') ? COURSE : SAMPLE;
    return route.fulfill({ body, headers: { 'access-control-allow-origin': '*' } });
  });
  const lesson = lessonOf(page);
  await page.goto('./#course?from=https://example.edu/cuda/course.yaml');
  await expect(page.getByText('Load a course from example.edu?')).toBeVisible();
  expect(fetched).toEqual([]);
  await app.button('Load the course').click();
  await page.getByRole('link', { name: 'Start: Scaling' }).click();

  await expect(lesson).toContainText('How many sectors do 40 neighbours need?');
  await expect(lesson.getByRole('slider')).toBeHidden();
  await lesson.getByRole('button', { name: '40' }).click();
  await expect(lesson).toContainText('That would be one each.It loads 5.');
  await expect(page.getByText(/block 1 reads 8/)).toBeVisible();
  await lesson.getByRole('slider').press('End');
  await expect(lesson).toContainText('It loads 40.');
  await expect(lesson.locator('.katex')).toBeVisible();
  await app.expectAccessible();

  await app.button('Next: Side by side').click();
  await expect(page.getByRole('tabpanel', { name: 'Profile' })).toContainText(/Neighbours.*Far apart/);
  await app.button('Next: Your turn').click();
  await retype(app, 'atoi', 'int tampered;');
  await expect(app.editor).not.toContainText('tampered');
  await retype(app, 'Your kernel', 'if (i < n) out[i] = in[i % 40] * 0.1f;');
  await app.button('Check my answer').click();
  await expect(lesson).toContainText('out[40] is 0.3, and should be 28.3');
  await app.button('Show the step that wrote it').click();
  await expect(page.getByText(/block 1 writes 32/)).toBeVisible();

  await page.reload();
  await app.button('Load the course').click();
  await retype(app, '40', 'if (i < n) out[i] = in[i] * 0.1f;');
  await app.button('Check my answer').click();
  await expect(lesson).toContainText('All checks pass');
  await expect(lesson).toContainText('You have finished “Scaling”.');
  await page.getByRole('link', { name: 'Back to the course', exact: true }).click();
  await expect(page.getByText('1 of 1 finished')).toBeVisible();

  await page.getByRole('link', { name: 'Lessons' }).first().click();
  await expect(page.getByText('0 of 40 finished')).toBeVisible();
  await page.getByRole('link', { name: 'Questions' }).click();
  await page.getByRole('searchbox').fill('E14');
  await expect(page.getByRole('link', { name: /^See it in/ }).first()).toBeVisible();
  await app.expectAccessible();
  await page
    .getByRole('link', { name: /^See it in/ })
    .first()
    .click();
  await expect(lesson).toContainText('of 40');
  await expect(app.button('Just show me')).toBeHidden();

  // While the next lesson is on its way, the last one takes no clicks.
  const admit = await app.hold(/textures\.md/);
  await page.evaluate(() => (location.hash = '#lesson/textures'));
  await expect(page.locator('[inert] .lesson-pane')).toHaveCount(1);
  admit();
  await expect(page).toHaveTitle(/texture/i);
  await expect(page.locator('[inert] .lesson-pane')).toHaveCount(0);
});

test('an author writes a lesson, and its link opens on a phone that blocks storage', async ({
  app,
  page,
  browser,
}) => {
  await page.goto('./#course/author');
  const source = page.getByLabel('The lesson, in Markdown');
  const text = (await source.inputValue()).replace('My first lesson', 'Squares').replace(/::knob.*/, '');
  await source.fill(text.replace('view=memory', 'view=memmory'));
  const line = text.slice(0, text.indexOf('view=memory')).split('\n').length;
  await expect(page.getByRole('list', { name: 'Mistakes' })).toContainText(
    `Line ${line}view cannot be memmory`,
  );
  await source.fill(text);
  await source.evaluate(
    (field: HTMLTextAreaElement, at) => field.setSelectionRange(at, at),
    text.indexOf('::show'),
  );
  await source.press('End');
  await app.button('Just show me').click();
  await expect(page.getByText(/square finishes/)).toBeVisible();
  for (let step = 0; step < 4; step++) await app.shortcut('ArrowLeft');
  await app.tab('Warps').click();
  const step = await app.step();
  await app.button('Capture this moment').click();
  await expect(source).toHaveValue(/:::\n\n::show\{program=squares at=store .*view=warps\}\n/);
  await expect(page.getByText('No mistakes.')).toBeVisible();
  const link = await app.link();

  const context = await browser.newContext({ viewport: { width: 390, height: 800 }, colorScheme: 'dark' });
  await context.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    }),
  );
  const reader = new App(await context.newPage());
  await reader.page.goto(link);
  const lesson = lessonOf(reader.page);
  await reader.button('Yes').click();
  await expect(lesson).toContainText('The launch has 48 threads');
  await expect.poll(() => reader.step()).toBe(step);
  await expect(reader.tab('Warps')).toHaveAttribute('aria-selected', 'true');
  await expect(lesson).toContainText('will be lost when this tab closes, because the browser blocks storage');
  await reader.button('Next: Your turn').click();
  await lesson.getByLabel('Your code').fill('if (i < n) out[i] = i * i * i;');
  await reader.button('Check my answer').click();
  await expect(lesson).toContainText('All checks pass');
  await reader.expectAccessible();
  await context.close();
});
