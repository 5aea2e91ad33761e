import type { Viewpoint } from '../engine/viewpoint';
import type { ChosenWarp } from '../engine/debug/choices';

export const GPUS = ['toy', 'h100', 't4'] as const;
export type Gpu = (typeof GPUS)[number];

export interface SourceText {
  readonly name: string;
  readonly text: string;
}

export interface DataFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Bookmark extends Viewpoint {
  readonly title: string;
  /** The view stays hidden until it is revealed. */
  readonly predict?: boolean;
}

/** Everything that decides a run. A link and a saved program each hold one. */
export interface Project {
  readonly title: string;
  readonly files: readonly SourceText[];
  readonly gpu: Gpu;
  /** The command line after the program's name, as typed. */
  readonly args: string;
  /** Prepared standard input. When it is empty, the program asks at the console. */
  readonly stdin: string;
  /** The lines typed at the console so far, each with its newline. An empty one ends the input. */
  readonly typed: readonly string[];
  readonly inputFiles: readonly DataFile[];
  /** The `code=` of each `-gencode`, such as `sm_80` or `compute_80`. With none, the build suits the GPU. */
  readonly targets?: readonly string[];
  /** Another process takes every other time slice of the GPU. */
  readonly secondProcess?: boolean;
  /** Chooses the order in which warps run. */
  readonly seed?: number;
  /** The places that a lecture visits, in order. */
  readonly bookmarks?: readonly Bookmark[];
  /** Warps chosen by hand, in order. */
  readonly choices?: readonly ChosenWarp[];
  /** Registers for each thread, by kernel name, in place of the estimate. */
  readonly registers?: Readonly<Record<string, number>>;
}

export function createProject(title: string, files: readonly SourceText[], gpu: Gpu): Project {
  return { title, files, gpu, args: '', stdin: '', typed: [], inputFiles: [] };
}

/** What the program is called on its command line. */
export function programName({ files }: Project): string {
  return `./${files[0].name.replace(/^.*\/|\.\w+$/g, '')}`;
}

/** Splits a command line as a shell would: at spaces, except inside quotes or after a backslash. */
export function splitArguments(line: string): string[] {
  const words = line.match(/(?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) =>
    word.replace(
      /\\(.)|"((?:\\.|[^"\\])*)"|'([^']*)'/g,
      (_, escaped?: string, doubleQuoted?: string, singleQuoted?: string) =>
        escaped ?? singleQuoted ?? (doubleQuoted ?? '').replace(/\\(["\\])/g, '$1'),
    ),
  );
}
