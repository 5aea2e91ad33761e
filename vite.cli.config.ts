import { defineConfig } from 'vite';

// Everything is bundled, so the installed command has no run-time dependencies.
export default defineConfig({
  publicDir: false,

  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    // Top-level `const` must stay `const`, or the JavaScript engine cannot fold the interpreter's constants.
    rolldownOptions: {
      input: { warpwalk: 'src/cli/main.ts' },
      output: { chunkFileNames: '[name].js', topLevelVar: false },
    },
  },
});
