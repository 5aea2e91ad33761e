import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { normalizePath, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { firstFrame } from './scripts/first-frame/plugin.js';
import { headerPacks } from './scripts/header-packs.js';
import { notices } from './scripts/notices.js';

const ENTITIES = 'decode-named-character-reference';

const pathOf = (file: string) => normalizePath(fileURLToPath(new URL(file, import.meta.url)));

const lateGenerators: Plugin = {
  name: 'late-generators',
  enforce: 'pre',
  resolveId: (id, importer) =>
    id === './generators' && importer === pathOf('src/machine/tier/index.ts')
      ? pathOf('src/engine/late-generators.ts')
      : undefined,
};

// `src/ui/offline/` registers it, once the first picture is on screen.
const offlineCopy = VitePWA({
  injectRegister: false,
  manifest: false,
  workbox: {
    globPatterns: ['**/*'],
    // KaTeX lists these after its WOFF2 fonts, so no browser that runs the page asks for them.
    globIgnores: ['**/KaTeX*.{ttf,woff}'],
    maximumFileSizeToCacheInBytes: 8e6,
    // `?embed` and `?present` are the same page, and other pages beside ours are not.
    ignoreURLParametersMatching: [/./],
    navigateFallback: null,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    // An instructor's own course, from any site.
    runtimeCaching: [
      {
        urlPattern: /^https?:.*\.(md|markdown|ya?ml)(\?|$)/,
        handler: 'NetworkFirst',
        options: { cacheName: 'warpwalk-courses', networkTimeoutSeconds: 10 },
      },
    ],
  },
});

export default defineConfig({
  // Relative URLs let the site work under any path.
  base: './',
  // This part of the Markdown parser has a build for browsers that needs `document`, which a worker lacks.
  resolve: {
    alias: { [ENTITIES]: pathOf(`node_modules/${ENTITIES}/index.js`) },
  },
  plugins: [react(), notices(), firstFrame(), offlineCopy],
  // Top-level `const` must stay `const`, or the JavaScript engine cannot fold the interpreter's constants.
  worker: {
    format: 'es',
    plugins: () => [headerPacks(), lateGenerators],
    rolldownOptions: { output: { topLevelVar: false } },
  },
  build: {
    outDir: 'dist/site',
    chunkSizeWarningLimit: 4000,
    // One file for all that the page starts with: fifty small ones compress worse.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'shell', tags: ['$initial'] }] } } },
  },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000, isolate: false, maxWorkers: 2 },
});
