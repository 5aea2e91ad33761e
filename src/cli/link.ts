import path from 'node:path';
import { compileProgram, type GpuName } from '../engine';
import type { Viewpoint } from '../engine/viewpoint';
import { parseLesson } from '../lessons/parse/lesson';
import { createProject, encodeRoute, LinkError, type Route, type SourceText } from '../share';
import { isLessonName } from '../share/file-kinds';
import { DISK_HEADERS, readBytes, readSource } from './files';
import { readProgram } from './program';
import { UsageError } from './usage-error';

export interface LinkOptions {
  readonly base: string;
  readonly gpu: GpuName;
  readonly main?: string;
  readonly title?: string;
  readonly seed?: number;
  readonly view?: Viewpoint['view'];
  readonly include?: readonly string[];
  readonly input?: readonly string[];
  readonly stdin?: string;
  readonly embed?: boolean;
}

function lessonRoute(file: string): Route {
  const text = readSource(file);
  const { mistakes } = parseLesson(text, file);
  const lines = mistakes.map(({ line, message }) => `\n  ${file}:${line}: ${message}`);
  if (lines.length > 0)
    throw new UsageError(`this lesson has mistakes, so its link would not open:${lines.join('')}`);
  return { kind: 'authored', text };
}

/** A link should not say where on its author's disk the files lie. */
function withoutSharedFolder(files: readonly SourceText[]): SourceText[] {
  const paths = files.map(({ name }) => path.resolve(name).split(path.sep));
  const shared = paths[0].findIndex((part, depth) =>
    paths.some((other) => other[depth] !== part || depth === other.length - 1),
  );
  const named = files.map(({ text }, index) => ({ name: paths[index].slice(shared).join('/'), text }));
  return [...new Map(named.map((file) => [file.name, file])).values()];
}

function quoted(argument: string): string {
  return /^[^\s"'\\]+$/.test(argument) ? argument : `"${argument.replace(/["\\]/g, '\\$&')}"`;
}

async function programRoute(paths: string[], options: LinkOptions, args: readonly string[]): Promise<Route> {
  const program = await readProgram(paths, options);
  const reached = program.onDisk
    ? compileProgram({ files: program.files, includeDirs: options.include, ...DISK_HEADERS }).files.filter(
        ({ library }) => !library,
      )
    : program.files;
  const files = withoutSharedFolder(reached);
  const inputs = (options.input ?? []).map((file) => ({ name: path.basename(file), bytes: readBytes(file) }));
  const project = {
    ...createProject(options.title ?? path.parse(files[0].name).name, files, options.gpu),
    args: args.map(quoted).join(' '),
    stdin: options.stdin === undefined ? '' : readSource(options.stdin),
    inputFiles: [...new Map([...program.inputFiles, ...inputs].map((file) => [file.name, file])).values()],
    seed: options.seed,
  };
  return {
    kind: 'program',
    project,
    at: options.view && { view: options.view, moment: { kind: 'kernel-start' } },
  };
}

export async function link(paths: string[], options: LinkOptions, args: readonly string[]): Promise<void> {
  const address = URL.canParse(options.base) ? new URL(options.base) : undefined;
  if (!address || !/^https?:$/.test(address.protocol))
    throw new UsageError(`--base must be the site's whole address, such as https://example.edu/warpwalk/`);
  if (options.seed !== undefined && options.seed >= 2 ** 32)
    throw new UsageError('--seed must be below 4294967296');
  const lessons = paths.filter(isLessonName);
  if (lessons.length > 0 && paths.length > 1)
    throw new UsageError(`a lesson's link holds that one file: give ${lessons[0]} alone`);
  try {
    address.hash = await encodeRoute(
      lessons.length > 0 ? lessonRoute(lessons[0]) : await programRoute(paths, options, args),
    );
  } catch (error) {
    throw error instanceof LinkError ? new UsageError(error.message) : error;
  }
  if (options.embed) address.search += `${address.search && '&'}embed`;
  process.stdout.write(`${address.href}\n`);
}
