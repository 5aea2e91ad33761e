import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { headerFile } from './scripts/header-file.js';

const WARM_UPS = [['bench/compile/homework.cu'], ['scripts/warm-up.cu', '--json']];

/** V8 compiles a function when it is first called, so its cache is saved after some typical runs. */
const codeCache: Plugin = {
  name: 'code-cache',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
  writeBundle({ dir }) {
    const script = `process.on('exit', require('./chunks.js').saveCaches); require('./warpwalk.js');`;
    for (const [file, ...options] of WARM_UPS) {
      const command = ['warpwalk', 'run', path.join(import.meta.dirname, file), ...options];
      execFileSync(process.execPath, ['--eval', script, ...command], { cwd: dir });
    }
  },
};

/** Commander loads this slow part of Node at once, for a kind of subcommand that we do not have. */
const withoutSpawn: Plugin = {
  name: 'without-spawn',
  transform: (code, id) =>
    id.endsWith('/commander/lib/command.js')
      ? code.replace("require('node:child_process')", '{}')
      : undefined,
};

// Everything is bundled, so the installed command has no run-time dependencies.
export default defineConfig({
  publicDir: false,
  plugins: [headerFile(), withoutSpawn, codeCache],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    emitAssets: true,
    target: 'node20',
    outDir: 'dist/cli',
    reportCompressedSize: false,
    rolldownOptions: {
      input: {
        warpwalk: 'src/cli/launch/warpwalk.ts',
        chunks: 'src/cli/launch/chunks.ts',
        main: 'src/cli/main.ts',
      },
      output: {
        // Node 20 has no code cache for ES modules.
        format: 'cjs',
        strict: true,
        dynamicImportInCjs: false,
        entryFileNames: '[name].js',
        chunkFileNames: '[name].js',
        // Names stay, for stack traces. ASCII is the fastest text to load.
        minify: { compress: false, mangle: false, codegen: { asciiOnly: true } },
        // Top-level `const` must stay `const`, or the JavaScript engine cannot fold the interpreter's constants.
        topLevelVar: false,
      },
    },
  },
});
