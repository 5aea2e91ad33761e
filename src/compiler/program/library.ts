// Our headers never see the student's code, so the work on them is kept between compiles.
import type { Diagnostic } from '../../ir/diagnostic';
import type { SourceFile } from '../../ir/span';
import type { HeaderLibrary } from '../input';
import { lex, type LexedFile } from '../lex/lexer';
import { parse } from '../parse';
import type { LibraryInclusion } from '../parse/ast';
import { forEachName } from '../parse/gaps';
import { NameTable } from '../parse/name-table';
import { type Digest, DigestedHeader, type Excerpt, UnreadMacro } from '../preprocess/digest';
import { error, type Macro, type MacroLookup, type Report, spellMacro } from '../preprocess/macro';
import { MacroLayer } from '../preprocess/macro-layer';
import type { Source } from '../preprocess/open-file';
import { predefinedMacros } from '../preprocess/predefined';
import { type IncludeRequest, preprocess, type PreprocessorHost } from '../preprocess/preprocessor';
import { resolvePath } from './paths';

/** The student's macros that our headers do see. */
const SETTINGS = ['NDEBUG', 'CUDA_API_PER_THREAD_DEFAULT_STREAM'];
/** Typing in an `#include` line makes new sequences of headers, so the cache is dropped now and then. */
const MOST_STATES = 100;

/** What the headers amount to after some sequence of includes. */
export interface LibraryState {
  readonly macros: MacroLookup;
  readonly once: ReadonlySet<number>;
  readonly names?: NameTable;
  readonly steps: Map<string, LibraryStep>;
}

/** What one more include adds. */
export interface LibraryStep {
  readonly state: LibraryState;
  readonly inclusion: LibraryInclusion;
  /** Without a macro for an `#undef`. */
  readonly macroChanges: readonly (readonly [string, Macro | undefined])[];
  readonly diagnostics: readonly Diagnostic[];
}

const libraries = new WeakMap<HeaderLibrary, Library>();

/** Spans hold file indexes, so cached work suits only programs with the same number of files. */
export function libraryFor(headers: HeaderLibrary, fileCount: number, arch: number): Library {
  const cached = libraries.get(headers);
  if (cached?.suits(fileCount, arch)) return cached;
  const library = new Library(headers, fileCount, arch);
  libraries.set(headers, library);
  return library;
}

/** After an exception, anything that was cached with these headers may be half made. */
export function forgetLibrary(headers: HeaderLibrary): void {
  libraries.delete(headers);
}

export class Library {
  /** The files that come after the program's own, in order of first use. */
  readonly files: SourceFile[] = [];
  readonly predefined: ReadonlyMap<string, Macro>;
  readonly start: LibraryState;
  private readonly sources = new Map<string, Source>();
  private states = 0;
  private reusable = true;

  constructor(
    readonly headers: HeaderLibrary,
    private readonly firstIndex: number,
    private readonly arch: number,
  ) {
    this.predefined = predefinedMacros(arch);
    this.start = { macros: this.predefined, once: new Set(), steps: new Map() };
  }

  suits(fileCount: number, arch: number): boolean {
    return this.reusable && fileCount === this.firstIndex && arch === this.arch && this.states < MOST_STATES;
  }

  /** Also numbers a student's file that was found on disk, which no later compile should see. */
  add(file: SourceFile): Source {
    const index = this.firstIndex + this.files.push(file) - 1;
    this.reusable &&= file.library;
    const { name, text, library } = file;
    const digest = library ? this.headers.digest?.(name) : undefined;
    let lexed: LexedFile | undefined;
    return {
      index,
      name,
      library,
      digested:
        digest === undefined ? undefined : new DigestedHeader(JSON.parse(digest) as Digest, text, index),
      get lexed() {
        return (lexed ??= lex(text, index));
      },
    };
  }

  source(name: string): Source | undefined {
    const text = this.sources.has(name) ? undefined : this.headers.read(name);
    if (text !== undefined) this.sources.set(name, this.add({ name, text, library: true }));
    return this.sources.get(name);
  }

  include(state: LibraryState, source: Source, studentMacros: MacroLookup): LibraryStep {
    const settings = SETTINGS.flatMap((name) => studentMacros.get(name) ?? []);
    const key = [source.name, ...settings.map(spellMacro)].join('\n');
    const step = state.steps.get(key) ?? this.read(state, source, settings);
    state.steps.set(key, step);
    return step;
  }

  /** For preprocessing a header, which can include only others of ours. */
  hostFor(macros: MacroLayer, once: Set<number>, report: Report): PreprocessorHost {
    return {
      macros,
      once,
      report,
      exists: (request) => this.find(request) !== undefined,
      open: (request) => {
        const found = this.find(request);
        if (!found) report(error('missing-header', `cannot find \`${request.name}\``, request.span));
        return found;
      },
      openGap: (gap, { index, name }, header) => {
        for (const each of gap.macros) macros.set(each.name, new UnreadMacro(each.name, header, each));
        const macrosHere = macros.snapshot();
        const expand = (excerpt: Excerpt) =>
          preprocess(
            { index, name, library: true, lexed: header.lex(excerpt) },
            this.hostFor(new MacroLayer(macrosHere), once, report),
          );
        return { gap, expand };
      },
    };
  }

  private read(before: LibraryState, source: Source, settings: readonly Macro[]): LibraryStep {
    const macros = new MacroLayer(before.macros);
    const once = new Set(before.once);
    const diagnostics: Diagnostic[] = [];
    for (const macro of settings) macros.set(macro.name, macro);
    const preprocessed = preprocess(
      source,
      this.hostFor(macros, once, (diagnostic) => diagnostics.push(diagnostic)),
    );
    for (const name of SETTINGS) macros.delete(name);
    const names = new NameTable(before.names);
    for (const { index, digested } of this.sources.values()) {
      if (digested && once.has(index) && !before.once.has(index))
        forEachName(digested.digest.members, (name, kind) => names.declareMember(name, kind));
    }
    const parsed = parse(preprocessed, names, true);
    const declarations = parsed.declarations.map(({ declaration }) => declaration);
    this.states++;
    return {
      state: { macros, once, names, steps: new Map() },
      inclusion: { kind: 'library', header: source.name, declarations },
      macroChanges: macros.changes(),
      diagnostics: [...diagnostics, ...parsed.diagnostics],
    };
  }

  private find({ name, angled, from }: IncludeRequest): Source | undefined {
    return (angled ? undefined : this.source(resolvePath(`${from.name}/..`, name))) ?? this.source(name);
  }
}
