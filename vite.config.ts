import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

const ENTITIES = 'decode-named-character-reference';

export default defineConfig({
  // Relative URLs let the site work under any path.
  base: './',
  // This part of the Markdown parser has a build for browsers that needs `document`, which a worker lacks.
  resolve: {
    alias: { [ENTITIES]: fileURLToPath(new URL(`node_modules/${ENTITIES}/index.js`, import.meta.url)) },
  },
  plugins: [react()],
  // Top-level `const` must stay `const`, or the JavaScript engine cannot fold the interpreter's constants.
  worker: { format: 'es', rolldownOptions: { output: { topLevelVar: false } } },
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 4000 },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000, isolate: false, maxWorkers: 2 },
});
