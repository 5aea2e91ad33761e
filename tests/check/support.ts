import { readdirSync, readFileSync } from 'node:fs';
import { check } from '../../src/compiler/check';
import { parseProgram } from '../../src/compiler/program';
import { headerLibrary } from '../../src/headers';

/** What the parser and the checker say. `source` is one file's text, or an object from names to texts. */
export function diagnose(source) {
  const texts = typeof source === 'string' ? { 'main.cu': source } : source;
  const parsed = parseProgram(
    { files: Object.entries(texts).map(([name, text]) => ({ name, text })) },
    headerLibrary,
  );
  return [...parsed.diagnostics, ...check(parsed.units, parsed.files).diagnostics];
}

export function programsIn(folder) {
  const root = new URL(`./${folder}/`, import.meta.url);
  return readdirSync(root).map((name) => [name, readFileSync(new URL(name, root), 'utf8')]);
}
