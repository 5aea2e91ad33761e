// A program as a folder that nvcc builds.
import { strToU8, type Zippable, zipSync } from 'fflate';
import { PROFILES } from '../engine';
import { HELPER_FOLDER, plainPath, planBuild } from '../engine/build-plan';
import { programName, type Project, splitArguments } from './project';

const UNIX = 3;
const EXECUTABLE = 0o100755 << 16;

function quoted(word: string): string {
  return /^[\w./=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function architectures({ gpu, targets = [] }: Project): string[] {
  if (targets.length === 0) return [`-arch="\${ARCH:-sm_${PROFILES[gpu].capability}}"`];
  return targets.map((code) => `-gencode arch=compute_${code.split('_')[1]},code=${code}`);
}

function script(about: string, command: readonly string[]): string {
  return ['#!/bin/sh', `# ${about}`, 'cd "$(dirname "$0")" || exit', command.join(' '), ''].join('\n');
}

/** The folder's contents by path. A name of our own gives way to one of the program's. */
function nvccFiles(project: Project): Map<string, { bytes: Uint8Array; executable: boolean }> {
  const { files, units, libraries } = planBuild(project.files);
  const contents = new Map<string, { bytes: Uint8Array; executable: boolean }>();
  const unused = (name: string): string =>
    [...contents.keys()].some((path) => `${path}/`.startsWith(`${name}/`)) ? unused(`_${name}`) : name;
  const add = (name: string, content: string | Uint8Array, executable = false) => {
    const path = unused(name);
    contents.set(path, { bytes: typeof content === 'string' ? strToU8(content) : content, executable });
    return path;
  };
  for (const { name, text } of files) add(name, text);
  for (const { name, bytes } of project.inputFiles) add(plainPath(name) || 'input', bytes);

  const stdin = project.stdin || project.typed.join('');
  const redirect = stdin ? ['<', add('stdin.txt', stdin)] : [];
  const output = quoted(`./${unused(plainPath(programName(project)) || 'program')}`);
  const helpers = files.some(({ name }) => name.startsWith(`${HELPER_FOLDER}/`))
    ? [`-I${HELPER_FOLDER}`]
    : [];
  const build = [
    'nvcc -std=c++17 -rdc=true --extended-lambda',
    ...architectures(project),
    '-I.',
    ...helpers,
    ...units.map(quoted),
    ...libraries.map((library) => `-l${library}`),
    '-o',
    output,
  ];
  const hint = project.targets?.length ? '' : ' For the GPU in this computer: ARCH=native sh build.sh';
  add('build.sh', script(`Builds the program.${hint}`, build), true);
  add(
    'run.sh',
    script('Runs it with the same arguments and input.', [
      output,
      ...splitArguments(project.args).map(quoted),
      ...redirect,
    ]),
    true,
  );
  return contents;
}

export function nvccZip(project: Project, folder: string): Uint8Array<ArrayBuffer> {
  const entries: Zippable = {};
  for (const [path, { bytes, executable }] of nvccFiles(project))
    entries[`${folder}/${path}`] = executable ? [bytes, { os: UNIX, attrs: EXECUTABLE }] : bytes;
  return zipSync(entries);
}
