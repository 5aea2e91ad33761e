import { defineConfig } from 'vitest/config';
import { precompile } from './tests/support/precompile.js';

export default defineConfig({
  plugins: [precompile()],
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000, isolate: false, maxWorkers: 2 },
});
