// Usage: npm run build && npm run test:firefox
// Walks the main path in Firefox and in Chromium, from a sub-path of a plain file host, and compares every step.
/* global document, requestAnimationFrame */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { chromium, firefox } from '@playwright/test';
import sirv from 'sirv';
import { bundle } from './bundle.js';

const SUB_PATH = '/courses/cuda/';
const PROGRAM = readFileSync('tests/browser/same-run.cu');

const browsers = await import(pathToFileURL(await bundle('tests/browser/chromium.ts')));
const files = sirv(process.argv[2] ?? 'dist/site');
const host = createServer((request, response) => {
  if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
  request.url = request.url.slice(SUB_PATH.length - 1);
  return files(request, response);
});
await once(host.listen(0, '127.0.0.1'), 'listening');

/** Runs in the page: presses a button until the run ends, and gives what each step showed. */
async function stepToEnd() {
  const slider = () => document.querySelector('[role=slider][aria-label=Step]');
  const text = (selector) => document.querySelector(selector).textContent;
  const shown = [];
  for (let step = 1; step <= Number(slider().ariaValueMax); step++) {
    document.querySelector('button[aria-label="Step forward"]').click();
    while (!document.querySelector(`.view-page [data-step="${step}"]`))
      await new Promise(requestAnimationFrame);
    shown.push(`${step}: ${text('[data-narration]')} | ${text('[role=tabpanel]:has(pre)')}`);
  }
  return shown;
}

async function walk(launching) {
  const browser = await launching;
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.setDefaultTimeout(60_000);
    const button = (name) => page.getByRole('button', { name, exact: true });
    await page.goto(`http://127.0.0.1:${host.address().port}${SUB_PATH}`);
    await page.locator('.monaco-host .view-lines').click();
    await page.evaluate((text) => {
      const dataTransfer = new globalThis.DataTransfer();
      dataTransfer.items.add(new globalThis.File([text], 'same-run.cu'));
      document.body.dispatchEvent(new globalThis.DragEvent('drop', { dataTransfer, bubbles: true }));
    }, PROGRAM.toString());
    await page.getByText('Saved', { exact: true }).waitFor();
    await page.reload();
    await page.locator('.view-page [data-step="0"]').first().waitFor();
    const steps = await page.evaluate(stepToEnd);
    for (const name of ['Warps', 'Timeline', 'Machine', 'Memory']) {
      await page.getByRole('tab', { name }).click();
      await page.locator('.view-page [data-step]').first().waitFor();
    }
    await button('Step back').click();
    await page
      .locator(`.view-page [data-step="${steps.length - 1}"]`)
      .first()
      .waitFor();
    await button('Share').click();
    const link = await page.getByLabel('Link', { exact: true }).inputValue();
    await page.goto('about:blank');
    await page.goto(link);
    await page.locator('.monaco-host .view-lines').getByText('__global__').first().waitFor();
    assert.deepEqual(errors, []);
    return steps;
  } finally {
    await browser.close();
  }
}

try {
  const inFirefox = await walk(
    firefox.launch({ channel: 'moz-firefox', executablePath: browsers.findFirefox() }),
  );
  const inChromium = await walk(chromium.launch({ executablePath: browsers.findChromium() }));
  assert.match(inFirefox.at(-1), /sum /);
  assert.deepEqual(inFirefox, inChromium);
  process.stdout.write(`Firefox and Chromium show the same ${inFirefox.length} steps.\n`);
} finally {
  host.close();
}
