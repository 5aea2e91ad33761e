import type { Diagnostic } from '../../ir/diagnostic';
import type { SourceFile } from '../../ir/span';
import { type CompileInput, DEFAULT_ARCH, type HeaderLibrary } from '../input';
import { lex } from '../lex/lexer';
import { error } from '../preprocess/macro';
import type { Source } from '../preprocess/open-file';
import type { IncludeRequest } from '../preprocess/preprocessor';
import { type Library, libraryFor } from './library';
import { baseName, normalizePath, resolvePath } from './paths';

/** Every file of one compile, and how an `#include` finds one. */
export class Sources {
  readonly library: Library;
  /** In the order given. */
  readonly own: readonly Source[];
  private readonly byPath: Map<string, Source | undefined>;

  constructor(
    readonly input: CompileInput,
    headers: HeaderLibrary,
  ) {
    this.library = libraryFor(headers, input.files.length, input.arch ?? DEFAULT_ARCH);
    this.own = input.files.map(({ name, text }, index) => ({
      index,
      name,
      library: false,
      lexed: lex(text, index),
    }));
    this.byPath = new Map(this.own.map((source) => [normalizePath(source.name), source]));
  }

  /** The program's own files come first. */
  get files(): SourceFile[] {
    return [
      ...this.input.files.map(({ name, text }) => ({ name, text, library: false })),
      ...this.library.files,
    ];
  }

  /** Whether any of the student's files, of those read so far, matches. */
  mention(pattern: RegExp): boolean {
    return this.files.some(({ library, text }) => !library && pattern.test(text));
  }

  /** One of the program's files, or one on disk. */
  at(path: string): Source | undefined {
    const name = normalizePath(path);
    if (!this.byPath.has(name)) {
      const text = this.input.readFile?.(name);
      this.byPath.set(
        name,
        text === undefined ? undefined : this.library.add({ name, text, library: false }),
      );
    }
    return this.byPath.get(name);
  }

  find({ name, angled, from }: IncludeRequest): Source | undefined {
    for (const folder of [...(angled ? [] : [`${from.name}/..`]), ...(this.input.includeDirs ?? [])]) {
      const source = this.at(resolvePath(folder, name));
      if (source) return source;
    }
    // Tabs in the page have no folders, so there `"../common/book.h"` finds the one tab of that name.
    const tabs =
      angled || this.input.readFile ? [] : this.own.filter((each) => baseName(each.name) === baseName(name));
    return this.library.source(normalizePath(name)) ?? (tabs.length === 1 ? tabs[0] : undefined);
  }

  describeMissing({ name, angled, span }: IncludeRequest): Diagnostic {
    const path = normalizePath(name.trim());
    const own = this.own.find((each) => baseName(each.name).toLowerCase() === baseName(path).toLowerCase());
    const library = own ? undefined : this.library.headers.missingLibrary(path);
    if (library)
      return error('unsupported', `Warpwalk does not support ${library}, which \`${name}\` belongs to`, span);
    const missing = error('missing-header', `cannot find the header \`${name}\``, span);
    const stem = path.toLowerCase().replace(/\.h$/, '');
    const ours = [stem, `${stem}.h`].find((each) => this.library.headers.read(each) !== undefined);
    const meant = own ? `"${baseName(own.name)}"` : ours && `<${ours}>`;
    if (!meant || meant === `"${name}"`) {
      return {
        ...missing,
        help: angled ? 'Check its spelling.' : 'Check its spelling, or add the file to the program.',
      };
    }
    return {
      ...missing,
      help: `Did you mean \`${meant}\`?`,
      fix: { title: `Change to \`${meant}\``, edits: [{ span, text: meant }] },
    };
  }
}
