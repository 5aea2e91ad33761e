import type { Diagnostic } from '../../ir/diagnostic';
import type { Token } from '../lex/token';
import type { Macro } from './macro';

export function guessDirective(written: string, line: readonly Token[]): string | undefined {
  const text = written.toLowerCase();
  if (/^i[nc]/.test(text) && /^["<]/.test(line[0]?.text ?? '')) return 'include';
  if (/^d[ei]\w*[fn]/.test(text)) return 'define';
  if (/^p\w*gm|^pram/.test(text)) return 'pragma';
  if (/^els\w*if$/.test(text)) return 'elif';
  if (/^if(?:n|not)\w*f$/.test(text)) return 'ifndef';
  return /^end(?:if|f|i)?$/.test(text) ? 'endif' : undefined;
}

export function describeRedefinition(macro: Macro, earlier: Macro): Diagnostic {
  return {
    severity: 'warning',
    code: 'macro-redefined',
    message: `macro \`${macro.name}\` is defined again, differently`,
    span: macro.span,
    notes: [
      earlier.library
        ? { text: 'the compiler or a standard header already defines it' }
        : { text: 'the earlier definition is here', span: earlier.span },
    ],
    help: `Remove one definition, or put \`#undef ${macro.name}\` before this one.`,
  };
}

export function extraTokens(directive: Token, { span }: Token): Diagnostic {
  const help = directive.text.endsWith('def')
    ? 'To test several macros, write `#if defined(A) && defined(B)`.'
    : 'Remove it.';
  return {
    severity: 'warning',
    code: 'extra-tokens',
    message: `\`#${directive.text}\` ignores this`,
    span,
    help,
  };
}
