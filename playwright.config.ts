import { defineConfig } from '@playwright/test';
import { findChromium } from './tests/browser/chromium';

const port = Number(process.env.WARPWALK_TEST_PORT ?? 4179);

export default defineConfig({
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  testDir: 'tests/browser',
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // Otherwise every test would fill the offline copy.
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findChromium() },
  },
  projects: [
    { name: 'tests', testMatch: '*.spec.ts' },
    { name: 'screenshot', testMatch: 'screenshot.ts' },
  ],
  webServer: { command: `node dist/cli/warpwalk.js serve --port ${port}`, port },
});
