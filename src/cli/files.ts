// The only bridge between the disk and a program's virtual files.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { ProgramFile } from '../engine';
import { UsageError } from './usage-error';

function readBytes(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new UsageError(`cannot read ${file}`, error);
  }
}

export function readSource(file: string): string {
  return new TextDecoder().decode(readBytes(file));
}

export function readHeader(file: string): string | undefined {
  return existsSync(file) && statSync(file).isFile() ? readSource(file) : undefined;
}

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
