// Times the compiler on a 200-line program with <iostream> and <vector>, bundled as it is for release. It runs in
// Chromium, where keystrokes happen, and in Node.
// Usage: npm run bench:compile -- [PROCESSES] [wall | cpu]
// `cpu`, for Node on Linux only, counts the compiling thread's own time, for a machine that is busy with other work.

import { chromium } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { bundle } from '../scripts/bundle.js';
import { headerDigests } from '../scripts/header-digests.js';

/* global Blob, URL */

const MEASURES = [
  { key: 'cold', label: 'The first in a process', target: 500 },
  { key: 'valid', label: 'After a keystroke, through to IR', target: 100 },
  { key: 'halfTyped', label: 'After a keystroke that leaves an error', target: 100 },
];

const [processes = 5, clock = 'wall'] = process.argv.slice(2);
const here = (name) => join(import.meta.dirname, name);
const print = (...cells) => process.stdout.write(`| ${cells.join(' | ')} |\n`);

function inNode(file) {
  return JSON.parse(
    execFileSync(process.execPath, [here('compile/in-node.js'), file, clock], { encoding: 'utf8' }),
  );
}

async function inChromium(file) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    // A browser's own start-up goes on for a while.
    await page.waitForTimeout(1000);
    return await page.evaluate(
      async (source) => {
        const { sample } = await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
        return sample();
      },
      readFileSync(file, 'utf8'),
    );
  } finally {
    await browser.close();
  }
}

print('Compile', 'In', 'Median', 'Best', '90% under', 'Target');
print(...Array(6).fill('---'));
const { findChromium } = await import(pathToFileURL(await bundle(here('../tests/browser/chromium.ts'))));
const file = await bundle(here('compile/sample.ts'), [headerDigests()]);
const hosts = clock === 'cpu' ? { Node: inNode } : { Chromium: inChromium, Node: inNode };

for (const [host, takeSample] of Object.entries(hosts)) {
  const samples = [];
  while (samples.length < Number(processes)) samples.push(await takeSample(file));
  for (const { key, label, target } of MEASURES) {
    const times = samples.flatMap((each) => each[key]).sort((a, b) => a - b);
    const figures = [0.5, 0, 0.9].map((share) => times[Math.floor(times.length * share)]);
    print(label, host, ...[...figures, target].map((ms) => `${ms.toFixed(0)} ms`));
  }
}
