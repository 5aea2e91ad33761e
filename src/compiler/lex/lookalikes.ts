// Characters that slides, PDFs and word processors put in place of the ones that C++ needs.
import type { Diagnostic } from '../../ir/diagnostic';
import type { Span } from '../../ir/span';

export interface Lookalike {
  readonly span: Span;
  readonly character: string;
  readonly replacement: string;
  readonly description: string;
}

const FAMILIES: readonly (readonly [RegExp, string, string])[] = [
  [/[\u00a0\u2007\u202f]/, ' ', 'a non-breaking space'],
  [/[\u2000-\u200a\u2028\u2029\u205f\u3000]/, ' ', 'a typographic space'],
  [/[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]/, '', 'an invisible character'],
  [/[\u201c-\u201f\u2033]/, '"', 'a curly quote'],
  [/[\u2018-\u201b\u2032]/, "'", 'a curly quote'],
  [/[\u2010-\u2015\u2212]/, '-', 'a typographic dash'],
  [/[\u00d7\u2217]/, '*', 'a typographic multiplication sign'],
  [/[\u2044\u2215\u00f7]/, '/', 'a typographic division sign'],
  [/\u02c6/, '^', 'an accent'],
  [/[\u02dc\u223c]/, '~', 'an accent'],
  [/\u00b4/, "'", 'an accent'],
  [/\u2192/, '->', 'an arrow'],
  [/\u2264/, '<=', 'a mathematical symbol'],
  [/\u2265/, '>=', 'a mathematical symbol'],
  [/\u2260/, '!=', 'a mathematical symbol'],
  [/\u00ab/, '<<', 'an angle quote'],
  [/\u00bb/, '>>', 'an angle quote'],
  [/\u2026/, '...', 'a typographic ellipsis'],
];

/** A PDF has `float` and `#define` start with one. */
export const LIGATURE = /[\ufb00-\ufb04]/;

export function lookalikeOf(character: string): Pick<Lookalike, 'replacement' | 'description'> | undefined {
  const family = FAMILIES.find(([pattern]) => pattern.test(character));
  if (family) return { replacement: family[1], description: family[2] };
  const plain = character.normalize('NFKC');
  if (LIGATURE.test(character)) return { replacement: plain, description: 'several letters joined into one' };
  return /^[!-/:-@[-^{-~]$/.test(plain)
    ? { replacement: plain, description: 'a full-width or foreign punctuation mark' }
    : undefined;
}

/** One paste brings many, so they make one error with one fix. */
export function describeLookalikes(found: readonly Lookalike[]): Diagnostic {
  const { span, character, replacement, description } = found[0];
  const needed =
    replacement === '' ? 'nothing' : replacement === ' ' ? 'an ordinary space' : `a plain \`${replacement}\``;
  const shown = replacement.trim() ? `\`${character}\`` : codePointName(character);
  const others = found.length > 1 ? ` This file has ${found.length} such characters.` : '';
  return {
    severity: 'error',
    code: 'typographic-character',
    message: `${shown} is ${description}, where C++ needs ${needed}`,
    span,
    notes: [
      { text: `Code copied from slides, a PDF, a web page or a word processor often has them.${others}` },
    ],
    help: 'Retype it, or apply the fix.',
    fix: {
      title:
        found.length > 1 ? `Replace all ${found.length} with plain characters` : 'Use the plain character',
      edits: found.map((each) => ({ span: each.span, text: each.replacement })),
    },
  };
}

export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}
