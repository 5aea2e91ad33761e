// Times the built page in Chromium: the downloads before a first picture, one step, and playback.
// Usage: npm run bench:page -- [SITE]

import { chromium } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import process from 'node:process';
import { gzipSync } from 'node:zlib';
import sirv from 'sirv';
import { bundle } from '../scripts/bundle.js';

/* global document, MutationObserver, MessageChannel, KeyboardEvent, navigator, performance, requestAnimationFrame, URL, window */

const TARGETS = { kilobytes: 400, stepMs: 50, framesPerSecond: 60 };
const STEPS = 60;
const PLAY_MS = 3000;
const VIEWS = ['Memory', 'Warps', 'Timeline'];

const MILLION_THREADS = `#include <cstdlib>
#include <cstring>
__global__ void add(const float *a, const float *b, float *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}
int main() {
  int n = 1 << 20;
  size_t bytes = n * sizeof(float);
  float *h = (float *)malloc(bytes), *a, *b, *c;
  memset(h, 0, bytes);
  cudaMalloc(&a, bytes); cudaMalloc(&b, bytes); cudaMalloc(&c, bytes);
  cudaMemcpy(a, h, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(b, h, bytes, cudaMemcpyHostToDevice);
  add<<<n / 256, 256>>>(a, b, c, n);
  cudaMemcpy(h, c, bytes, cudaMemcpyDeviceToHost);
  cudaFree(a); cudaFree(b); cudaFree(c); free(h);
}
`;

const say = (line) => process.stdout.write(`${line}\n`);

/** Serves the site, and notes when each file was asked for. */
async function serve(site) {
  const requests = [];
  const files = sirv(site);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    requests.push({ path: pathname === '/' ? 'index.html' : pathname, at: Date.now() });
    files(request, response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { server, requests, address: `http://127.0.0.1:${server.address().port}/` };
}

async function newPage(browser, serviceWorkers = 'block') {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    serviceWorkers,
  });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector('.v-stage .v-picture')) return;
      window.pictureAt = Date.now();
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
  });
  return page;
}

/** Counts all that `open` asks the server for before there is a picture, whether or not the picture waits for it. */
async function firstPicture(label, page, open) {
  const from = Date.now();
  await open();
  const until = await (await page.waitForFunction(() => window.pictureAt)).jsonValue();
  const paths = new Set(served.requests.filter(({ at }) => from <= at && at < until).map(({ path }) => path));
  const files = [...paths]
    .map((path) => ({ path, kilobytes: gzipSync(readFileSync(join(site, path))).length / 1000 }))
    .sort((a, b) => b.kilobytes - a.kilobytes);
  const total = files.reduce((sum, { kilobytes }) => sum + kilobytes, 0);
  say(`before the first picture, ${label}: ${total.toFixed(0)} kB gzipped (target ${TARGETS.kilobytes})`);
  for (const { path, kilobytes } of files.filter((file) => file.kilobytes >= 5))
    say(`  ${kilobytes.toFixed(0).padStart(4)} kB ${path}`);
}

/** A student who has a saved program has been here before, and so has the offline copy. */
async function linkAndReturn(page) {
  const project = createProject('Add', [{ name: 'add.cu', text: EXAMPLES[0].text }], 'toy');
  const link = served.address + (await encodeRoute({ kind: 'program', project }));
  await firstPicture('a link on a first visit', page, () => page.goto(link));
  await page.getByLabel('Name of the program').fill('Mine');
  await page.keyboard.press('Enter');
  await page.getByText('Saved', { exact: true }).waitFor();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await firstPicture('a saved program on a later visit', page, () => page.reload());
  await page.close();
}

/** From the key press until the frame that shows the next step has been painted. Runs in the page. */
async function timeSteps(count) {
  const times = [];
  for (let index = 0; index < count; index++) {
    const stage = document.querySelector('.v-stage');
    const start = performance.now();
    await new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        observer.disconnect();
        // A message posted in a frame's callback arrives after that frame's paint.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        requestAnimationFrame(() => port2.postMessage(null));
      }).observe(stage, { attributeFilter: ['data-step'] });
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
    });
    times.push(performance.now() - start);
    await new Promise((resolve) => window.setTimeout(resolve, 100));
  }
  return times.sort((a, b) => a - b);
}

async function showView(page, view) {
  await page.getByRole('tab', { name: view }).click();
  await page.locator(`.view-page > :not([inert]) [data-view=${view.toLowerCase()}]`).waitFor();
}

async function stepping(page) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), MILLION_THREADS);
  await page.locator('.monaco-host .view-lines').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('ControlOrMeta+V');
  const slider = page.getByRole('slider', { name: 'Step', exact: true });
  // Each of its 32,768 warps takes six steps.
  await page.waitForFunction(
    (node) => node.getAttribute('aria-valuemax') > 6 * 32768,
    await slider.elementHandle(),
  );
  await page.getByRole('button', { name: 'Stop', exact: true }).waitFor({ state: 'hidden' });
  await page.locator('.scrubber-slider').click();
  for (const view of VIEWS) {
    await showView(page, view);
    const from = await slider.getAttribute('aria-valuenow');
    await page.locator(`.v-stage[data-step="${from}"]`).waitFor();
    const times = await page.evaluate(timeSteps, STEPS);
    const [median, high] = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)].toFixed(0));
    say(
      `a step of a million threads, ${view}, from step ${from}: median ${median} ms, 95% under ${high} (target ${TARGETS.stepMs})`,
    );
  }
}

/** Runs in the page. */
function countFrames(ms) {
  return new Promise((resolve) => {
    const gaps = [];
    let [start, last] = [];
    const count = (now) => {
      if (last !== undefined) gaps.push(now - last);
      [start, last] = [start ?? now, now];
      if (now - start < ms) requestAnimationFrame(count);
      else resolve({ rate: (1000 * gaps.length) / (now - start), longest: Math.max(...gaps) });
    };
    requestAnimationFrame(count);
  });
}

/** An example opens playing at its first kernel. */
async function playback(page, examples) {
  for (const { title } of examples) {
    await page.getByRole('button', { name: 'Examples', exact: true }).click();
    await page.getByRole('menu').getByText(title, { exact: true }).click();
    await page.getByRole('button', { name: 'Pause', exact: true }).waitFor();
    await page.waitForTimeout(500);
    const { rate, longest } = await page.evaluate(countFrames, PLAY_MS);
    say(
      `playing ${title}: ${rate.toFixed(0)} frames a second, longest ${longest.toFixed(0)} ms (target ${TARGETS.framesPerSecond})`,
    );
  }
}

const site = process.argv[2] ?? join(import.meta.dirname, '../dist/site');
const { createProject, encodeRoute, EXAMPLES, findChromium } = await import(
  await bundle(join(import.meta.dirname, 'page/parts.ts'))
);
const served = await serve(site);
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  await linkAndReturn(await newPage(browser, 'allow'));
  const page = await newPage(browser);
  await firstPicture('a first visit', page, () => page.goto(served.address));
  await page.locator('.monaco-host .view-lines').waitFor();
  await playback(page, EXAMPLES);
  await stepping(page);
} finally {
  await browser.close();
  served.server.close();
}
