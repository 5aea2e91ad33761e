// Opens what the user chose or dropped. Loaded on first use.
import type { ProgramFiles } from '../../share/intake';
import { createProject, describeLeftOut, EngineWorker, INTAKE_LIMITS, isClutter } from '../../worker/client';
import type { ChosenFile, ProgramChoice, Refusal } from '../../worker/files';
import { addFiles } from '../store/files';
import { openOwnProject } from '../store/open';
import { notify, useStore } from '../store/state';
import { useLibrary } from './state';
import { titleOf } from './title';

const SLOW_MS = 400;

function pick(choices: readonly ProgramChoice[]): Promise<string | undefined> {
  useLibrary.getState().picking?.onPick();
  return new Promise((resolve) => {
    const onPick = (name?: string) => {
      useLibrary.setState({ picking: undefined });
      resolve(name);
    };
    useLibrary.setState({ picking: { choices, onPick } });
  });
}

/** Takes off the folders that every file lies in. */
function withShortNames({ files, inputFiles, leftOut }: ProgramFiles): ProgramFiles {
  const names = [...files, ...inputFiles].map(({ name }) => name);
  let folder = names.at(0)?.replace(/[^/]*$/, '') ?? '';
  while (!names.every((name) => name.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  const shorten = <T extends { name: string }>(file: T) => ({
    ...file,
    name: file.name.slice(folder.length),
  });
  return { files: files.map(shorten), inputFiles: inputFiles.map(shorten), leftOut };
}

function accepted<T extends object>(answer: T | Refusal): T {
  if ('refusal' in answer) throw new Error(answer.refusal);
  return answer;
}

/** `take` gets one program's files, or all the files if `whole`. It has a worker of its own, so the run goes on. */
async function read(
  chosen: readonly ChosenFile[],
  whole: boolean,
  take: (program: ProgramFiles, main: string | undefined, mains: readonly string[]) => void,
): Promise<void> {
  const worker = new EngineWorker();
  const slow = setTimeout(() => notify('Reading the files…'), SLOW_MS);
  try {
    const wanted = chosen.filter(({ path }) => !path.includes('/') || !isClutter(path.replace(/^[^/]*/, '')));
    const choices = accepted(
      await worker.call<ProgramChoice[] | Refusal>((engine) => engine.findPrograms(wanted)),
    );
    clearTimeout(slow);
    notify('');
    const several = choices.length > 1 && !whole;
    if (several) useLibrary.setState({ pickAgain: () => read(chosen, whole, take) });
    const main = whole ? undefined : several ? await pick(choices) : choices.at(0)?.name;
    if (several && !main) return;
    const program = accepted(await worker.call<ProgramFiles | Refusal>((engine) => engine.takeProgram(main)));
    take(
      withShortNames(program),
      main,
      choices.map(({ name }) => name),
    );
    if (program.leftOut.length > 0) notify(describeLeftOut(program.leftOut));
  } catch (error) {
    notify(error instanceof Error ? error.message : 'The files could not be read.');
  } finally {
    clearTimeout(slow);
    worker.discard('The files have been read.');
  }
}

function open(
  chosen: readonly ChosenFile[],
  { files, inputFiles }: ProgramFiles,
  main: string | undefined,
  mains: readonly string[],
): void {
  if (files.length === 0) return notify('There is no source file here, such as a .cu, .cpp or .h file.');
  const title = titleOf(main ?? files[0].name, mains, chosen.length === 1 ? chosen[0].path : undefined);
  openOwnProject({ ...createProject(title, files, useStore.getState().project.gpu), inputFiles });
}

/** One lesson, or a course with its lessons. Gives false for anything else. */
async function openLessons(chosen: readonly ChosenFile[]): Promise<boolean> {
  const isCourse = chosen.some(({ file }) => file.name === 'course.yaml');
  if (!isCourse && !(chosen.length === 1 && /\.(?:md|markdown)$/i.test(chosen[0].path))) return false;
  await (await import('../lesson/open')).openLessonFiles(chosen.map(({ file }) => file));
  return true;
}

export async function openFromDisk(chosen: readonly ChosenFile[]): Promise<void> {
  if (!(await openLessons(chosen))) await read(chosen, false, (...taken) => open(chosen, ...taken));
}

export function addFromDisk(chosen: readonly ChosenFile[]): Promise<void> {
  return read(chosen, true, addFiles);
}

/** Stops once past the limit, which the worker then reports. */
async function filesUnder(roots: readonly FileSystemEntry[]): Promise<ChosenFile[]> {
  const found: ChosenFile[] = [];
  const queue = [...roots];
  for (const entry of queue) {
    if (found.length > INTAKE_LIMITS.files) break;
    if (entry.isFile) {
      const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
      found.push({ path: entry.fullPath.slice(1), file });
      continue;
    }
    // A reader gives a folder's entries a batch at a time.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nextBatch = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
      queue.push(...batch.filter(({ name }) => !isClutter(name)));
  }
  return found;
}

/** Headers, data, and source that an incomplete program may be waiting for join the open program. The rest opens anew. */
export async function takeDropped(
  files: readonly ChosenFile[],
  folders: readonly FileSystemEntry[],
): Promise<void> {
  const inside = await filesUnder(folders).catch(() => notify('That folder could not be read.'));
  if (!inside) return;
  const chosen = [...files, ...inside];
  if (await openLessons(chosen)) return;
  await read(chosen, false, (program, main, mains) => {
    const incomplete = useStore
      .getState()
      .diagnostics.some(({ code }) => /^(?:missing-header|undefined-)/.test(code));
    const compiled = program.files.some(({ name }) => /\.(?:cu|c|cc|cpp|cxx)$/i.test(name));
    const empty = program.files.length + program.inputFiles.length === 0;
    if (main || empty || (compiled && !incomplete)) open(chosen, program, main, mains);
    else addFiles(program);
  });
}
