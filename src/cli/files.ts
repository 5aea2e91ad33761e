// The only bridge between the disk and a program's virtual files.
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import type { CompileInput, ProgramFile } from '../engine';
import { describeTooLarge, INTAKE_LIMITS } from '../share/file-kinds';
import { UsageError } from './usage-error';

const CHUNK_BYTES = 65_536;

/** Stops just past the limit, since a device or a pipe has no size to go by. */
function readStart(file: string): Uint8Array {
  const chunks: Uint8Array[] = [];
  try {
    const descriptor = openSync(file, 'r');
    for (let total = 0; total <= INTAKE_LIMITS.fileBytes;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
    closeSync(descriptor);
  } catch (error) {
    throw new UsageError(`cannot read ${file}`, error);
  }
  return Buffer.concat(chunks);
}

export function readBytes(file: string): Uint8Array {
  const bytes = readStart(file);
  if (bytes.length > INTAKE_LIMITS.fileBytes) throw new UsageError(describeTooLarge(file), undefined, true);
  return bytes;
}

export function readSource(file: string): string {
  return new TextDecoder().decode(readBytes(file));
}

function respell(file: string): string | undefined {
  if (existsSync(file)) return file;
  const folder = file === path.dirname(file) ? undefined : respell(path.dirname(file));
  if (folder === undefined || !statSync(folder).isDirectory()) return undefined;
  const wanted = path.basename(file).toLowerCase();
  const name = readdirSync(folder).find((each) => each.toLowerCase() === wanted);
  return name && path.join(folder, name);
}

/** Lets `#include` read the disk. */
export const DISK_HEADERS: Pick<CompileInput, 'readFile' | 'respell'> = {
  readFile: (file) =>
    existsSync(file) && statSync(file).isFile() ? new TextDecoder().decode(readStart(file)) : undefined,
  respell,
};

/** The program finds it under the path that was given, and under its bare name. */
export function readInputFiles(files: readonly string[]): ProgramFile[] {
  const byPath = files.map((file) => [file, readBytes(file)] as const);
  const byName = new Map([
    ...byPath.map(([file, bytes]) => [path.basename(file), bytes] as const),
    ...byPath,
  ]);
  return [...byName].map(([name, bytes]) => ({ name, bytes }));
}

/** Whatever path the program used, the file lands inside `folder`. */
export function saveOutputFiles(files: readonly ProgramFile[], folder: string): void {
  for (const { name, bytes } of files) {
    const target = path.join(folder, ...name.split(/[\\/]/).filter((part) => part !== '..'));
    try {
      mkdirSync(path.dirname(target), { recursive: true });
      writeFileSync(target, bytes);
    } catch (error) {
      throw new UsageError(`cannot write ${target}`, error);
    }
  }
}
