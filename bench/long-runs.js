// Times what only a long run shows: a 1024x1024 matrix product with its CPU check in the built page, seeks in the
// homework programs, and growth at ten times the elements.
// Usage: npm run bench:long

/* global document */

import { chromium } from '@playwright/test';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { bundle } from '../scripts/bundle.js';

const PLACES = [0.93, 0.1, 0.55, 0.3, 0.7, 0.02, 0.62, 0.45];
const PAGE_RUNS = 5;
const HOMEWORK = join(import.meta.dirname, 'homework');
const COMMAND = join(import.meta.dirname, '../dist/cli/warpwalk.js');

const say = (line) => process.stdout.write(`${line}\n`);
const read = (name) => readFileSync(join(HOMEWORK, name), 'utf8');
const { compileProgram, findChromium, Session } = await import(
  await bundle(join(import.meta.dirname, 'long-runs/parts.ts'))
);

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function runToEnd(text) {
  const session = new Session(compileProgram({ files: [{ name: 'main.cu', text }] }).module);
  let longestSlice = 0;
  const ms = timed(() => {
    while (session.progress().state === 'running')
      longestSlice = Math.max(
        longestSlice,
        timed(() => session.advance()),
      );
  });
  return { session, ms, longestSlice };
}

function seeks(name, text) {
  const { session, longestSlice } = runToEnd(text);
  const steps = PLACES.map((share) => Math.floor(share * session.progress().steps));
  const times = steps.map((step) => [step, step - 1].map((to) => timed(() => session.seek(to))));
  const [seek, back] = [0, 1].map((column) => Math.max(...times.map((row) => row[column])).toFixed(0));
  say(
    `${name}: slowest seek ${seek} ms (target 500), step back ${back} ms (target 100), longest slice ${longestSlice.toFixed(0)} ms`,
  );
}

/** Call it first, since a process seldom gives memory back. */
function growth() {
  const before = process.memoryUsage().rss;
  const [small, large] = [1_600_000, 16_000_000].map((elements) => {
    const { ms } = runToEnd(read('vector-add.cu').replace('1 << 24', elements));
    return { ms, bytes: process.memoryUsage().rss - before };
  });
  const [time, memory] = ['ms', 'bytes'].map((measure) => (large[measure] / small[measure]).toFixed(1));
  say(`ten times the elements, with history: ${time} times the time and ${memory} times the memory`);
}

function linkTo(text, address) {
  const folder = mkdtempSync(join(tmpdir(), 'warpwalk-bench-'));
  writeFileSync(join(folder, 'main.cu'), text);
  const link = execFileSync(process.execPath, [
    COMMAND,
    'link',
    join(folder, 'main.cu'),
    '--gpu',
    'h100',
    '--base',
    address,
  ]);
  rmSync(folder, { recursive: true });
  return String(link).trim();
}

async function secondsToChecksum(browser, link) {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  const start = performance.now();
  await page.goto(link);
  // A locator would search the whole page again and again, and take a core from the run.
  await page.waitForFunction(() => /checksum \d/.test(document.body.textContent), null, {
    polling: 100,
    timeout: 300_000,
  });
  const seconds = (performance.now() - start) / 1000;
  await page.close();
  return seconds;
}

async function inPage(text) {
  const server = spawn(process.execPath, [COMMAND, 'serve', '--port', '0']);
  const [address] = String(await once(server.stdout, 'data')).match(/http\S+/);
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const link = linkTo(text, address);
    const seconds = [];
    for (let run = 0; run < PAGE_RUNS; run++) seconds.push(await secondsToChecksum(browser, link));
    const all = seconds.sort((a, b) => a - b).map((each) => each.toFixed(1));
    say(
      `1024x1024 matrix product in the page: median ${all[PAGE_RUNS >> 1]} s of ${all.join(', ')} (target 15)`,
    );
  } finally {
    await browser.close();
    server.kill();
  }
}

const largeProduct = read('matmul-naive.cu').replace('N = 512', 'N = 1024');
await inPage(largeProduct);
growth();
for (const name of readdirSync(HOMEWORK)) seeks(name, read(name));
seeks('1024x1024 matrix product', largeProduct);
