export interface ProgramFile {
  readonly name: string;
  readonly text: string;
}

export interface CompileInput {
  readonly files: readonly ProgramFile[];
  /** The files to compile and link. By default, each `.cu`, `.cpp`, `.cc` or `.c` file that no other includes. */
  readonly units?: readonly string[];
  readonly includeDirs?: readonly string[];
  readonly defines?: Readonly<Record<string, string>>;
  /** Compute capability times ten; 90 by default. */
  readonly arch?: number;
  /** Asked for an included file that is not among `files`. */
  readonly readFile?: (path: string) => string | undefined;
  /** The true spelling of a path that `readFile` has only in another letter case. */
  readonly respell?: (path: string) => string | undefined;
}

export const DEFAULT_ARCH = 90;

/** For a `HeaderLibrary` to throw when it has a header, but cannot get at it now. */
export class HeaderUnavailable extends Error {}

/** The headers we ship. Work on them is cached for as long as the same object is passed. */
export interface HeaderLibrary {
  read(name: string): string | undefined;
  /** A header's `Digest`, as JSON, if the build made one. */
  digest?(name: string): string | undefined;
  /** The name of the well-known library that this header belongs to, if we lack it. */
  missingLibrary(name: string): string | undefined;
}
