// Usage: npm run test:install
// Installs the last commit in empty folders, from a tarball and from a git URL, and tries each command there.
/* global fetch */
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { whileServing } from './serve.js';

const ROOT = path.dirname(import.meta.dirname);
const LESSON = 'node_modules/warpwalk/dist/site/lessons/guards.md';
const HELLO = `#include <cstdio>
__global__ void hello() { printf("thread %d\\n", threadIdx.x); }
int main() { hello<<<1, 2>>>(); cudaDeviceSynchronize(); }`;

const scratch = mkdtempSync(path.join(tmpdir(), 'warpwalk-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
// What `npm run` exports would point the inner npm back at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_(?!config_)|npm_config_local_prefix|INIT_CWD)/.test(name),
  ),
);

function inFolder(name, program, ...args) {
  const cwd = path.join(scratch, name);
  mkdirSync(cwd, { recursive: true });
  execFileSync(program, args, { cwd, env, stdio: ['ignore', 'ignore', 'inherit'] });
  return cwd;
}

async function trySite(address) {
  const get = async (name) => {
    const response = await fetch(address + name);
    assert.equal(response.status, 200, name);
    return response.text();
  };
  await get(/<script[^>]+src="([^"]+)"/.exec(await get(''))[1]);
  await get('lessons/course.yaml');
  assert.match(await get('notices.txt'), /SIL OPEN FONT LICENSE/);
  assert.equal((await fetch(`${address}package.json`)).status, 404);
}

async function tryInstall(name, source) {
  const cwd = inFolder(
    name,
    'npm',
    'install',
    '--prefix=.',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    source,
  );
  const command = path.join(cwd, 'node_modules/.bin/warpwalk');
  const warpwalk = (...args) => spawnSync(command, args, { cwd, encoding: 'utf8' });
  writeFileSync(path.join(cwd, 'hello.cu'), HELLO);

  assert.ok(readdirSync(path.join(cwd, 'node_modules/warpwalk')).includes('LICENSE'));
  for (const each of ['serve', 'run', 'link', 'grade'])
    assert.match(warpwalk(each, '--help').stdout, /Examples:/);
  assert.equal(warpwalk('run', 'hello.cu').stdout, 'thread 0\nthread 1\n');
  assert.match(warpwalk('run', 'absent.cu').stderr, /cannot read absent\.cu/);
  assert.match(warpwalk('link', 'hello.cu').stdout, /^http:\S+#p\d\.[\w-]+\n$/);
  const [grade] = JSON.parse(warpwalk('grade', LESSON, 'hello.cu', '--json').stdout).grades;
  assert.equal(grade.score, 0, 'a program that does not do the exercise');
  await whileServing(command, trySite);
  process.stdout.write(`From ${name}: serve, run, link and grade work.\n`);
}

const clone = inFolder('clone', 'git', 'clone', '--quiet', ROOT, '.');
inFolder('clone', 'npm', 'pack', '--loglevel=error');
await tryInstall(
  'a tarball',
  path.join(
    clone,
    readdirSync(clone).find((name) => name.endsWith('.tgz')),
  ),
);
await tryInstall('a git URL', `git+${pathToFileURL(ROOT)}`);
