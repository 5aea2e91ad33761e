// Files that the user has chosen, before any is read, and what lies inside a zip or a notebook.
import { type UnzipOptions, unzipSync } from 'fflate';
import * as z from 'zod/mini';
import { normalizePath } from '../engine/folder';
import {
  describeTooLarge,
  INTAKE_LIMITS,
  IntakeError,
  isClutter,
  isSourceName,
  megabytes,
  refuseCount,
} from './file-kinds';

export interface Entry {
  /** With its folders, between forward slashes. */
  readonly name: string;
  readonly size: number;
  read(): Promise<Uint8Array>;
}

export function readWithinLimit({ name, size, read }: Entry): Promise<Uint8Array> {
  if (size <= INTAKE_LIMITS.fileBytes) return read();
  throw new IntakeError(describeTooLarge(name), true);
}

/** Deflate never makes data much longer, so such a size is false, and the data may be far more. */
const understated = (packed: number, unpacked: number) => packed > unpacked * 1.1 + 1000;

export async function unzip(zip: Entry): Promise<Entry[]> {
  const bytes = await readWithinLimit(zip);
  const unpack = (filter: UnzipOptions) => {
    try {
      return unzipSync(bytes, filter);
    } catch (error) {
      if (error instanceof IntakeError) throw error;
      throw new IntakeError(
        `${zip.name} cannot be unpacked: it is damaged, cut short or locked with a password.`,
      );
    }
  };
  const pathOf = (name: string) => normalizePath(name).replace(/^(?:\.\.\/|\/)+/, '');
  let [count, total] = [0, 0];
  const wanted = new Set<string>();
  unpack({
    filter({ name, size, originalSize }) {
      refuseCount(++count, zip.name);
      if (understated(size, originalSize)) throw new RangeError(name);
      if (/[\\/]$/.test(name) || isClutter(pathOf(name))) return false;
      wanted.add(name);
      if ((total += originalSize) <= INTAKE_LIMITS.totalBytes) return false;
      throw new IntakeError(
        `${zip.name} is too large: a zip may unpack to ${megabytes(INTAKE_LIMITS.totalBytes)}.`,
        true,
      );
    },
  });
  return Object.entries(unpack({ filter: ({ name }) => wanted.has(name) })).map(([name, content]) =>
    entryOf(pathOf(name), content),
  );
}

function entryOf(name: string, bytes: Uint8Array): Entry {
  return { name, size: bytes.length, read: async () => bytes };
}

const notebookSchema = z.object({
  cells: z.array(z.object({ source: z.union([z.string(), z.array(z.string())]) })),
});
const LONGEST_HEADING = 1000;
const CODE_CELL =
  /^\s*%%(?:(?:write)?file\s+(-a\s+)?["']?([^\r\n"']+)|cu(?:da\w*)?\b(?:.*(?:-n|--name)[ =]["']?([^\s"']+))?).*\r?\n/;

/** The files that a Jupyter notebook's cells write or compile. As when it runs, a later cell replaces an earlier. */
export async function notebookFiles(notebook: Entry): Promise<Entry[]> {
  const text = new TextDecoder().decode(await readWithinLimit(notebook));
  let cells: string[];
  try {
    cells = notebookSchema.parse(JSON.parse(text)).cells.map(({ source }) => [source].flat().join(''));
  } catch {
    throw new IntakeError(`${notebook.name} is damaged, or is not a Jupyter notebook.`);
  }
  const files = new Map<string, string>();
  cells.forEach((cell, index) => {
    const [heading, append, written, named] = CODE_CELL.exec(cell.slice(0, LONGEST_HEADING)) ?? [];
    if (heading === undefined) return;
    const name = normalizePath(
      written?.trim() ?? (named && isSourceName(named) ? named : `cell${index + 1}.cu`),
    );
    files.set(name, (append ? (files.get(name) ?? '') : '') + cell.slice(heading.length));
  });
  return [...files].map(([name, code]) => entryOf(name, new TextEncoder().encode(code)));
}
