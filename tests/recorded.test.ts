// The one runner for recorded programs: each NAME.cu beside a NAME.json, judged by the suite that its folder names.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { judge, JUDGES } from './support/judge';

for (const root of ['conformance', 'programs']) {
  const folder = path.join(import.meta.dirname, root);
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.cu'));
  for (const name of names.sort()) {
    test(`${root}/${name}`, () => {
      const suite = name.split(path.sep).find((part) => Object.hasOwn(JUDGES, part)) ?? 'run';
      const read = (file) => readFileSync(path.join(folder, file), 'utf8');
      judge(suite, read(name), JSON.parse(read(name.replace(/\.cu$/, '.json'))));
    });
  }
}
