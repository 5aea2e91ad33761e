// What a file is to Warpwalk, going by its name.

const SOURCE = /\.(?:cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|inc|tpp)$/i;
/** Folders and files that tools leave in a project. */
const CLUTTER =
  /(?:^|\/)(?:\.[^/]|(?:__MACOSX|node_modules|CMakeFiles|__pycache__)(?:\/|$))|\.(?:o|obj|a|so|lib|exp|dll|exe|pdb|ilk|idb|tlog|sln|suo|vcxproj(?:\.\w+)?|nsys-rep|ncu-rep|qdrep|nvvp|pdf|docx?|pptx?|xlsx?|mp4)$|(?:^|\/)(?:a\.out|Thumbs\.db)$/i;
const PAPERWORK =
  /(?:^|\/)(?:Makefile|CMakeLists\.txt|LICEN[CS]E|README)[^/]*$|\.(?:md|sh|bat|py|cmake|mk|sbatch|slurm)$/i;

export const isSourceName = (name: string) => SOURCE.test(name);
export const isLessonName = (name: string) => /\.(?:md|markdown)$/i.test(name);
export const isZipName = (name: string) => /\.zip$/i.test(name);
export const isNotebookName = (name: string) => /\.ipynb$/i.test(name);
export const isOtherArchive = (name: string) => /\.(?:rar|7z|tar|tgz|tar\.\w+)$/i.test(name);
/** Never read from a folder or a zip. */
export const isClutter = (path: string) => CLUTTER.test(path);
/** Not what a program would read, unless its source says so. */
export const isPaperwork = (path: string) => PAPERWORK.test(path) || isNotebookName(path) || isZipName(path);

/** The most that Warpwalk takes from disk. A zip counts as it is unpacked. */
export const INTAKE_LIMITS = {
  fileBytes: 64 * 2 ** 20,
  totalBytes: 256 * 2 ** 20,
  sourceBytes: 16 * 2 ** 20,
  files: 10_000,
};

export const megabytes = (bytes: number) => `${bytes / 2 ** 20} MB`;

export function describeTooLarge(name: string): string {
  return `${name} is too large: a file may hold up to ${megabytes(INTAKE_LIMITS.fileBytes)}.`;
}

export function describeLeftOut(names: readonly string[]): string {
  const which = names.length > 1 ? `${names[0]} and ${names.length - 1} more were` : `${names[0]} was`;
  return `${which} left out: input files may hold up to ${megabytes(INTAKE_LIMITS.fileBytes)}.`;
}

/** Its message is written for the user. */
export class IntakeError extends Error {
  constructor(
    message: string,
    /** The files may be fine, but they are too large or too many. */
    readonly isLimit = false,
  ) {
    super(message);
  }
}

export function refuseCount(count: number, what: string): void {
  if (count <= INTAKE_LIMITS.files) return;
  const most = INTAKE_LIMITS.files.toLocaleString('en');
  throw new IntakeError(`${what} has more than ${most} files. Open only the program’s own folder.`, true);
}
