// From the files, folders and zips that people have to one program. The page and the command line share it.
import { SourceFolder } from '../engine/folder';
import { type Entry, notebookFiles, readWithinLimit, unzip } from './entries';
import {
  INTAKE_LIMITS,
  IntakeError,
  isNotebookName,
  isOtherArchive,
  isPaperwork,
  isSourceName,
  isZipName,
  refuseCount,
  megabytes,
} from './file-kinds';
import type { DataFile, SourceText } from './project';

export interface ChosenEntry extends Entry {
  /** It came with a folder. A file that the user picked by itself is always wanted. */
  readonly inFolder?: boolean;
}

export interface ProgramFiles {
  /** The one with `main` is first. */
  readonly files: readonly SourceText[];
  readonly inputFiles: readonly DataFile[];
  /** Data that did not fit. */
  readonly leftOut: readonly string[];
}

const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);
const totalSize = (entries: readonly Entry[]) => entries.reduce((sum, { size }) => sum + size, 0);

/** What each string ends with, after any folders. */
function namesInStrings(text: string): string[] {
  return Array.from(text.matchAll(/"([^"\r\n]*)"/g), ([, content]) => content.split(/[/\\]/).at(-1) ?? '');
}

async function unpacked(entry: ChosenEntry): Promise<ChosenEntry[]> {
  if (entry.inFolder) return [entry];
  if (isOtherArchive(entry.name))
    throw new IntakeError(
      `${entry.name} is an archive that Warpwalk cannot unpack. Open its folder, or a zip.`,
    );
  const open = isZipName(entry.name) ? unzip : isNotebookName(entry.name) ? notebookFiles : undefined;
  return open ? (await open(entry)).map((each) => ({ ...each, inFolder: true })) : [entry];
}

export class Intake {
  private readonly folder: SourceFolder;

  private constructor(
    private readonly entries: readonly ChosenEntry[],
    readonly sources: readonly SourceText[],
  ) {
    this.folder = new SourceFolder(sources);
  }

  /** Reads the source. Data is read once the program is known. */
  static async of(chosen: readonly ChosenEntry[]): Promise<Intake> {
    const byName = new Map<string, ChosenEntry>();
    for (const entry of chosen) for (const each of await unpacked(entry)) byName.set(each.name, each);
    const entries = [...byName.values()].sort((a, b) =>
      a.inFolder && b.inFolder
        ? a.name.localeCompare(b.name, 'en', { numeric: true })
        : Number(a.inFolder ?? 0) - Number(b.inFolder ?? 0),
    );
    refuseCount(entries.length, 'This');
    const code = entries.filter(({ name }) => isSourceName(name));
    if (totalSize(code) > INTAKE_LIMITS.sourceBytes) {
      const most = megabytes(INTAKE_LIMITS.sourceBytes);
      throw new IntakeError(
        `There is more than ${most} of source here. Open only the program’s own files.`,
        true,
      );
    }
    const sources: SourceText[] = [];
    for (const entry of code)
      sources.push({ name: entry.name, text: new TextDecoder().decode(await readWithinLimit(entry)) });
    return new Intake(entries, sources);
  }

  /** The files that define `main`. */
  mains(): SourceText[] {
    return this.folder.mains();
  }

  /** Without `main`, all the source is taken. */
  async program(main?: string): Promise<ProgramFiles> {
    const start = this.sources.find(({ name }) => name === main);
    const picked = new Set(this.entries.filter(({ inFolder }) => !inFolder).map(({ name }) => name));
    const alone = this.mains().length < 2;
    const files = start
      ? [
          ...new Set([
            ...this.folder.programOf(start),
            ...this.sources.filter(({ name }) => alone && picked.has(name)),
          ]),
        ]
      : this.sources;
    return { files, ...(await this.dataFor(files, alone || !start ? '' : folderOf(start.name))) };
  }

  /** What the user picked or the source names, and then whatever else lies under `home`, while there is room. */
  private async dataFor(files: readonly SourceText[], home: string): Promise<Omit<ProgramFiles, 'files'>> {
    const quoted = new Set(files.flatMap(({ text }) => namesInStrings(text)));
    const data = this.entries.filter(({ name }) => !isSourceName(name));
    const named = data.filter(
      ({ name, inFolder }) => !inFolder || quoted.has(name.slice(folderOf(name).length)),
    );
    const nearby = data.filter(({ name }) => name.startsWith(home) && !isPaperwork(name));
    const inputFiles: DataFile[] = [];
    const leftOut: string[] = [];
    let total = 0;
    for (const entry of new Set([...named, ...nearby])) {
      const room = named.includes(entry) ? INTAKE_LIMITS.totalBytes : INTAKE_LIMITS.fileBytes;
      if (entry.size > INTAKE_LIMITS.fileBytes || total + entry.size > room) {
        leftOut.push(entry.name);
      } else {
        total += entry.size;
        inputFiles.push({ name: entry.name, bytes: await entry.read() });
      }
    }
    return { inputFiles, leftOut };
  }
}
