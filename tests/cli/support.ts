// The built command, as scripts use it. `npm test` builds it first.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { bin } from '../../package.json';

/** `WARPWALK_COMMAND` names another build to test, such as an installed one. */
export const COMMAND =
  process.env.WARPWALK_COMMAND ?? path.resolve(import.meta.dirname, '../..', bin.warpwalk);

/** Runs it in a new folder that holds `files`, with the heap that the limits are stated for. */
export function warpwalk(files, args, input = '') {
  const cwd = mkdtempSync(path.join(tmpdir(), 'warpwalk-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    writeFileSync(path.join(cwd, name), content);
  }
  const command = ['--max-old-space-size=1024', COMMAND, ...args];
  return {
    cwd,
    ...spawnSync(process.execPath, command, { cwd, input, encoding: 'utf8', maxBuffer: 2 ** 28 }),
  };
}
