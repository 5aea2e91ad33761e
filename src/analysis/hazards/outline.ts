// The statements of a student's file as it is written, macros unexpanded, which is what a fix has to edit.
import type { Module } from '../../ir/module';
import type { SourceFile, Span } from '../../ir/span';

export interface Statement {
  /** `definition` is a function, class or namespace, and its one child is its body. */
  readonly kind: 'block' | 'branch' | 'loop' | 'definition' | 'simple';
  readonly start: number;
  readonly end: number;
  /** With comments, literals and directives blanked. */
  readonly code: string;
  /** Without its children: a condition, a signature, or all of a simple statement. */
  readonly head: string;
  readonly children: readonly Statement[];
}

const NOT_CODE = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|^[ \t]*#(?:.*\\\r?\n)*.*/gm;
const TOKEN = /\w+|\S/g;

class Reader {
  private readonly code: string;
  private readonly tokens: RegExpExecArray[];
  private at = 0;

  constructor(text: string) {
    this.code = text.replace(NOT_CODE, (skipped) => ' '.repeat(skipped.length));
    this.tokens = [...this.code.matchAll(TOKEN)];
  }

  statements(): Statement[] {
    const list: Statement[] = [];
    while (this.next && this.next !== '}') list.push(this.statement());
    return list;
  }

  private get next(): string | undefined {
    return this.tokens.at(this.at)?.[0];
  }

  private get offset(): number {
    return this.tokens.at(this.at)?.index ?? this.code.length;
  }

  private take(token: string): boolean {
    if (this.next !== token) return false;
    this.at++;
    return true;
  }

  /** Passes one token, or one bracketed group. */
  private skip(): void {
    let depth = 0;
    do {
      const token = this.next ?? '';
      if (/[([{]/.test(token)) depth++;
      if (/[)\]}]/.test(token)) depth--;
      this.at++;
    } while (depth > 0 && this.next);
  }

  private statement(): Statement {
    const start = this.offset;
    const [kind, head, children] = this.parts();
    const last = this.tokens[Math.min(this.at, this.tokens.length) - 1];
    const end = last.index + last[0].length;
    return { kind, start, end, code: this.code.slice(start, end), head, children };
  }

  private parts(): [Statement['kind'], string, Statement[]] {
    const start = this.offset;
    const read = () => this.code.slice(start, this.offset).trim();
    if (this.take('{')) {
      const children = this.statements();
      this.take('}');
      return ['block', '', children];
    }
    if (this.take('do')) {
      const body = this.statement();
      return ['loop', this.statement().head, [body]];
    }
    const control = ['if', 'switch', 'for', 'while'].find((word) => this.take(word));
    if (control) {
      this.take('constexpr');
      this.skip();
      const head = read();
      const children = [this.statement()];
      if (control === 'if' && this.take('else')) children.push(this.statement());
      return [control === 'for' || control === 'while' ? 'loop' : 'branch', head, children];
    }
    let assigns = false;
    while (this.next && this.next !== '}' && !this.take(';')) {
      if (this.next === '{' && !assigns) return ['definition', read(), [this.statement()]];
      assigns ||= this.next === '=' || this.next === 'return';
      this.skip();
    }
    return ['simple', read(), []];
  }
}

export class Outline {
  private readonly statements: readonly Statement[];
  private readonly lineStarts: readonly number[];

  constructor(
    readonly text: string,
    private readonly file: number,
  ) {
    this.statements = new Reader(text).statements();
    this.lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  }

  startOf({ line, column }: Span): number {
    return this.lineStarts[line - 1] + column - 1;
  }

  endOf({ endLine, endColumn }: Span): number {
    return this.lineStarts[endLine - 1] + endColumn - 1;
  }

  textOf(span: Span): string {
    return this.text.slice(this.startOf(span), this.endOf(span));
  }

  spanOf(start: number, end = start): Span {
    const [[line, column], [endLine, endColumn]] = [start, end].map((offset) => {
      const index = this.lineStarts.findLastIndex((lineStart) => lineStart <= offset);
      return [index + 1, offset - this.lineStarts[index] + 1];
    });
    return { file: this.file, line, column, endLine, endColumn };
  }

  /** The statements around `span`, from its function inwards. */
  pathTo(span: Span): Statement[] {
    const offset = this.startOf(span);
    const around = ({ start, end }: Statement) => start <= offset && offset < end;
    const path: Statement[] = [];
    for (let inner = this.statements.find(around); inner; inner = inner.children.find(around))
      path.push(inner);
    const definition = path.findLastIndex(({ kind, head }) => kind === 'definition' && head.includes('('));
    return path.slice(Math.max(0, definition));
  }
}

const outlines = new WeakMap<SourceFile, Outline>();

export function outlineAt({ file }: Span, { files }: Module): Outline {
  const outline = outlines.get(files[file]) ?? new Outline(files[file].text, file);
  outlines.set(files[file], outline);
  return outline;
}

/** The line of the last `__syncthreads()` that stands, unconditionally, before both places. */
export function barrierBefore(first: Span, second: Span, module: Module): number | undefined {
  if (first.file !== second.file) return undefined;
  const outline = outlineAt(first, module);
  const other = outline.pathTo(second);
  const earliest = Math.min(outline.startOf(first), outline.startOf(second));
  const barrier = outline
    .pathTo(first)
    .filter((statement) => statement.kind === 'block' && other.includes(statement))
    .flatMap(({ children }) => children)
    .findLast(({ code, end }) => end <= earliest && code.startsWith('__syncthreads'));
  return barrier && outline.spanOf(barrier.start).line;
}

/** The line of a `__syncthreads()` that is written between two places in one function. */
export function barrierBetween(first: Span, second: Span, module: Module): number | undefined {
  const outline = outlineAt(first, module);
  const enclosing = outline.pathTo(first).at(0);
  if (first.file !== second.file || !enclosing || enclosing !== outline.pathTo(second)[0]) return undefined;
  const [from, to] = [first, second]
    .map((span) => outline.startOf(span) - enclosing.start)
    .sort((a, b) => a - b);
  const found = enclosing.code.indexOf('__syncthreads', from);
  return found >= 0 && found < to ? outline.spanOf(enclosing.start + found).line : undefined;
}

/** The lines on which `pattern`, which is global, matches in the function around a place. */
export function linesWith(pattern: RegExp, span: Span, module: Module): number[] {
  const outline = outlineAt(span, module);
  const { code = '', start = 0 } = outline.pathTo(span).at(0) ?? {};
  return [...code.matchAll(pattern)].map(({ index }) => outline.spanOf(start + index).line);
}
