import type { Diagnostic } from '../../ir/diagnostic';
import type { Span } from '../../ir/span';
import { DEFAULT_ARCH } from '../input';
import { lex } from '../lex/lexer';
import { parse, type Parsed } from '../parse';
import type { Declaration, LibraryInclusion, TranslationUnit } from '../parse/ast';
import { NameTable } from '../parse/name-table';
import { error, type Macro, parseMacro } from '../preprocess/macro';
import type { Source } from '../preprocess/open-file';
import { PredefinedMacro } from '../preprocess/predefined';
import {
  type IncludeRequest,
  preprocess,
  type Preprocessed,
  type PreprocessorHost,
} from '../preprocess/preprocessor';
import { pointAt } from '../spans';
import { implicitHeaders } from './implicit-headers';
import type { LibraryState } from './library';
import type { Sources } from './sources';

export interface MacroMention {
  readonly macro: Macro;
  readonly span: Span;
}

const FATAL = new Set(['unclosed-comment', 'wrong-encoding']);
/** The real headers define these only if the program has not. */
const YIELDING = new Set(['MIN', 'MAX', 'EXIT_WAIVED']);
/** Only a header with no include guard, such as <assert.h>, can be included this often. */
const MOST_INCLUSIONS = 1000;

/** One source file with all that it includes, preprocessed on construction. */
export class Unit implements PreprocessorHost {
  readonly macros: Map<string, Macro>;
  readonly once = new Set<number>();
  readonly diagnostics: Diagnostic[] = [];
  /** A file that is missing or unreadable, or an unclosed comment. Like nvcc, we stop there: nothing after it could be trusted. */
  fatal: Diagnostic | undefined;
  readonly included = new Set<Source>();
  readonly mentions: MacroMention[] = [];
  private state: LibraryState;
  private readonly inclusions: { readonly inclusion: LibraryInclusion; readonly position: number }[] = [];
  readonly preprocessed: Preprocessed;

  constructor(
    readonly source: Source,
    private readonly sources: Sources,
    devicePass: boolean,
  ) {
    const { defines = {}, arch = DEFAULT_ARCH } = sources.input;
    this.state = sources.library.start;
    this.macros = new Map(sources.library.predefined);
    if (devicePass) this.macros.set('__CUDA_ARCH__', new PredefinedMacro('__CUDA_ARCH__', `${arch * 10}`));
    for (const [name, value] of Object.entries(defines)) this.define(name, value);
    for (const name of implicitHeaders(sources)) {
      const header = sources.library.source(name);
      if (header) this.includeHeader(header, 0);
    }
    this.preprocessed = preprocess(source, this);
  }

  readonly report = (diagnostic: Diagnostic): void => {
    if (FATAL.has(diagnostic.code)) this.fatal ??= diagnostic;
    else if (!this.fatal) this.diagnostics.push(diagnostic);
  };

  exists(request: IncludeRequest): boolean {
    return this.sources.find(request) !== undefined;
  }

  open(request: IncludeRequest): Source | undefined {
    const source = this.sources.find(request);
    if (!source) this.fatal ??= this.sources.describeMissing(request);
    else if (!source.library) this.included.add(source);
    else if (this.inclusions.length < MOST_INCLUSIONS) this.includeHeader(source, request.position);
    else this.fatal ??= error('include-cycle', `\`${request.name}\` is included over and over`, request.span);
    return source?.library ? undefined : source;
  }

  onMacro(macro: Macro, span: Span): void {
    this.mentions.push({ macro, span });
  }

  parse(): { readonly tree: TranslationUnit; readonly parsed: Parsed } {
    const parsed = parse(this.preprocessed, new NameTable(this.state.names), false);
    const isC = this.source.name.endsWith('.c');
    const own = parsed.declarations.map(({ declaration, end }) => ({
      item: isC ? withCLinkage(declaration) : declaration,
      position: end,
    }));
    const ours = this.inclusions.map(({ inclusion, position }) => ({ item: inclusion, position }));
    const items = [...own, ...ours].sort((a, b) => a.position - b.position).map(({ item }) => item);
    return { tree: { file: this.source.index, items }, parsed };
  }

  private define(name: string, value: string): void {
    const line = lex(`${name} ${value}`, this.source.index).tokens.slice(0, -1);
    const macro = /^[a-z_]\w*(?:\(.*\))?$/i.test(name) ? parseMacro(line, true, () => undefined) : undefined;
    if (macro) this.macros.set(macro.name, macro);
    else
      this.report(
        error('invalid-macro', `\`-D ${name}\` does not define a macro`, pointAt(this.source.index, 1, 1)),
      );
  }

  private includeHeader(header: Source, position: number): void {
    if (this.state.once.has(header.index)) return;
    const step = this.sources.library.include(this.state, header, this.macros);
    this.state = step.state;
    this.inclusions.push({ inclusion: step.inclusion, position });
    this.diagnostics.push(...step.diagnostics);
    for (const [name, macro] of step.macroChanges) {
      if (YIELDING.has(name) && this.macros.get(name)?.library === false) continue;
      if (macro) this.macros.set(name, macro);
      else this.macros.delete(name);
    }
  }
}

/** A `.c` file is read as C++, but what it defines links as C. */
function withCLinkage(declaration: Declaration): Declaration {
  return {
    kind: 'linkage',
    language: 'C',
    braced: true,
    declarations: [declaration],
    span: declaration.span,
  };
}
