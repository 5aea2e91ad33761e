// npm runs this before it packs, and when it installs from git. It also runs after `npm ci`, which needs no build.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import process from 'node:process';

const { INIT_CWD, npm_command: command } = process.env;
const npm = (args) => execSync(`npm ${args}`, { stdio: ['ignore', 'ignore', 'inherit'] });

if (INIT_CWD !== process.cwd() || command === 'pack' || command === 'publish') {
  // A global install gives the clone no development packages.
  if (!existsSync('node_modules/vite')) npm('ci --global=false --prefix=. --include=dev --ignore-scripts');
  npm('run build');
}
