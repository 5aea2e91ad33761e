// Times `warpwalk grade` on a class's worth of different answers to a built-in lesson. Build first.
// Usage: npm run bench:grade -- [SUBMISSIONS] [LESSON]

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';
import process from 'node:process';

const TARGET_SECONDS_EACH = 120 / 200;
const count = Number(process.argv[2] ?? 200);
const id = process.argv[3] ?? 'tiled-matmul';
const root = join(import.meta.dirname, '..');
const command = process.env.WARPWALK_COMMAND ?? join(root, 'dist/cli/warpwalk.js');
const lesson = join(root, 'public/lessons', `${id}.md`);
const folder = mkdtempSync(join(tmpdir(), 'warpwalk-'));
const warpwalk = (...args) =>
  execFileSync(process.execPath, [command, ...args], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: 'pipe',
  });

warpwalk('lesson', lesson, '--quiet', '--programs', '.');
const solved = readdirSync(join(folder, id)).find((name) => name.endsWith('_solution'));
const starter = solved.replace(/_solution$/, '');
const [right, wrong] = [solved, starter].map((name) =>
  readFileSync(join(folder, id, name, `${starter}.cu`), 'utf8'),
);

// Right answers run every case, and wrong ones are searched for their replay links. No two texts share a compile.
const names = Array.from({ length: count }, (_, index) => `student-${index}.cu`);
names.forEach((name, index) =>
  writeFileSync(join(folder, name), `// Student ${index}\n${index % 3 === 2 ? wrong : right}`),
);

const start = performance.now();
const { grades } = JSON.parse(warpwalk('grade', lesson, ...names, '--json'));
const seconds = (performance.now() - start) / 1000;
rmSync(folder, { recursive: true });

if (grades.some(({ passed, status }, index) => status !== 'graded' || passed === (index % 3 === 2)))
  throw new Error('A submission got the wrong grade.');
process.stdout.write(
  `${count} submissions to ${id}: ${seconds.toFixed(1)} s on ${availableParallelism()} cores (target ${(count * TARGET_SECONDS_EACH).toFixed(0)} s)\n`,
);
