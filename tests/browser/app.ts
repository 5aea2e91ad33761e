// What the browser tests do to the page, in a student's terms.
import { test as base, expect, type Page } from '@playwright/test';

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
    await this.page.keyboard.press('ControlOrMeta+V');
    // Only the start of a line, as the rest may wrap.
    await expect(this.editor).toContainText((source.trim().split('\n').at(-2) ?? source.trim()).slice(0, 40));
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
      timeout: 20_000,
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
