import type { Declaration, Declarator, FunctionBody, MemberInitializer, Specifiers } from './ast';
import { declareValue } from './declarators';
import { parseDirectInitializer } from './expressions';
import { parseName } from './names';
import { onDemand } from './on-demand';
import type { Parser } from './parser';
import { afterBrackets, markDamage } from './recovery';
import type { DeclaratorHead } from './simple-declarations';
import type { DeclarationContext } from './specifiers';
import { parseBlock, parseBlockRest, parseHandlers } from './statements';
import { missingToken, syntaxError } from './syntax-errors';

export function atFunctionBody(p: Parser, declarator: Declarator, start: number): boolean {
  if (declarator.derivations.at(-1)?.kind !== 'function' || p.failed) return false;
  return p.at('{') || p.at(':') || p.at('try') || lacksOpeningBrace(p, start);
}

/** An indented line after a function's heading, outside any other function or class. */
function lacksOpeningBrace(p: Parser, start: number): boolean {
  const indented = p.startsLine() && p.token.span.column > p.tokens[start].span.column;
  return indented && p.token.kind !== 'punctuator' && !p.done && p.declaringScope.kind === 'namespace';
}

/** function-definition: specifiers declarator function-body */
export function parseFunctionDefinition(
  p: Parser,
  specifiers: Specifiers,
  head: DeclaratorHead,
  context: DeclarationContext,
  start: number,
): Declaration {
  if (context === 'block') return rejectNestedFunction(p, head.declarator, start);
  const end = p.lazy || context === 'class' ? endOfBody(p) : -1;
  let body: () => FunctionBody;
  if (end >= 0) {
    body = postpone(p, head.declarator);
    p.seek(end);
  } else {
    const outer = p.functionColumn;
    p.functionColumn = p.tokens[start].span.column;
    const parsed = parseFunctionBody(p, head.declarator);
    p.functionColumn = outer;
    body = () => parsed;
  }
  const { declarator, override, final } = head;
  return { kind: 'function', specifiers, declarator, override, final, body, span: p.spanFrom(start) };
}

/** The body at the cursor, parsed when the class around it ends or, in our headers, when it is first needed. */
function postpone(p: Parser, declarator: Declarator): () => FunctionBody {
  if (p.lazy) return onDemand(p, false, (parser) => parseFunctionBody(parser, declarator));
  const { position, scope } = p;
  let parsed: FunctionBody | undefined;
  const body = () => {
    if (parsed) return parsed;
    const { position: resumeAt, functionColumn } = p;
    p.functionColumn = undefined;
    p.seek(position);
    parsed = p.inScope(scope, () => parseFunctionBody(p, declarator));
    if (p.resume()) markDamage(p, position);
    p.functionColumn = functionColumn;
    p.seek(resumeAt);
    return parsed;
  };
  p.deferred?.push(body);
  return body;
}

/** By counting brackets alone; -1 if they do not balance. */
function endOfBody(p: Parser): number {
  const { tokens } = p;
  const guarded = p.at('try');
  let at = p.position + Number(guarded);
  // Among member initializers, a `{` after a name opens a list, and any other opens the body.
  while (at >= 0 && tokens[at].text !== ';' && tokens[at].kind !== 'end') {
    const { text } = tokens[at];
    const opensBody = text === '{' && (at <= p.position + 1 || /^(?:[)}]|\.\.\.)$/.test(tokens[at - 1].text));
    at = text === '(' || text === '{' ? afterBrackets(p, at) : at + 1;
    if (opensBody && !(guarded && tokens[at]?.text === 'catch')) return at;
  }
  return -1;
}

/** function-body: [ 'try' ] [ ':' member-initializer { ',' member-initializer } ] block [ handlers ] */
function parseFunctionBody(p: Parser, { derivations }: Declarator): FunctionBody {
  return p.inScope('block', () => {
    const signature = derivations.at(-1);
    for (const { declarator } of signature?.kind === 'function' ? signature.parameters : []) {
      declareValue(p, declarator.name);
    }
    const guarded = p.accept('try');
    const memberInitializers = p.accept(':') ? p.commaSeparated(parseMemberInitializer) : [];
    const unopened = !p.at('{') && !guarded && memberInitializers.length === 0;
    if (unopened) p.complain(missingToken(p, '{'));
    const block = unopened ? parseBlockRest(p, p.position) : parseBlock(p);
    return { memberInitializers, block, handlers: guarded ? parseHandlers(p) : [] };
  });
}

/** member-initializer: name ( arguments | list ) [ '...' ] */
function parseMemberInitializer(p: Parser): MemberInitializer {
  const start = p.position;
  const name = parseName(p, 'type');
  return { name, initializer: parseDirectInitializer(p), pack: p.accept('...'), span: p.spanFrom(start) };
}

/** One that is not indented was meant for file scope, so the open blocks end before it. */
function rejectNestedFunction(p: Parser, { name, span }: Declarator, start: number): Declaration {
  const shown = name?.last.kind === 'identifier' ? `\`${name.last.text}\`` : 'this function';
  const message = `${shown} is defined inside another function`;
  const at = span.line === span.endLine ? span : p.previous.span;
  const outdented = p.functionColumn !== undefined && p.tokens[start].span.column <= p.functionColumn;
  if (outdented && !p.tentative) {
    p.seek(start);
    p.complain(syntaxError('missing-token', message, at, 'A `}` is missing above it.'));
    p.blocksEndAt = start;
  } else {
    p.fail(syntaxError('nested-function', message, at, 'Move it outside, or make it a lambda.'));
  }
  return { kind: 'empty', span };
}
