// Declarations that start with no type: special member functions, and several classic mistakes.
import { wordSet } from '../lex/keywords';
import { pointBefore } from '../spans';
import type { Specifiers } from './ast';
import { atParenthesesAndBrace } from './classify';
import { atName, parseName, plainWord } from './names';
import type { Parser } from './parser';
import { skipStrayStatements } from './recovery';
import { type DeclarationContext, isConstructorName } from './specifiers';
import { insertion, removal, syntaxError } from './syntax-errors';

const STATEMENT_STARTS = wordSet('if else for while do switch return break continue delete try * ++ -- (');

/** The specifiers to go on with, or nothing if this is no declaration at all. */
export function supplyMissingType(
  p: Parser,
  specifiers: Specifiers,
  context: DeclarationContext,
  start: number,
): Specifiers | undefined {
  if (p.at('~') || p.at('operator')) return specifiers;
  const found = atName(p) ? p.lookAhead(() => ({ name: parseName(p, 'type'), end: p.position })) : undefined;
  const bare = p.position === start;
  if (!found) return reject(p, bare && context === 'namespace', bare ? 'a declaration' : 'a type');
  const { name, end } = found;
  const isGuide = p.names.resolve(p.scope, name)?.kind === 'type-template';
  if (name.last.kind !== 'identifier' || isConstructorName(p, name) || isGuide) return specifiers;
  if (bare && context === 'namespace' && !atParenthesesAndBrace(p, end))
    return reject(p, true, 'a declaration');
  const span = pointBefore(name.span);
  if (plainWord(name) === 'main') {
    p.warn('missing-type', '`main` is declared with no return type', name.span, 'Write `int main`.');
    return { ...specifiers, type: { kind: 'builtin', name: 'int', span } };
  }
  const kernel = specifiers.keywords.has('__global__');
  const what = p.tokenAt(end).text === '(' ? 'return type' : 'type';
  const help = kernel ? 'A kernel returns `void`.' : `Write its ${what} before its name.`;
  const fix = kernel ? insertion(span, 'void ') : undefined;
  p.complain(
    syntaxError('missing-type', `\`${name.last.text}\` is declared with no ${what}`, name.span, help, fix),
  );
  return { ...specifiers, type: kernel ? { kind: 'builtin', name: 'void', span } : { kind: 'error', span } };
}

function reject(p: Parser, atFileScope: boolean, expected: string): undefined {
  const { position, token, previous } = p;
  if (atFileScope && p.at('{') && previous.text === ';' && p.tokens[position - 2]?.text === ')') {
    const message = 'this body belongs to no function, because a `;` ends the declaration before it';
    p.fail(syntaxError('unexpected-token', message, token.span, 'Remove that `;`.', removal(previous)));
  } else if (atFileScope && (atName(p) || STATEMENT_STARTS.has(token.text))) {
    const help =
      previous.text === '}' && token.span.column > 1
        ? 'The `}` before it ends the function. Look for a `}` too many, or a missing `{`.'
        : 'Move it into a function such as `main`. If it declares something, give it a type.';
    p.fail(
      syntaxError(
        'statement-outside-function',
        'a statement cannot stand outside a function',
        token.span,
        help,
      ),
    );
    if (p.scope === p.names.global) skipStrayStatements(p, position);
  } else {
    p.expected(expected);
  }
  return undefined;
}
