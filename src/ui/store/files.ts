import type { Fix } from '../../ir/diagnostic';
import type { Span } from '../../ir/span';
import type { DataFile, Project } from '../../share';
import { describeTooLarge, INTAKE_LIMITS, isSourceName } from '../../worker/client';
import { forgetStops } from '../debugger/store';
import { EXAMPLES } from '../examples';
import { adjustProject, isDiverted, save } from './autosave';
import { isAnotherProgram } from './place';
import { abandonRun, rerunSoon, runFromStart } from './run';
import { NO_RUN, notify, useStore } from './state';

export const UNTITLED = 'Untitled';

const project = () => useStore.getState().project;

export function changeProject(change: Partial<Project>, activeFile = useStore.getState().activeFile): void {
  useStore.setState({ project: { ...project(), ...change }, activeFile });
  save(project());
  rerunSoon();
}

export function renameProject(title: string): void {
  useStore.setState({ project: { ...project(), title } });
  document.title = `${title} · Warpwalk`;
  save(project());
}

export function changeSettings(
  settings: Partial<Pick<Project, 'gpu' | 'targets' | 'secondProcess' | 'seed' | 'registers' | 'choices'>>,
): void {
  // Warps were chosen for one GPU's schedule.
  adjustProject('gpu' in settings || 'seed' in settings ? { choices: undefined, ...settings } : settings);
  rerunSoon();
}

export function showFile(activeFile: number): void {
  useStore.setState({ activeFile });
}

export function showInEditor(span: Span): void {
  if (span.file < project().files.length) useStore.setState({ activeFile: span.file, reveal: { ...span } });
}

const textsOf = (files: Project['files']) => files.map(({ text }) => text);

function firstKernel(files: Project['files']): string | undefined {
  return /__global__\s+void\s+(?!__)(\w+)/.exec(textsOf(files).join('\n'))?.[1];
}

/** The last program's picture, place, breakpoints and typed input would all mislead. Undo still brings its text back. */
function replaceProgram(files: Project['files']): void {
  const old = project();
  const named = ![UNTITLED, firstKernel(old.files), ...EXAMPLES.map(({ title }) => title)].includes(
    old.title,
  );
  abandonRun();
  forgetStops();
  useStore.setState({ ...NO_RUN, showAllOutput: true, project: { ...old, files, typed: [] } });
  if (named) save(project());
  else renameProject(firstKernel(files) ?? UNTITLED);
  runFromStart({ atKernel: true });
}

export function editFile(file: number, text: string): void {
  const files = project().files.with(file, { ...project().files[file], text });
  if (!isDiverted() && isAnotherProgram(textsOf(project().files), textsOf(files))) replaceProgram(files);
  else changeProject({ files });
}

function edited(text: string, edits: Fix['edits']): string {
  const lineStarts = [
    0,
    ...Array.from(text.matchAll(/\r\n?|\n/g), ({ index, 0: end }) => index + end.length),
  ];
  const offsetOf = (line: number, column: number) => (lineStarts[line - 1] ?? text.length) + column - 1;
  let result = '';
  let done = 0;
  for (const { span, text: replacement } of edits) {
    result += text.slice(done, offsetOf(span.line, span.column)) + replacement;
    done = Math.max(done, offsetOf(span.endLine, span.endColumn));
  }
  return result + text.slice(done);
}

export function fixedFiles(fix: Fix): Project['files'] {
  const edits = fix.edits.toSorted((a, b) => a.span.line - b.span.line || a.span.column - b.span.column);
  return project().files.map(({ name, text }, file) => ({
    name,
    text: edited(
      text,
      edits.filter(({ span }) => span.file === file),
    ),
  }));
}

export function applyFix(fix: Fix): void {
  changeProject({ files: fixedFiles(fix) });
}

function unusedName(name: string, taken: readonly { name: string }[]): string {
  let candidate = name;
  for (let copy = 2; taken.some((file) => file.name === candidate); copy++) {
    candidate = name.replace(/(\.[^.]*)?$/, `${copy}$1`);
  }
  return candidate;
}

/** A file whose name is taken gets a number, and never replaces the other. */
function withAdded<T extends { name: string }>(files: readonly T[], added: readonly T[]): readonly T[] {
  return added.reduce((all, file) => [...all, { ...file, name: unusedName(file.name, all) }], files);
}

export function addNewFile(name: string): void {
  changeProject({ files: withAdded(project().files, [{ name, text: '' }]) }, project().files.length);
}

export function renameFile(file: number, typed: string): void {
  const { files } = project();
  const name = typed.trim();
  if (name === '' || name === files[file].name) return;
  if (files.some((other) => other.name === name)) return notify(`There is already a file named ${name}.`);
  if (!isSourceName(name))
    return notify('A source file’s name needs an ending such as .cu, .cpp, .cuh or .h.');
  changeProject({ files: files.with(file, { ...files[file], name }) });
}

export function closeFile(file: number): void {
  const { files } = project();
  const { name, text } = files[file];
  if (text.trim() !== '' && !confirm(`Remove ${name} and its code from this program?`)) return;
  changeProject({ files: files.toSpliced(file, 1) }, Math.max(0, file - 1));
}

async function readData(chosen: readonly File[]): Promise<DataFile[]> {
  const read = await Promise.all(
    chosen.map(async (file) => {
      if (file.size > INTAKE_LIMITS.fileBytes) return notify(describeTooLarge(file.name));
      return file.arrayBuffer().then(
        (buffer) => ({ name: file.name, bytes: new Uint8Array(buffer) }),
        () => notify(`${file.name} could not be read.`),
      );
    }),
  );
  return read.filter((file) => file !== undefined);
}

/** A newer copy of an input file replaces the old one, since the program opens it by name. */
function withInputFiles(added: readonly DataFile[]): DataFile[] {
  return [...project().inputFiles.filter((old) => !added.some(({ name }) => name === old.name)), ...added];
}

export function addFiles(added: Pick<Project, 'files' | 'inputFiles'>): void {
  const files = withAdded(project().files, added.files);
  changeProject(
    { files, inputFiles: withInputFiles(added.inputFiles) },
    added.files.length ? files.length - 1 : undefined,
  );
  if (added.inputFiles.length > 0) useStore.setState({ dockTab: 'input' });
}

export async function addInputFiles(chosen: readonly File[]): Promise<void> {
  changeProject({ inputFiles: withInputFiles(await readData(chosen)) });
}

export function removeInputFile(name: string): void {
  changeProject({ inputFiles: project().inputFiles.filter((file) => file.name !== name) });
}
