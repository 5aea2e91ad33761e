import type { Diagnostic } from '../../ir/diagnostic';
import type { SourceFile } from '../../ir/span';
import { type CompileInput, DEFAULT_ARCH, type HeaderLibrary } from '../input';
import { lex } from '../lex/lexer';
import { error } from '../preprocess/macro';
import type { Source } from '../preprocess/open-file';
import type { IncludeRequest } from '../preprocess/preprocessor';
import { MOST_SOURCE_CHARACTERS, sourceTooLarge } from '../source-limit';
import { type Library, libraryFor } from './library';
import { baseName, isNamesake, nearestNamesake, normalizePath, resolvePath } from './paths';

/** One of our headers, named by where it lay on the author's machine. */
const TOOLKIT_PATH = /(?:\/cuda\b.*\/include\/|\/(?=helper_\w+\.h$))(.+)$/i;

function firstOf(paths: readonly string[], open: (path: string) => Source | undefined): Source | undefined {
  return paths.reduce<Source | undefined>((found, path) => found ?? open(path), undefined);
}

/** Every file of one compile, and how an `#include` finds one. */
export class Sources {
  readonly library: Library;
  /** In the order given. */
  readonly own: readonly Source[];
  /** Set once the files come to more than we compile. Those past the limit are read as empty. */
  tooLarge: Diagnostic | undefined;
  private characters = 0;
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
      lexed: lex(this.withinLimit(name, text), index),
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
        text === undefined
          ? undefined
          : this.library.add({ name, text: this.withinLimit(name, text), library: false }),
      );
    }
    return this.byPath.get(name);
  }

  /** As nvcc would on Linux, and failing that as the program's author must have meant. */
  find({ name, angled, from }: IncludeRequest): Source | undefined {
    const folders = [...(angled ? [] : [`${from.name}/..`]), ...(this.input.includeDirs ?? [])];
    const paths = folders.map((folder) => resolvePath(folder, name));
    const path = normalizePath(name);
    const stray = paths.concat(angled ? [] : resolvePath(`${from.name}/..`, baseName(name)));
    return (
      firstOf(paths, (each) => this.at(each)) ??
      this.library.source(path) ??
      this.own[nearestNamesake(this.own, from.name, name)] ??
      firstOf(stray, (each) => this.inAnyCase(each, from)) ??
      this.library.source(path.toLowerCase()) ??
      this.library.source(TOOLKIT_PATH.exec(path)?.[1] ?? '')
    );
  }

  private withinLimit(name: string, text: string): string {
    this.characters += text.length;
    if (this.characters > MOST_SOURCE_CHARACTERS) this.tooLarge ??= sourceTooLarge(name);
    return this.tooLarge ? '' : text;
  }

  private inAnyCase(path: string, includer: Source): Source | undefined {
    const spelling = this.input.respell?.(path);
    const source = spelling === undefined ? undefined : this.at(spelling);
    return source === includer ? undefined : source;
  }

  describeMissing({ name, span }: IncludeRequest): Diagnostic {
    const path = normalizePath(name.trim());
    const namesakes = this.own.filter((each) => isNamesake(each.name, path));
    const library = this.library.headers.missingLibrary(path);
    if (library && namesakes.length < 2)
      return error('unsupported', `Warpwalk does not support ${library}, which \`${name}\` belongs to`, span);
    const missing = error('missing-header', `cannot find the header \`${name}\``, span);
    if (namesakes.length > 1) {
      const choices = namesakes.map((each) => `\`${each.name}\``).join(' or ');
      return { ...missing, help: `It could be ${choices}. Name its folder too.` };
    }
    const stem = path.toLowerCase().replace(/\.h$/, '');
    const ours = [stem, `${stem}.h`].find((each) => this.library.headers.read(each) !== undefined);
    const meant = ours && `<${ours}>`;
    if (!meant) {
      const where = this.input.readFile ? 'name its folder with `-I`' : 'add the file to the program';
      return { ...missing, help: `Check its spelling, or ${where}.` };
    }
    return {
      ...missing,
      help: `Did you mean \`${meant}\`?`,
      fix: { title: `Change to \`${meant}\``, edits: [{ span, text: meant }] },
    };
  }
}
