import { strToU8, zipSync } from 'fflate';
import type { Project } from '../../share';
import { download } from '../disk';

const STDIN_FILE = 'stdin.txt';

const fileSafe = (name: string) => name.replace(/[\\/:*?"<>|]/g, '_');
/** No name may lead out of the folder that the zip is unpacked in. */
const pathSafe = (path: string) =>
  path
    .split(/[\\/]/)
    .filter((part) => /[^.]/.test(part))
    .map(fileSafe)
    .join('/') || '_';

const inputOf = ({ stdin, typed }: Project) => stdin || typed.join('');

/** Its README has the command that runs it as the page does. */
export function exportedZip(project: Project): Uint8Array<ArrayBuffer> {
  const { title, files, inputFiles, gpu, args } = project;
  const input = inputOf(project);
  const command = [`warpwalk run . --gpu ${gpu}`, args && `-- ${args}`, input && `< ${STDIN_FILE}`];
  const contents: (readonly [string, Uint8Array])[] = [
    ['README.txt', strToU8(`${title}\n\n${command.filter(Boolean).join(' ')}\n`)],
    ...(input ? [[STDIN_FILE, strToU8(input)] as const] : []),
    ...inputFiles.map(({ name, bytes }) => [pathSafe(name), bytes] as const),
    ...files.map(({ name, text }) => [pathSafe(name), strToU8(text)] as const),
  ];
  // Stored as they are: compressing a large input would hold up the page.
  return zipSync(Object.fromEntries(contents), { level: 0 });
}

/** One source file by itself is that file, and anything more is a zip. */
export function exportProgram(project: Project): void {
  const { title, files, inputFiles, args } = project;
  if (files.length + inputFiles.length === 1 && !args && !inputOf(project))
    download(files[0].name.replace(/^.*\//, ''), files[0].text);
  else download(`${fileSafe(title) || 'program'}.zip`, new Blob([exportedZip(project)]));
}
