// Usage: npm run build && npm run test:firefox
// Walks the main path in Firefox and in Chromium, from a sub-path of a plain file host, and compares every step.
// Playwright needs a Firefox of its own; Puppeteer drives an ordinary one, over WebDriver BiDi.
/* global DataTransfer, document, DragEvent, File, requestAnimationFrame */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import sirv from 'sirv';
import { bundle } from './bundle.js';

const SUB_PATH = '/courses/cuda/';
const VIEWS = ['Warps', 'Timeline', 'Machine', 'Memory'];
const PROGRAM = readFileSync('tests/browser/same-run.cu', 'utf8');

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

function dropFile(text) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], 'same-run.cu'));
  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}

async function walk(options) {
  const browser = await puppeteer.launch({ ...options, defaultViewport: { width: 1440, height: 900 } });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.setDefaultTimeout(60_000);
    const click = (selector) => page.locator(selector).click();
    const showsStep = (step) => page.waitForSelector(`.view-page [data-step="${step}"]`);
    const editorHas = (text) => page.waitForSelector(`.view-lines ::-p-text(${text})`);
    const isSaved = () => page.waitForSelector('.save-status[data-status=saved]');

    await page.goto(`http://127.0.0.1:${host.address().port}${SUB_PATH}`);
    await editorHas('__global__');
    await page.evaluate(dropFile, PROGRAM);
    await editorHas('gather');
    await click('.monaco-host');
    await page.keyboard.press('End');
    await page.keyboard.type(' // typed_here');
    await editorHas('typed_here');
    await isSaved();
    await page.reload();
    await editorHas('typed_here');
    await click('::-p-text(All output)');
    await click('h1');
    await page.keyboard.press('Home');
    await showsStep(0);

    const steps = await page.evaluate(stepToEnd);
    for (const [index, view] of VIEWS.entries()) {
      await click(`[role=tab]::-p-text(${view})`);
      await click('button[aria-label="Step back"]');
      await showsStep(steps.length - index - 1);
    }
    await click('button[aria-label=Share]');
    const field = await page.waitForSelector('input[aria-label=Link][value^=http]');
    const link = await field.evaluate(({ value }) => value);
    await page.goto('about:blank');
    await page.goto(link);
    await editorHas('typed_here');
    await showsStep(steps.length - VIEWS.length);
    assert.deepEqual(errors, []);
    return steps;
  } finally {
    await browser.close();
  }
}

try {
  const inFirefox = await walk({ browser: 'firefox', executablePath: browsers.findFirefox() });
  // As in Playwright's launches, since Chromium's sandbox does not start as root.
  const inChromium = await walk({ executablePath: browsers.findChromium(), args: ['--no-sandbox'] });
  assert.match(inFirefox.at(-1), /sum /);
  assert.deepEqual(inFirefox, inChromium);
  process.stdout.write(`Firefox and Chromium show the same ${inFirefox.length} steps.\n`);
} finally {
  host.close();
}
