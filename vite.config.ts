import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Relative URLs let the site work under any path.
  base: './',
  plugins: [react()],
  // Top-level `const` must stay `const`, or the JavaScript engine cannot fold the interpreter's constants.
  worker: { format: 'es', rolldownOptions: { output: { topLevelVar: false } } },
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 4000 },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000, isolate: false, maxWorkers: 2 },
});
