import type { Diagnostic } from '../../ir/diagnostic';
import type { Span } from '../../ir/span';
import { makeToken, type Token } from '../lex/token';
import type { Preprocessed } from '../preprocess/preprocessor';
import { joinSpans, pointBefore } from '../spans';
import type { ErrorNode, Identifier, TemplateArgument } from './ast';
import type { NameTable, Scope } from './name-table';
import { blameToken, expectedConstruct, missingToken, syntaxError } from './syntax-errors';

/** What recovery had to skip. The checker's complaints about it are echoes of the syntax error. */
export interface Damage {
  readonly spans: Span[];
  readonly names: Set<string>;
}

/** Both keep the checker's recursion well inside the JavaScript stack. */
const DEEPEST_NESTING = 256;
const LONGEST_CHAIN = 1000;
/** Ambiguities make us read tokens again; only contrived nesting comes near this. */
const STEPS_PER_TOKEN = 200;
/** By then the text is probably not C++ at all. */
const MOST_ERRORS = 50;

/**
 * A cursor over tokens, and the state that the grammar's functions share.
 *
 * Nothing throws. After `fail`, the cursor acts as if the file had ended, so each function returns what it
 * has so far, up to the statement or declaration that calls `resume` and skips the rest.
 */
export class Parser {
  readonly tokens: readonly Token[];
  readonly diagnostics: Diagnostic[] = [];
  readonly warnings: Diagnostic[] = [];
  readonly damage: Damage = { spans: [], names: new Set() };
  token: Token;
  position = 0;
  failed = false;
  /** The file was too much for us, and the rest of it is not read. */
  abandoned = false;
  scope: Scope;
  /** What a `>` outside any bracket would close. */
  angle: 'nothing' | 'template' | 'launch' = 'nothing';
  /** Member function bodies, which wait for the outermost class to end. */
  deferred: (() => unknown)[] | undefined;
  /** The column where the outermost function definition starts, unless its braces are known to balance. */
  functionColumn: number | undefined;
  /** A token before which every open block ends, because a `}` is missing. */
  blocksEndAt = -1;
  /** By position, since names are read once to classify them and again to keep them. */
  readonly argumentLists = new Map<number, { list: readonly TemplateArgument[] | undefined; end: number }>();
  private trials = 0;
  private depth = 0;
  private steps: number;
  private readonly blamed = new Set<string>();

  constructor(
    readonly source: Preprocessed,
    readonly names: NameTable,
    /** Function bodies are left until they are asked for. */
    readonly lazy: boolean,
  ) {
    this.tokens = source.tokens;
    this.token = this.tokens[0];
    this.scope = names.global;
    this.steps = (this.tokens.length + 1000) * STEPS_PER_TOKEN;
  }

  get tentative(): boolean {
    return this.trials > 0;
  }

  get previous(): Token {
    return this.tokens[Math.max(this.position - 1, 0)];
  }

  get done(): boolean {
    return this.token.kind === 'end';
  }

  at(text: string): boolean {
    return this.token.text === text;
  }

  atIdentifier(): boolean {
    return this.token.kind === 'identifier';
  }

  peek(ahead = 1): Token {
    return this.tokenAt(this.position + ahead);
  }

  tokenAt(position: number): Token {
    return this.failed ? this.token : this.tokens[Math.min(position, this.tokens.length - 1)];
  }

  /** By the lines that the student sees, so a macro's tokens are all on the line of its use. */
  startsLine(position = this.position): boolean {
    if (position === 0 || position >= this.tokens.length - 1) return true;
    const [before, here] = [this.tokens[position - 1].span, this.tokens[position].span];
    return here.file !== before.file || here.line > before.endLine;
  }

  advance(): Token {
    const { token } = this;
    if (token.kind !== 'end') this.token = this.tokens[++this.position];
    if (--this.steps === 0) this.abandon('this code is too ambiguous');
    return token;
  }

  accept(text: string): boolean {
    if (this.token.text !== text) return false;
    this.advance();
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text) && !this.failed) this.fail(missingToken(this, text));
  }

  expectIdentifier(what: string): Identifier {
    if (!this.atIdentifier()) return { text: '', span: this.expected(what).span };
    const { text, span } = this.advance();
    return { text, span };
  }

  seek(position: number): void {
    if (this.failed) return;
    this.position = Math.min(position, this.tokens.length - 1);
    this.token = this.tokens[this.position];
  }

  spanFrom(start: number): Span {
    const first = this.tokens[start].span;
    return this.position > start ? joinSpans(first, this.tokens[this.position - 1].span) : pointBefore(first);
  }

  /** Fails because the next token cannot start the construct. */
  expected(what: string): ErrorNode {
    if (!this.failed) this.fail(expectedConstruct(this, what));
    return { kind: 'error', span: pointBefore(this.token.span) };
  }

  fail(diagnostic: Diagnostic): void {
    if (this.failed) return;
    if (!this.tentative && this.token.kind !== 'reported') this.record(blameToken(this, diagnostic));
    this.failed = true;
    this.token = makeToken('end', '', this.token.span);
  }

  /** An error after which parsing can simply go on. */
  complain(diagnostic: Diagnostic): void {
    if (this.tentative) this.fail(diagnostic);
    else if (!this.failed) this.record(diagnostic);
  }

  warn(code: string, message: string, span: Span, help?: string): void {
    if (!this.tentative && !this.failed)
      this.warnings.push({ severity: 'warning', code, message, span, help });
  }

  /** Fails at valid code that we cannot run. */
  unsupported(what: string): void {
    this.fail(syntaxError('unsupported', `Warpwalk does not support ${what}`, this.token.span));
  }

  /** False if there is no failure that may be recovered from here. */
  resume(): boolean {
    if (!this.failed || this.tentative || this.abandoned) return false;
    this.failed = false;
    this.seek(this.position);
    return true;
  }

  /** Undoes the parse, silently, if it fails or gives nothing. */
  attempt<T>(parse: () => T | undefined): T | undefined {
    if (this.failed) return undefined;
    const { position, scope } = this;
    this.trials++;
    const result = parse();
    this.trials--;
    if (result !== undefined && !this.failed) return result;
    this.failed = this.abandoned;
    this.scope = scope;
    this.seek(position);
    return undefined;
  }

  /** Like `attempt`, but always undone. */
  lookAhead<T>(parse: () => T | undefined): T | undefined {
    const { position, scope } = this;
    const result = this.attempt(parse);
    this.scope = scope;
    this.seek(position);
    return result;
  }

  /** Parses between the bracket at the cursor and its partner. */
  bracketed<T>(open: string, close: string, parse: () => T): T {
    this.expect(open);
    const result = this.withAngle('nothing', parse);
    this.expect(close);
    return result;
  }

  withAngle<T>(angle: Parser['angle'], parse: () => T): T {
    const outer = this.angle;
    this.angle = angle;
    const result = parse();
    this.angle = outer;
    return result;
  }

  inScope<T>(scope: Scope | Scope['kind'], parse: () => T): T {
    const outer = this.scope;
    this.scope = typeof scope === 'string' ? this.names.createScope(scope, outer) : scope;
    const result = parse();
    this.scope = outer;
    return result;
  }

  /** Where a declaration puts its name: outside its template parameters. */
  get declaringScope(): Scope {
    let { scope } = this;
    while (scope.kind === 'template' && scope.parent) scope = scope.parent;
    return scope;
  }

  /** item { ',' item } */
  commaSeparated<T>(parseItem: (p: Parser) => T): T[] {
    const items = [parseItem(this)];
    while (this.accept(',')) items.push(parseItem(this));
    return items;
  }

  /** Every cycle in the grammar passes through here. */
  nested<T>(parse: (p: Parser) => T): T {
    if (++this.depth > DEEPEST_NESTING) this.abandon('this code is nested too deeply');
    const result = parse(this);
    this.depth--;
    return result;
  }

  limitChain(length: number): void {
    if (length > LONGEST_CHAIN) this.abandon('this expression is too long');
  }

  private abandon(problem?: string): void {
    if (this.abandoned) return;
    if (problem)
      this.diagnostics.push(syntaxError('unsupported', `${problem} for Warpwalk`, this.token.span));
    this.abandoned = this.failed = true;
    this.token = makeToken('end', '', this.token.span);
  }

  /** A second error on a line, at a token or from a faulty macro is nearly always an echo of the first. */
  private record(diagnostic: Diagnostic): void {
    const keys = [`${diagnostic.span.file}:${diagnostic.span.line}`, `@${this.position}`];
    const inMacro = diagnostic.notes?.[0]?.span;
    if (inMacro) keys.push(`${inMacro.file}:${inMacro.line}`);
    if (!keys.some((key) => this.blamed.has(key))) this.diagnostics.push(diagnostic);
    for (const key of keys) this.blamed.add(key);
    if (this.diagnostics.length >= MOST_ERRORS) this.abandon();
  }
}
