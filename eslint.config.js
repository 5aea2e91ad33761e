import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const CORE = ['ir', 'compiler', 'headers', 'machine', 'runtime', 'analysis', 'engine'];
const LAYERS = [...CORE, 'lessons', 'share', 'worker', 'cli', 'ui'];

// What each folder under src/ may import: `values` freely, `types` with `import type` only.
const IMPORTS = {
  ir: {},
  compiler: { values: ['ir'] },
  headers: {},
  machine: { values: ['ir'] },
  runtime: { values: ['machine', 'ir'] },
  analysis: { types: ['machine', 'runtime', 'ir'] },
  engine: { values: CORE },
  lessons: { values: ['engine', 'share'] },
  share: { values: ['engine'] },
  worker: { values: ['engine', 'lessons', 'share'] },
  cli: { values: ['engine', 'lessons', 'share'], platform: 'node' },
  ui: { values: ['worker'], types: LAYERS, platform: 'page' },
};

const NODE = { regex: '^node:', message: 'Only src/cli knows Node.' };
const PAGE = { regex: '^(react|zustand|monaco-editor|d3-|radix-ui)', message: 'Only src/ui knows the page.' };
const WORKER_INTERNALS = {
  regex: '^(\\.\\./)+worker/(?!client$)',
  allowTypeImports: true,
  message: 'The page reaches the engine through worker/client.',
};

function importRules([layer, { values = [], types = [], platform }]) {
  const patterns = LAYERS.filter((other) => other !== layer && !values.includes(other)).map((other) => ({
    regex: `^(\\.\\./)+${other}(/|$)`,
    allowTypeImports: types.includes(other),
    message: `src/${layer} may not import src/${other}: see docs/architecture.md.`,
  }));
  if (platform !== 'node') patterns.push(NODE);
  patterns.push(platform === 'page' ? WORKER_INTERNALS : PAGE);
  const globals = platform ? [] : ['window', 'document', 'localStorage', 'process', 'Buffer'];
  return {
    files: [`src/${layer}/**/*.{ts,tsx}`],
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', ...globals],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  { files: ['src/ui/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  ...Object.entries(IMPORTS).map(importRules),
);
