import type { SourceFile, Span } from '../../ir/span';
import { check } from '../check';
import type { CheckedProgram, Type } from '../check/model';
import type { Scope } from '../check/names/scope';
import type { Meaning } from '../check/names/symbols';
import type { CompileInput, HeaderLibrary } from '../input';
import type { Token } from '../lex/token';
import type { Macro } from '../preprocess/macro';
import { type ParsedProgram, parsePass, Sources } from '../program';
import { compareStarts, placeOf } from '../spans';
import { endOf, endsStatement, type Point, tokenBefore } from './token-list';

/** What the checker saw in one version of the program, indexed by position. */
export class Analysis {
  readonly parsed: ParsedProgram;
  readonly program: CheckedProgram;
  readonly files: readonly SourceFile[];
  private readonly sources: Sources;
  private readonly meanings = new Map<string, Meaning[]>();
  private readonly objectTypes = new Map<string, Type>();
  private readonly globals = new Map<number, Scope>();
  private readonly scopes: { readonly span: Span; readonly scope: Scope }[] = [];

  constructor(input: CompileInput, headers: HeaderLibrary) {
    this.sources = new Sources(input, headers);
    this.parsed = parsePass(this.sources, false);
    this.files = this.parsed.files;
    this.program = check(this.parsed.units, this.files, {
      onName: (span, meaning) => this.noteName(span, meaning),
      onMember: (node, type) => this.objectTypes.set(placeOf(node.operatorSpan), type),
      onScope: (span, scope) =>
        scope.parent ? this.scopes.push({ span, scope }) : this.globals.set(span.file, scope),
    });
  }

  /** As written, before preprocessing. */
  tokensOf(file: number): readonly Token[] {
    const { name, library } = this.files[file];
    const source =
      this.sources.own.at(file) ?? (library ? this.sources.library.source(name) : this.sources.at(name));
    return source?.lexed.tokens ?? [];
  }

  /** Several in a template, one for each instantiation. A macro's use holds its body's names too, so match the text. */
  meaningsOf({ span, text }: Token): Meaning[] {
    return this.meanings.get(placeOf(span))?.filter(({ name }) => name === text) ?? [];
  }

  macroOf({ span, text }: Token): Macro | undefined {
    const place = placeOf(span);
    const mention = this.parsed.mentions.find(
      (each) => each.macro.name === text && placeOf(each.span) === place,
    );
    return (
      mention?.macro ?? this.macros().find((macro) => macro.name === text && isDefinedBefore(macro, span))
    );
  }

  macros(): Macro[] {
    return this.parsed.macros.flatMap((table) => [...table.values()]).filter(({ kind }) => kind !== 'inert');
  }

  /** The type on the left of this `.` or `->`. */
  objectTypeAt(operator: Token): Type | undefined {
    return this.objectTypes.get(placeOf(operator.span));
  }

  /** The innermost. One that is still open, such as a `for` with no body yet, reaches as far as the caret. */
  scopeAt(file: number, point: Point): Scope | undefined {
    const tokens = this.tokensOf(file);
    const last = tokenBefore(tokens, point);
    const reach = last < 0 || endsStatement(tokens, last) ? point : tokens[last].span;
    let innermost: Analysis['scopes'][number] | undefined;
    for (const each of this.scopes) {
      const { span } = each;
      const holds =
        span.file === file && compareStarts(span, point) < 0 && compareStarts(reach, endOf(span)) < 0;
      if (holds && (!innermost || compareStarts(span, innermost.span) >= 0)) innermost = each;
    }
    return innermost?.scope ?? this.globals.get(file) ?? [...this.globals.values()].at(0);
  }

  /** Latest first, since a call's overloads are seen before the one that is chosen. */
  private noteName(span: Span, meaning: Meaning): void {
    const known = this.meanings.get(placeOf(span));
    if (!known) this.meanings.set(placeOf(span), [meaning]);
    else if (!known.includes(meaning)) known.unshift(meaning);
  }
}

export function isDefinedBefore({ library, span }: { library: boolean; span: Span }, use: Span): boolean {
  return library || span.file !== use.file || compareStarts(span, use) < 0;
}
