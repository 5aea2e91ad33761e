import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { build } from 'vite';

/** Bundles a TypeScript entry for Node, so that it runs at its released speed. The file lasts until exit. */
export async function bundle(entry, plugins = []) {
  const outDir = mkdtempSync(join(tmpdir(), 'warpwalk-'));
  process.on('exit', () => rmSync(outDir, { recursive: true }));
  await build({
    configFile: false,
    publicDir: false,
    plugins,
    logLevel: 'error',
    // The bundle lies outside the checkout, where no package would be found.
    ssr: { noExternal: true },
    build: {
      ssr: entry,
      outDir,
      rolldownOptions: {
        output: { entryFileNames: 'bundle.mjs', chunkFileNames: '[name].mjs', topLevelVar: false },
      },
    },
  });
  return join(outDir, 'bundle.mjs');
}
