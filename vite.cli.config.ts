import { defineConfig } from 'vite';

// Everything is bundled, so the installed command has no run-time dependencies.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rolldownOptions: { input: { warpwalk: 'src/cli/main.ts' }, output: { chunkFileNames: '[name].js' } },
  },
});
