// What the browser tests do to the page, in a student's terms.
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page, type Worker } from '@playwright/test';

export { expect };

export class App {
  constructor(readonly page: Page) {}

  get editor() {
    return this.page.locator('.monaco-host .view-lines');
  }

  get console() {
    return this.page.getByRole('tabpanel', { name: 'Console' });
  }

  get problems() {
    return this.page.getByRole('tabpanel', { name: 'Problems' });
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  tab(name: string) {
    return this.page.getByRole('tab', { name });
  }

  cell(buffer: string, index: number) {
    return this.page.locator(`[data-buffer="${buffer}"][data-index="${index}"]`).first();
  }

  async open(address = './') {
    await this.page.goto(address);
    await expect(this.editor).toBeVisible();
  }

  /** Keeps the matching requests waiting, until the function that it gives is called. */
  async hold(requests: RegExp): Promise<() => void> {
    let admit;
    const admitted = new Promise((resolve) => (admit = resolve));
    await this.page.route(requests, (route) => admitted.then(() => route.continue()));
    return admit;
  }

  async choose(menu: string | RegExp, item: string) {
    await this.button(menu).click();
    await this.page.getByRole('menu').getByText(item, { exact: true }).click();
  }

  async chooseFiles(open: () => Promise<void>, files: Record<string, string>) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), open()]);
    await chooser.setFiles(
      Object.entries(files).map(([name, text]) => ({
        name,
        mimeType: 'text/plain',
        buffer: Buffer.from(text),
      })),
    );
  }

  /** Replaces the open file. Typing it would add indents and braces. */
  async paste(source: string) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), source);
    await this.editor.click();
    await this.page.keyboard.press('ControlOrMeta+A');
    // The editor scrolls to the first kernel, so no line of the text is sure to show.
    const seen = await this.page.evaluateHandle(() => ({
      pasted: new Promise((resolve) => addEventListener('paste', () => setTimeout(resolve), true)),
    }));
    await this.page.keyboard.press('ControlOrMeta+V');
    await seen.evaluate(({ pasted }) => pasted);
  }

  async step(): Promise<number> {
    return Number(
      await this.page.getByRole('slider', { name: 'Step', exact: true }).getAttribute('aria-valuenow'),
    );
  }

  async lastStep(): Promise<number> {
    return Number(
      await this.page.getByRole('slider', { name: 'Step', exact: true }).getAttribute('aria-valuemax'),
    );
  }

  /** Waits until the views are up to date and show the chosen step. */
  async settled() {
    const stage = this.page.locator('.view-page > :not([inert]) [data-step]');
    await expect(async () =>
      expect(await stage.getAttribute('data-step')).toBe(String(await this.step())),
    ).toPass({
      intervals: [30],
      timeout: 60_000,
    });
  }

  async press(name: string) {
    await this.button(name).click();
    await this.settled();
  }

  async shortcut(key: string) {
    await this.page.getByRole('heading', { level: 1 }).click();
    await this.page.keyboard.press(key);
    await this.settled();
  }

  async showAllOutput() {
    await this.tab('Console').click();
    await this.page.getByLabel('All output').check();
  }

  /** In the given part of the page, or else in all of it. */
  async expectAccessible(within?: string) {
    // Both settings only save time: no second page is opened, and what passes is not described.
    const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await (within ? axe.include(within) : axe).analyze();
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`)),
    ).toEqual([]);
  }

  /** Ends in the light theme. */
  async expectAccessibleInBothThemes(within?: string) {
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme });
      await expect(this.page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      await this.expectAccessible(within);
    }
  }

  async link(): Promise<string> {
    await this.button('Share').click();
    await this.button('Copy link').click();
    await expect(this.button('Copied')).toBeVisible();
    await this.page.keyboard.press('Escape');
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** Every test also fails if the page throws. */
export const test = base.extend<{ app: App }>({
  app: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(new App(page));
    expect(errors).toEqual([]);
  },
});

/** A program with this body for `main`. */
export function program(body: string): string {
  return `#include <cstdio>\nint main(int argc, char **argv) {\n${body}\n}\n`;
}

/** The page ends a worker that throws, which may be before the worker has answered. */
export async function crash(worker: Worker): Promise<void> {
  const closed = new Promise((resolve) => worker.once('close', resolve));
  const thrown = worker.evaluate(() => {
    setTimeout(() => {
      throw new Error('made to fail');
    });
  });
  await Promise.race([closed, thrown.catch(() => closed)]);
}
