// Loads the built command's chunks with V8's code cache, since compiling them takes longer than a short run.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

const loaded = new Map<string, { readonly script: Script; readonly exports: object }>();
const cacheOf = (file: string) => `${file}.cache`;

/** A `require` for the chunks beside this one. V8 ignores a cache made by another version, or under other flags. */
export function load(name: string): unknown {
  if (!name.startsWith('./')) return process.getBuiltinModule(name);
  const filename = path.join(import.meta.dirname, name);
  const known = loaded.get(filename);
  if (known) return known.exports;
  const source = `(function (exports, require, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const cachedData = existsSync(cacheOf(filename)) ? readFileSync(cacheOf(filename)) : undefined;
  const chunk = { script: new Script(source, { filename, cachedData }), exports: {} };
  loaded.set(filename, chunk);
  chunk.script.runInThisContext()(chunk.exports, load, filename, import.meta.dirname);
  return chunk.exports;
}

/** Saves every function that has been compiled so far. */
export function saveCaches(): void {
  for (const [filename, { script }] of loaded) writeFileSync(cacheOf(filename), script.createCachedData());
}
