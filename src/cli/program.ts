// From the paths on a command line to one program.
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import type { SourceText } from '../share';
import {
  describeLeftOut,
  IntakeError,
  isClutter,
  isNotebookName,
  isOtherArchive,
  isSourceName,
  isZipName,
  refuseCount,
} from '../share/file-kinds';
import type { ChosenEntry, ProgramFiles } from '../share/intake';
import { readBytes, readSource } from './files';
import { UsageError } from './usage-error';

export interface Program extends Omit<ProgramFiles, 'leftOut'> {
  /** The files' names are paths on disk, as those from a zip are not. */
  readonly onDisk: boolean;
}

const MOST_LISTED = 20;

const isPacked = (file: string) => isZipName(file) || isNotebookName(file) || isOtherArchive(file);
const statOf = (file: string) => statSync(file, { throwIfNoEntry: false });

/** Plain source files need none of its zip and notebook readers. */
const intakeOf = async (entries: ChosenEntry[]) => (await import('../share/intake')).Intake.of(entries);

function entryAt(file: string, inFolder: boolean): ChosenEntry {
  const name = file.split(path.sep).join('/');
  return { name, inFolder, size: statOf(file)?.size ?? 0, read: async () => readBytes(file) };
}

/** Symbolic links are not followed, so a submission cannot point outside itself. */
function entriesUnder(root: string): ChosenEntry[] {
  const entries: ChosenEntry[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const child of readdirSync(folder, { withFileTypes: true })) {
      if (isClutter(child.name)) continue;
      if (child.isDirectory()) folders.push(path.join(folder, child.name));
      else if (child.isFile()) entries.push(entryAt(path.join(folder, child.name), true));
    }
    refuseCount(entries.length + folders.length, root);
  }
  return entries;
}

function chooseMain(mains: readonly string[], wanted: string | undefined, where: string): string | undefined {
  const ending = wanted?.replaceAll('\\', '/').replace(/^\.\//, '');
  const fitting = mains.filter(
    (name) => ending === undefined || name.endsWith(`/${ending}`) || name === ending,
  );
  if (fitting.length === 1 || (mains.length === 0 && !wanted)) return fitting.at(0);
  if (ending !== undefined && mains.includes(ending)) return ending;
  const choices = fitting.length > 0 ? fitting : mains;
  const more = choices.length > MOST_LISTED ? [`and ${choices.length - MOST_LISTED} more`] : [];
  const problem = fitting.length > 0 ? 'several programs' : `no main() in ${wanted}`;
  const advice = choices.length > 0 ? '; choose one with --main FILE:' : '';
  throw new UsageError(
    [`${where} has ${problem}${advice}`, ...choices.slice(0, MOST_LISTED), ...more].join('\n  '),
  );
}

/** Beside a source file, a file of another kind is data, as in the page. */
function readPlainFiles(paths: readonly string[]): Program {
  const data = paths.some(isSourceName) ? paths.filter((file) => !isSourceName(file)) : [];
  const argument = data.find((file) => !statOf(file));
  if (argument !== undefined)
    throw new UsageError(`there is no file ${argument}; the program's own arguments go after --`);
  return {
    files: paths.filter((file) => !data.includes(file)).map((name) => ({ name, text: readSource(name) })),
    inputFiles: data.map((file) => ({ name: path.basename(file), bytes: readBytes(file) })),
    onDisk: true,
  };
}

/** Source files are taken as they are. From a folder, a zip or a notebook, only the files of one program are. */
export async function readProgram(
  paths: readonly string[],
  { main }: { readonly main?: string } = {},
): Promise<Program> {
  try {
    const isFolder = (file: string) => statOf(file)?.isDirectory();
    if (main === undefined && !paths.some((file) => isPacked(file) || isFolder(file)))
      return readPlainFiles([...new Set(paths)]);
    const intake = await intakeOf(
      paths.flatMap((file) => (isFolder(file) ? entriesUnder(file) : entryAt(file, false))),
    );
    const mains = intake.mains().map(({ name }) => name);
    const { files, inputFiles, leftOut } = await intake.program(chooseMain(mains, main, paths.join(' ')));
    if (files.length === 0)
      throw new UsageError(`${paths.join(' ')} has no source file, such as a .cu or .cpp file`);
    if (leftOut.length > 0) process.stderr.write(`note: ${describeLeftOut(leftOut)}\n`);
    return { files, inputFiles, onDisk: !paths.some(isPacked) };
  } catch (error) {
    throw asUsageError(error, paths.join(' '));
  }
}

/** Every source file of one file, folder, zip or notebook, whichever programs they make. */
export async function readSources(file: string): Promise<readonly SourceText[]> {
  try {
    const isFolder = statOf(file)?.isDirectory();
    if (!isFolder && !isPacked(file)) return [{ name: file, text: readSource(file) }];
    return (await intakeOf(isFolder ? entriesUnder(file) : [entryAt(file, false)])).sources;
  } catch (error) {
    throw asUsageError(error, file);
  }
}

function asUsageError(error: unknown, where: string): unknown {
  if (error instanceof IntakeError) return new UsageError(error.message, undefined, error.isLimit);
  return error instanceof Error && 'syscall' in error ? new UsageError(`cannot read ${where}`, error) : error;
}
