import type { Span } from '../../ir/span';
import { KEYWORDS, SPELLINGS } from '../lex/keywords';
import { lex } from '../lex/lexer';
import { isWord, makeToken, spell, type Token } from '../lex/token';
import { joinSpans } from '../spans';
import { evaluateCondition } from './condition';
import { type DigestedHeader, type Excerpt, type Gap, GAP_MARK } from './digest';
import { describeRedefinition, extraTokens, guessDirective } from './directive-errors';
import { expandAll, Expander, EXPANSION_BUDGET, type ExpansionContext } from './expander';
import { error, type Macro, type MacroTable, parseMacro, type Report, spellMacro } from './macro';
import { OpenFile, type Source } from './open-file';
import { OPENMP_MARK, translateOpenMp } from './openmp';
import { Pragmas } from './pragmas';

export interface IncludeRequest {
  readonly name: string;
  readonly angled: boolean;
  readonly span: Span;
  readonly from: Source;
  /** How many tokens have been produced before it. */
  readonly position: number;
}

export interface PreprocessorHost {
  /** Changed by `#define` and `#undef`. */
  readonly macros: MacroTable;
  /** The indexes of files that said `#pragma once`. */
  readonly once: Set<number>;
  readonly report: Report;
  exists(request: IncludeRequest): boolean;
  /** The file to read in place. Nothing if the host has dealt with the request, or has reported it. */
  open(request: IncludeRequest): Source | undefined;
  /** Told of each macro name that is written out in a file, where it is defined or used. */
  onMacro?(macro: Macro, at: Span): void;
  /** Defines the macros of a digested header's gap. */
  openGap?(gap: Gap, source: Source, header: DigestedHeader): OpenGap;
}

export interface OpenGap {
  readonly gap: Gap;
  /** Preprocesses part of it, with the macros of its place. */
  expand(excerpt: Excerpt): Preprocessed;
}

export interface Preprocessed {
  /** With one spelling for each keyword, and `>>` as two tokens. The last one is `end`. */
  readonly tokens: readonly Token[];
  /** By the index of the token after a `#pragma unroll`: its count, or 0 if that is not a plain number. */
  readonly unrolling: ReadonlyMap<number, number>;
  /** What `#pragma pack` says from each token index on. */
  readonly packing: readonly { readonly position: number; readonly pack: number | undefined }[];
  /** In our headers, by the index of the token that stands for each. */
  readonly gaps: ReadonlyMap<number, OpenGap>;
}

const DEEPEST_INCLUDE = 200;

export function preprocess(source: Source, host: PreprocessorHost): Preprocessed {
  return new Preprocessor(source, host).run();
}

class Preprocessor implements ExpansionContext {
  readonly macros: MacroTable;
  readonly report: Report;
  readonly active = new Set<Macro>();
  budget = EXPANSION_BUDGET;
  depth = 0;
  private file: OpenFile;
  private readonly includers: OpenFile[] = [];
  private readonly pragmas: Pragmas;
  private readonly tokens: Token[] = [];
  private readonly unrolling = new Map<number, number>();
  private readonly packing: Preprocessed['packing'][number][] = [];
  private readonly gaps = new Map<number, OpenGap>();
  private counter = 0;
  private includesStopped = false;

  constructor(
    private readonly main: Source,
    private readonly host: PreprocessorHost,
  ) {
    this.macros = host.macros;
    this.report = host.report;
    this.file = new OpenFile(main);
    this.pragmas = new Pragmas(host.macros);
  }

  run(): Preprocessed {
    const expander = new Expander(() => this.read(), this);
    for (;;) {
      const token = expander.next();
      if (token.text === '_Pragma') this.pragmaOperator(token, expander);
      else if (token.text === GAP_MARK && this.file.source.digested)
        this.passGap(token, this.file.source.digested);
      else if (token.kind !== 'end') this.emit(token);
      else if (!this.closeFile())
        return {
          tokens: this.tokens.concat(token),
          packing: this.packing,
          unrolling: this.unrolling,
          gaps: this.gaps,
        };
    }
  }

  dynamicValue({ text, span, spaceBefore }: Token): Token {
    const number = (value: number) => makeToken('number', `${value}`, span, spaceBefore);
    const string = (value: string) =>
      makeToken('string', `"${value.replace(/["\\]/g, '\\$&')}"`, span, spaceBefore);
    if (text === '__LINE__') return number(span.line + this.file.lineOffset);
    if (text === '__COUNTER__') return number(this.counter++);
    if (text === '__INCLUDE_LEVEL__') return number(this.includers.length);
    if (text === '__FILE_NAME__') return string(this.file.presumedName.replace(/^.*\//, ''));
    return string(text === '__FILE__' ? this.file.presumedName : this.main.name);
  }

  onUse(macro: Macro, name: Token): void {
    if (!name.origin) this.host.onMacro?.(macro, name.span);
  }

  /** The next token of the current file, once the directives before it have been obeyed. */
  private read(): Token {
    for (;;) {
      const token = this.file.next();
      if (!token.startsLine || token.text !== '#') return token;
      const [name, ...line] = this.file.restOfLine();
      if (name) this.directive(name, line);
    }
  }

  private closeFile(): boolean {
    this.file.close(this.report);
    const includer = this.includers.pop();
    if (includer) this.file = includer;
    return includer !== undefined;
  }

  private emit(token: Token): void {
    const { span, spaceBefore, origin } = token;
    const spelling = token.kind === 'keyword' ? SPELLINGS.get(token.text) : undefined;
    if (spelling) {
      const kind = KEYWORDS.has(spelling) ? 'keyword' : 'punctuator';
      this.tokens.push(makeToken(kind, spelling, span, spaceBefore, origin));
    } else if (token.text === '>>') {
      // It may close two template argument lists. The halves share a span, which tells them from `> >`.
      const half = makeToken('punctuator', '>', span, spaceBefore, origin);
      this.tokens.push(half, half);
    } else if (token.text !== '__extension__') {
      this.tokens.push(token);
    }
  }

  private directive(name: Token, line: readonly Token[]): void {
    switch (name.text) {
      case 'define':
        return this.define(name, line);
      case 'undef':
        return this.macros.delete(this.macroName(name, line) ?? '');
      case 'include':
      case 'import':
        return this.include(name, line);
      case 'if':
      case 'ifdef':
      case 'ifndef':
        this.file.conditionals.push({ directive: name, taken: false, inElse: false });
        return this.group(name, line);
      case 'elif':
      case 'else':
      case 'endif':
        return this.group(name, line);
      case 'pragma':
        this.file.skipLine(name.span.line);
        return this.pragma(line);
      case 'error':
      case 'warning':
        this.file.skipLine(name.span.line);
        return this.report({
          severity: name.text,
          code: `${name.text}-directive`,
          message: `#${name.text} ${spell(line)}`,
          span: joinSpans(name.span, (line.at(-1) ?? name).span),
        });
      case 'line':
        return this.renumber(name, expandAll(line, this));
      case 'ident':
        return;
      default:
        return name.kind === 'number'
          ? this.renumber(name, [name, ...line])
          : this.unknownDirective(name, line);
    }
  }

  private unknownDirective(name: Token, line: readonly Token[]): void {
    const meant = guessDirective(name.text, line);
    this.report({
      ...error('unknown-directive', `\`#${name.text}\` is not a preprocessor directive`, name.span),
      help: meant ? `Did you mean \`#${meant}\`?` : 'A comment starts with `//`.',
      fix: meant
        ? { title: `Change to \`#${meant}\``, edits: [{ span: name.span, text: meant }] }
        : undefined,
    });
    if (meant) this.directive({ ...name, text: meant }, line);
  }

  private macroName(directive: Token, [name]: readonly Token[]): string | undefined {
    if (name && isWord(name) && name.text !== 'defined') return name.text;
    const message = `\`#${directive.text}\` must be followed by a macro's name`;
    this.report(error('invalid-directive', message, (name ?? directive).span));
    return undefined;
  }

  private define(directive: Token, line: readonly Token[]): void {
    if (!this.macroName(directive, line)) return;
    const macro = parseMacro(line, this.file.source.library, this.report);
    if (!macro) return;
    const earlier = this.macros.get(macro.name);
    if (earlier && !macro.library && spellMacro(earlier) !== spellMacro(macro)) {
      this.report(describeRedefinition(macro, earlier));
    }
    this.macros.set(macro.name, macro);
    this.host.onMacro?.(macro, macro.span);
  }

  /** Keeps or skips the group that this directive starts. */
  private group(name: Token, line: readonly Token[]): void {
    const conditional = this.file.conditionals.at(-1);
    const extra =
      name.text === 'if' || name.text === 'elif' ? undefined : line[Number(name.text.endsWith('def'))];
    if (extra) this.report(extraTokens(name, extra));
    if (!conditional) {
      return this.report(error('invalid-directive', `this \`#${name.text}\` has no \`#if\``, name.span));
    }
    if (name.text === 'endif') return void this.file.conditionals.pop();
    if (conditional.inElse) {
      this.report(error('invalid-directive', `\`#${name.text}\` cannot follow \`#else\``, name.span));
    }
    conditional.inElse = name.text === 'else';
    if (!conditional.taken && this.holds(name, line)) conditional.taken = true;
    else this.file.skipGroup();
  }

  private holds(name: Token, line: readonly Token[]): boolean {
    if (name.text === 'else') return true;
    if (name.text.endsWith('def'))
      return this.macros.has(this.macroName(name, line) ?? '') === (name.text === 'ifdef');
    if (line.length === 0) {
      this.report(error('invalid-condition', `this \`#${name.text}\` has no condition`, name.span));
      return false;
    }
    return evaluateCondition(line, this, (operand) => {
      const request = this.includeRequest(name, operand);
      return request !== undefined && this.host.exists(request);
    });
  }

  private includeRequest(directive: Token, written: readonly Token[]): IncludeRequest | undefined {
    const line = written.length > 0 && isWord(written[0]) ? expandAll(written, this) : written;
    const quoted = /^"(.+)"$/.exec(line[0]?.text ?? '');
    const match = quoted ?? /^<([^>]+)>/.exec(spell(line));
    const span = line.length > 0 ? joinSpans(line[0].span, line[line.length - 1].span) : directive.span;
    if (match && spell(line) !== match[0] && line.length > 1)
      this.report(extraTokens(directive, line[line.length - 1]));
    if (match)
      return { name: match[1], angled: !quoted, span, from: this.file.source, position: this.tokens.length };
    this.report(error('invalid-include', '`#include` needs a file name, as `<name>` or `"name"`', span));
    return undefined;
  }

  private include(directive: Token, line: readonly Token[]): void {
    const request = this.includeRequest(directive, line);
    const source = request && this.host.open(request);
    if (!source || this.host.once.has(source.index) || this.includesStopped) return;
    this.budget -= source.library ? 0 : source.lexed.tokens.length;
    if (this.includers.length >= DEEPEST_INCLUDE || this.budget < 0) {
      this.includesStopped = true;
      const message = `\`${request.name}\` is included over and over`;
      return this.report(
        error('include-cycle', message, request.span, 'Start each header with `#pragma once`.'),
      );
    }
    this.includers.push(this.file);
    this.file = new OpenFile(source);
  }

  /** line: number [ string ] */
  private renumber(directive: Token, [number, name]: readonly Token[]): void {
    if (!/^\d{1,10}$/.test(number?.text ?? '')) {
      return this.report(
        error('invalid-directive', '`#line` must be followed by a line number', directive.span),
      );
    }
    this.file.lineOffset = Number(number.text) - directive.span.line - 1;
    if (name?.kind === 'string') this.file.presumedName = destringize(name);
  }

  private pragma(line: readonly Token[]): void {
    if (line[0]?.text === 'once') this.host.once.add(this.file.source.index);
    this.pragmas.apply(line);
    if (line[0]?.text === 'unroll') {
      const count = expandAll(line.slice(1), this).filter(({ text }) => text !== '(' && text !== ')');
      this.unrolling.set(this.tokens.length, (count.length === 1 && parseInt(count[0].text)) || 0);
    }
    if (line[0]?.text === 'omp' && this.host.macros.get(OPENMP_MARK))
      for (const token of expandAll(translateOpenMp(line), this)) this.emit(token);
    if (line[0]?.text === 'pack')
      this.packing.push({ position: this.tokens.length, pack: this.pragmas.pack });
  }

  private passGap(mark: Token, header: DigestedHeader): void {
    const gap = header.digest.gaps[this.file.gapsPassed++];
    const open = this.host.openGap?.(gap, this.file.source, header);
    if (open) this.gaps.set(this.tokens.push(mark) - 1, open);
  }

  /** '_Pragma' '(' string ')' */
  private pragmaOperator({ span }: Token, expander: Expander): void {
    const operand = expander.next().text === '(' ? expander.next() : undefined;
    if (operand?.kind === 'string' && expander.next().text === ')') {
      this.pragma(lex(destringize(operand), span.file).tokens);
    } else {
      this.report(error('invalid-directive', '`_Pragma` takes one string in parentheses', span));
    }
  }
}

function destringize({ text }: Token): string {
  return text.slice(text.indexOf('"') + 1, -1).replace(/\\(["\\])/g, '$1');
}
