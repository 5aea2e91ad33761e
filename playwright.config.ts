import { defineConfig } from '@playwright/test';
import { findChromium } from './tests/browser/chromium';

const port = Number(process.env.WARPWALK_TEST_PORT ?? 4179);

export default defineConfig({
  // Generous, since only a failing test waits them out.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  testDir: 'tests/browser',
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // Otherwise every test would fill the offline copy.
    serviceWorkers: 'block',
    // Otherwise the first example would play behind every test. `walk.spec.ts` keeps the motion.
    reducedMotion: 'reduce',
    actionTimeout: 60_000,
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findChromium(), args: ['--disable-gpu'] },
  },
  projects: [
    { name: 'tests', testMatch: '*.spec.ts' },
    { name: 'screenshot', testMatch: 'screenshot.ts' },
  ],
  webServer: { command: `node dist/cli/warpwalk.js serve --port ${port}`, port },
});
