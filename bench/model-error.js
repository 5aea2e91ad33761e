// Prints the time model's error on every recorded speed case, as modelled time over the H100's.
// Usage: npm run bench:model -- [PART-OF-A-NAME]

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { bundle } from '../scripts/bundle.js';

// Two launches whose measured durations are closer than this count as a tie.
const CLEAR_WIN = 1.25;

const root = join(import.meta.dirname, '..');
const { compileProgram, Session } = await import(
  pathToFileURL(await bundle(join(root, 'src/engine/index.ts')))
);
const print = (line) => process.stdout.write(`${line}\n`);

const files = ['tests/conformance/speed', 'bench/speed']
  .flatMap((folder) => readdirSync(join(root, folder)).map((name) => join(root, folder, name)))
  .filter((file) => file.endsWith('.cu') && basename(file).includes(process.argv[2] ?? ''));
if (files.length === 0) throw new Error(`No case has "${process.argv[2]}" in its name.`);

const ratios = [];
let passed = 0;
for (const file of files) {
  const { module } = compileProgram({ files: [{ name: 'main.cu', text: readFileSync(file, 'utf8') }] });
  const session = new Session(module, { rewindable: false });
  while (session.advance().state === 'running');
  const modelled = session.system.launchesInOrder();
  const { launches } = JSON.parse(readFileSync(file.replace(/\.cu$/, '.json'), 'utf8'));
  const own = launches.map(({ durationNs }, index) => modelled[index].durationNs / durationNs);
  const ranked = launches.every((a, i) =>
    launches.every(
      (b, j) => b.durationNs <= a.durationNs * CLEAR_WIN || modelled[j].durationNs > modelled[i].durationNs,
    ),
  );
  if (ranked && own.every((ratio) => ratio >= 0.5 && ratio <= 2)) passed++;
  ratios.push(...own);
  print(
    `${basename(file, '.cu').padEnd(30)} ${own.map((ratio) => ratio.toFixed(2)).join('  ')}${ranked ? '' : '  ranked wrongly'}`,
  );
}

const errors = ratios.map((ratio) => Math.max(ratio, 1 / ratio)).sort((a, b) => a - b);
print(`${passed} of ${files.length} cases are ranked rightly with every launch within 2x`);
print(
  `${ratios.length} launches: ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}, ` +
    `median error ${errors[errors.length >> 1].toFixed(2)}x`,
);
process.exitCode = passed === files.length ? 0 : 1;
