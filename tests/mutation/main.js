// Usage: node tests/mutation/main.js [--each 2] [--instructions 3000000] [--kinds barrier,sync] [FOLDER | FILE.cu]...
// Breaks correct programs, and lists the mutants that get no report, or more than one, to be read.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { bundle } from '../../scripts/bundle.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    each: { type: 'string', default: '2' },
    instructions: { type: 'string', default: '3000000' },
    kinds: { type: 'string' },
  },
});

const { judge, mutantsOf } = await import(pathToFileURL(await bundle(join(import.meta.dirname, 'judge.ts'))));
const print = (line) => process.stdout.write(`${line}\n`);
const paths = (positionals.length > 0 ? positionals : ['tests/conformance/run'])
  .flatMap((path) =>
    path.endsWith('.cu') ? path : readdirSync(path, { recursive: true }).map((name) => join(path, name)),
  )
  .filter((path) => path.endsWith('.cu'))
  .sort();
const tally = {};

for (const path of paths) {
  const source = readFileSync(path, 'utf8');
  const recorded = JSON.parse(readFileSync(path.replace(/\.cu$/, '.json'), 'utf8'));
  const mutants = mutantsOf(source, Number(options.each)).filter(
    ({ kind }) => options.kinds?.includes(kind) ?? true,
  );
  if (mutants.length === 0) continue;
  const original = judge(source, recorded, Number(options.instructions)).verdict;
  if (original !== 'same output') {
    print(`skipped (${original}): ${basename(path)}`);
    continue;
  }
  for (const { kind, line, text } of mutants) {
    const { verdict, hazards } = judge(text, recorded, 2 * Number(options.instructions));
    tally[kind] ??= {};
    tally[kind][verdict] = (tally[kind][verdict] ?? 0) + 1;
    if (hazards.length === 1) continue;
    const found = hazards.map((hazard) => `${hazard.kind} ${hazard.line}`).join(', ');
    print(`${kind}, ${found || verdict}: ${basename(path)}:${line}  ${source.split('\n')[line - 1].trim()}`);
  }
}

for (const [kind, verdicts] of Object.entries(tally)) print(`${kind}: ${JSON.stringify(verdicts)}`);
