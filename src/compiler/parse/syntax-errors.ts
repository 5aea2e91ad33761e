import type { Diagnostic, Fix } from '../../ir/diagnostic';
import type { Span } from '../../ir/span';
import { codePointName } from '../lex/lookalikes';
import type { LiteralProblem } from '../lex/number-literal';
import { UNDECODED } from '../lex/text-literal';
import type { Token } from '../lex/token';
import { pointAfter } from '../spans';
import { BUILTIN_WORDS } from './builtin-types';
import type { Parser } from './parser';

export function syntaxError(code: string, message: string, span: Span, help?: string, fix?: Fix): Diagnostic {
  return { severity: 'error', code, message, span, help, fix };
}

export function insertion(span: Span, text: string): Fix {
  return { title: `Insert \`${text.trim()}\``, edits: [{ span, text }] };
}

export function removal({ span, text }: Token): Fix {
  return { title: `Remove \`${text}\``, edits: [{ span, text: '' }] };
}

export function invalidLiteral({ message, help }: LiteralProblem, span: Span): Diagnostic {
  return syntaxError('invalid-literal', message, span, help);
}

function describe({ kind, text }: Token): string {
  if (kind === 'end') return 'the end of the file';
  return kind === 'string' ? 'a string' : `\`${text}\``;
}

/** Reported at the gap, which is where the student has to type. */
export function missingToken(p: Parser, text: string): Diagnostic {
  const { token, previous } = p;
  if ((token.text === ')' || token.text === ']') && text === ';') {
    const message = `this \`${token.text}\` closes nothing`;
    return syntaxError(
      'unexpected-token',
      message,
      token.span,
      undefined,
      token.origin ? undefined : removal(token),
    );
  }
  const gap = pointAfter(previous.span);
  const atBoundary = p.startsLine() || /^[;{})]$/.test(token.text);
  if (!atBoundary) {
    const separator = text === ')' || text === '}' ? '`,` or ' : '';
    return syntaxError('missing-token', `expected ${separator}\`${text}\` before ${describe(token)}`, gap);
  }
  const fix = previous.span === token.span ? undefined : insertion(gap, text);
  return syntaxError(
    'missing-token',
    `expected \`${text}\` after ${describe(previous)}`,
    gap,
    undefined,
    fix,
  );
}

export function expectedConstruct(p: Parser, what: string): Diagnostic {
  const { token } = p;
  const reserved = token.kind === 'keyword' && what.endsWith('name') && !p.startsLine();
  return syntaxError(
    'unexpected-token',
    `expected ${what}, but found ${describe(token)}`,
    token.kind === 'end' ? pointAfter(p.previous.span) : token.span,
    reserved ? `\`${token.text}\` is a keyword, so it cannot be a name.` : undefined,
  );
}

/** Looks past the grammar for the real cause: a broken token, or the macro that produced this one. */
export function blameToken(p: Parser, diagnostic: Diagnostic): Diagnostic {
  const { token, previous } = p;
  if (token.kind === 'invalid') return invalidToken(token);
  const suspect = previous.text === ';' || leavesParenthesisOpen(previous.origin?.body ?? []);
  const blamed = suspect && (!token.origin || p.startsLine()) ? previous : token;
  const { origin, text, span } = blamed;
  if (!origin) return { ...diagnostic, help: habitHelp(p) ?? diagnostic.help };
  const { name, body, index, library } = origin;
  const written = body[index];
  const stray = (text === ';' && index === body.length - 1) || (text === '=' && index === 0);
  if (library || !stray) {
    const note = {
      text: `\`${text}\` comes from the macro \`${name}\``,
      span: library ? undefined : written.span,
    };
    const asName = index === 0 && (BUILTIN_WORDS.has(previous.text) || previous.text === '*');
    const help = asName
      ? `\`${name}\` is a macro, so it cannot also name a variable. Rename one of them.`
      : diagnostic.help;
    return { ...diagnostic, notes: [note], help, fix: undefined };
  }
  return {
    ...syntaxError(
      'macro-punctuation',
      `macro \`${name}\` puts a \`${text}\` in the middle of this code`,
      span,
    ),
    notes: [
      { text: `a macro is replaced by all of its text, this \`${text}\` included`, span: written.span },
    ],
    help: `Remove the \`${text}\` from the \`#define\`.`,
    fix: removal(written),
  };
}

function leavesParenthesisOpen(body: readonly Token[]): boolean {
  return body.filter(({ text }) => text === '(').length > body.filter(({ text }) => text === ')').length;
}

/** Habits from other languages. */
function habitHelp({ token, previous }: Parser): string | undefined {
  if (previous.text === 'restrict') return 'CUDA spells it `__restrict__`.';
  if (token.text === '[' && BUILTIN_WORDS.has(previous.text))
    return 'The brackets go after the name: `int values[4]`.';
  if (previous.text === '=' && /^[<>]$/.test(token.text))
    return `The operator is written \`${token.text}=\`.`;
  if (BUILTIN_WORDS.has(token.text) && /^[(,]$/.test(previous.text))
    return 'A call gives its arguments without their types.';
  if (token.text === '%' && token.span.column === 1)
    return 'A line that starts with `%%` is for a notebook, not for the compiler. Remove it.';
  return undefined;
}

function invalidToken({ text, span, origin }: Token): Diagnostic {
  const quote = /["']/.exec(text)?.[0];
  if (quote) {
    const kind = quote === '"' ? 'string' : 'character literal';
    const help = `Close it with \`${quote}\` on the same line. For a line break inside it, write \`\\n\`.`;
    return syntaxError('unclosed-literal', `this ${kind} has no closing quote`, span, help);
  }
  if (text === UNDECODED)
    return syntaxError(
      'wrong-encoding',
      'this character could not be read, because the file is not UTF-8',
      span,
      'Save the file as UTF-8, or retype the character.',
    );
  const shown = /^[!-~]|\p{L}|\p{S}/u.test(text) && text !== '`' ? `\`${text}\`` : codePointName(text);
  const help =
    text === '\\' ? 'A backslash belongs inside quotes, or at the very end of a line.' : 'Remove it.';
  const fix = origin ? undefined : { title: 'Remove it', edits: [{ span, text: '' }] };
  return syntaxError('stray-character', `${shown} has no meaning in C++`, span, help, fix);
}
