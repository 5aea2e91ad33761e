// Vitest reaches every import through a getter, which makes the compiler and the machine three times slower. With this
// plugin the tests import those layers as plain modules, compiled beforehand. It does not follow edits in watch mode.
import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build } from 'vite';
import { headerDigests } from '../../scripts/header-digests.js';

const LAYERS = ['ir', 'compiler', 'headers', 'machine', 'runtime', 'analysis', 'engine', 'lessons', 'share'];

export function precompile() {
  const source = join(import.meta.dirname, '../../src');
  const outDir = join(import.meta.dirname, '../../node_modules/.cache/warpwalk');
  const files = LAYERS.flatMap((layer) =>
    readdirSync(join(source, layer), { recursive: true }).map((name) => join(source, layer, name)),
  );
  const modules = new Set(files.filter((file) => /(?<!\.d)\.ts$/.test(file)));
  const nameOf = (file) => relative(source, file).replace(/\.ts$/, '').replaceAll(sep, '/');
  return {
    name: 'precompile',
    enforce: 'pre',
    apply: (_, { mode }) => mode === 'precompiled',

    async buildStart() {
      await build({
        configFile: false,
        publicDir: false,
        plugins: [headerDigests()],
        logLevel: 'error',
        build: {
          ssr: true,
          outDir,
          emptyOutDir: true,
          rolldownOptions: {
            input: Object.fromEntries([...modules].map((file) => [nameOf(file), file])),
            output: {
              entryFileNames: '[name].mjs',
              chunkFileNames: 'shared/[name]-[hash].mjs',
              topLevelVar: false,
            },
          },
        },
      });
    },

    async resolveId(id, importer) {
      const resolved = id.startsWith('.') ? await this.resolve(id, importer, { skipSelf: true }) : undefined;
      return modules.has(resolved?.id) ? join(outDir, `${nameOf(resolved.id)}.mjs`) : undefined;
    },
  };
}
