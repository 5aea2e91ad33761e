// A digest lets one of our headers be included without being read. The build makes them: see `program/digest-headers.ts`.
import type { Span } from '../../ir/span';
import { type LexedFile, lexLines } from '../lex/lexer';
import type { Token } from '../lex/token';
import type { NameKind } from '../parse/name-table';
import { type Macro, parseMacro } from './macro';

/** Whole lines of a header. */
export interface Excerpt {
  readonly line: number;
  readonly count: number;
}

export type NamesByKind = Partial<Record<NameKind, string[]>>;

/** Declarations that are read together, when one of their names is first needed. */
export interface Group extends Excerpt {
  /** What the checker finds them by. */
  readonly keys: readonly string[];
  /** The types among them that have members. */
  readonly types?: NamesByKind;
}

/** Consecutive `#define` lines, and then declarations, that were cut out. */
export interface Gap {
  readonly macros: (Excerpt & { readonly name: string })[];
  readonly groups: Group[];
  /** All that the groups declare, other than their `types`. */
  readonly names: NamesByKind;
}

/** Stands in a skeleton for the next of its gaps. */
export const GAP_MARK = '__ww_gap';

export interface Digest {
  /** The header without its gaps and comments. What is left keeps its line. */
  readonly skeleton: string;
  readonly gaps: readonly Gap[];
  /** Of all its classes. */
  readonly members: NamesByKind;
}

export class DigestedHeader {
  readonly skeleton: LexedFile;
  private lines: readonly string[] | undefined;

  constructor(
    readonly digest: Digest,
    private readonly text: string,
    private readonly file: number,
  ) {
    this.skeleton = lexLines(digest.skeleton, file, 1);
  }

  lex({ line, count }: Excerpt): LexedFile {
    this.lines ??= this.text.split('\n');
    return lexLines(this.lines.slice(line - 1, line - 1 + count).join('\n'), this.file, line);
  }
}

/** Its `#define` is read when more than its name is needed. */
export class UnreadMacro implements Macro {
  readonly library = true;
  private read: Macro | undefined;

  constructor(
    readonly name: string,
    private readonly header: DigestedHeader,
    private readonly definition: Excerpt,
  ) {}

  get kind(): Macro['kind'] {
    return this.macro.kind;
  }

  get span(): Span {
    return this.macro.span;
  }

  get parameters(): readonly string[] {
    return this.macro.parameters;
  }

  get variadic(): boolean {
    return this.macro.variadic;
  }

  get body(): readonly Token[] {
    return this.macro.body;
  }

  private get macro(): Macro {
    this.read ??= parseMacro(this.header.lex(this.definition).tokens.slice(2, -1), true, () => undefined);
    if (!this.read) throw new Error(`The digest has no definition of ${this.name}`);
    return this.read;
  }
}
