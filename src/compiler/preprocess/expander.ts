import type { Span } from '../../ir/span';
import { isWord, makeToken, type Token, withSpaceBefore } from '../lex/token';
import { joinSpans, pointAfter } from '../spans';
import { error, type Macro, type MacroTable, type Report } from './macro';
import { substitute } from './substitute';

/** What every expansion in one run of the preprocessor shares. */
export interface ExpansionContext {
  readonly macros: MacroTable;
  /** The macros being expanded, which do not expand again. */
  readonly active: Set<Macro>;
  readonly report: Report;
  /** Tokens that expansion may still read or make. */
  budget: number;
  depth: number;
  /** The value of `__LINE__` and its kind. */
  dynamicValue(name: Token): Token;
  onUse(macro: Macro, name: Token): void;
}

export const EXPANSION_BUDGET = 2_000_000;
const DEEPEST_ARGUMENT = 200;

interface Pending {
  readonly tokens: readonly Token[];
  readonly macro: Macro | undefined;
  at: number;
}

/** Expands a list on its own, as for an argument or a directive. */
export function expandAll(tokens: readonly Token[], context: ExpansionContext): readonly Token[] {
  if (!tokens.some((token) => context.macros.has(token.text))) return tokens;
  const expander = listExpander(tokens, context);
  const result: Token[] = [];
  for (let token = expander.next(); token.kind !== 'end'; token = expander.next()) result.push(token);
  return result;
}

/** The list may not be empty. */
export function listExpander(tokens: readonly Token[], context: ExpansionContext): Expander {
  const end = makeToken('end', '', pointAfter(tokens[tokens.length - 1].span));
  let at = 0;
  return new Expander(() => tokens[at++] ?? end, context);
}

/** Replaces the macros in a stream of tokens, and rescans each replacement with what follows it. */
export class Expander {
  private readonly pending: Pending[] = [];

  constructor(
    private readonly source: () => Token,
    private readonly context: ExpansionContext,
  ) {}

  next(): Token {
    for (;;) {
      const token = this.nextUnexpanded();
      const macro = isWord(token) && !token.painted ? this.context.macros.get(token.text) : undefined;
      if (!macro || macro.kind === 'inert') return token;
      if (macro.kind === 'dynamic') return this.context.dynamicValue(token);
      if (this.context.budget < 0) return makeToken('reported', token.text, token.span);
      if (macro.kind === 'object') this.replace(macro, token, token.span, []);
      else if (!this.invoke(macro, token)) return token;
    }
  }

  nextUnexpanded(): Token {
    const { pending, context } = this;
    while (pending.length > 0) {
      const top = pending[pending.length - 1];
      if (top.at < top.tokens.length) return this.paint(top.tokens[top.at++]);
      pending.pop();
      if (top.macro) context.active.delete(top.macro);
    }
    return context.depth > 0 ? this.paint(this.source()) : this.source();
  }

  private paint(token: Token): Token {
    const macro = isWord(token) ? this.context.macros.get(token.text) : undefined;
    if (!macro || !this.context.active.has(macro)) return token;
    return makeToken(token.kind, token.text, token.span, token.spaceBefore, token.origin, false, true);
  }

  private push(tokens: readonly Token[], macro?: Macro): void {
    this.pending.push({ tokens, macro, at: 0 });
    if (macro) this.context.active.add(macro);
  }

  /** False if no parenthesis follows the name. */
  private invoke(macro: Macro, name: Token): boolean {
    const open = this.nextUnexpanded();
    if (open.text !== '(') {
      this.push([open]);
      return false;
    }
    const tokens: Token[] = [];
    let close = this.nextUnexpanded();
    for (
      let depth = 0;
      close.kind !== 'end' && (depth > 0 || close.text !== ')');
      close = this.nextUnexpanded()
    ) {
      if (close.text === '(') depth++;
      else if (close.text === ')') depth--;
      tokens.push(close);
    }
    this.spend(tokens.length, name);
    if (close.kind === 'end') {
      this.recoverUnclosed(name, open, [...tokens, close]);
      return true;
    }
    const span = joinSpans(name.span, close.span);
    const given = splitArguments(macro, tokens);
    if (given.length === macro.parameters.length) this.replace(macro, name, span, given);
    else this.rejectCount(macro, given.length, span);
    return true;
  }

  private replace(macro: Macro, name: Token, span: Span, given: readonly Token[][]): void {
    const { context } = this;
    const expanded: (readonly Token[] | undefined)[] = [];
    const expandedArgument = (index: number) => {
      if (context.depth >= DEEPEST_ARGUMENT) this.spend(Infinity, name);
      context.depth++;
      const tokens = (expanded[index] ??= expandAll(given[index], context));
      context.depth--;
      this.spend(tokens.length, name);
      return context.budget < 0 ? [] : tokens;
    };
    context.onUse(macro, name);
    const tokens = substitute({ macro, span, arguments: given, expandedArgument }, context.report);
    // Quoting a quoted text doubles its length, so long tokens count for more.
    this.spend(
      tokens.reduce((sum, { text }) => sum + 1 + (text.length >> 4), 1),
      name,
    );
    if (context.budget < 0) return this.push([makeToken('reported', name.text, span)]);
    if (tokens.length > 0) tokens[0] = withSpaceBefore(tokens[0], name.spaceBefore);
    this.push(tokens, macro);
  }

  private spend(count: number, name: Token): void {
    const { context } = this;
    if (context.budget >= 0 && context.budget < count) {
      context.report(
        error('unsupported', `\`${name.text}\` expands to more than Warpwalk can handle`, name.span),
      );
    }
    context.budget -= count;
  }

  /** The use took the rest of the file, so give back all after its statement. An unclosed quote is the likelier cause. */
  private recoverUnclosed(name: Token, open: Token, rest: readonly Token[]): void {
    const stop = rest.findIndex((token) => token.text === ';' || token.kind === 'invalid');
    if (rest[stop]?.kind === 'invalid') return this.push(rest.slice(stop));
    const gap = stop < 0 ? undefined : pointAfter((rest[stop - 1] ?? open).span);
    this.context.report({
      ...error('missing-token', `this use of macro \`${name.text}\` has no closing \`)\``, name.span),
      fix: gap && { title: 'Insert `)`', edits: [{ span: gap, text: ')' }] },
    });
    this.push([makeToken('reported', name.text, name.span), ...rest.slice(Math.max(stop, 0))]);
  }

  private rejectCount(macro: Macro, given: number, span: Span): void {
    const wanted = macro.parameters.length - Number(macro.variadic);
    const count = `${macro.variadic ? 'at least ' : ''}${wanted} argument${wanted === 1 ? '' : 's'}`;
    this.context.report({
      ...error('macro-argument-count', `macro \`${macro.name}\` takes ${count}, but is given ${given}`, span),
      notes: macro.library ? [] : [{ text: 'it is defined here', span: macro.span }],
      help:
        given > wanted
          ? 'A macro splits at every comma outside parentheses, even inside `<<< >>>`, `< >` or `{ }`.'
          : undefined,
    });
    this.push([makeToken('reported', macro.name, span)]);
  }
}

function splitArguments({ parameters, variadic }: Macro, tokens: readonly Token[]): Token[][] {
  if (tokens.length === 0 && parameters.length === 0) return [];
  const given: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (token.text === '(') depth++;
    else if (token.text === ')') depth--;
    const separates = token.text === ',' && depth === 0 && !(variadic && given.length === parameters.length);
    if (separates) given.push([]);
    else given[given.length - 1].push(token);
  }
  if (variadic && given.length === parameters.length - 1) given.push([]);
  return given;
}
