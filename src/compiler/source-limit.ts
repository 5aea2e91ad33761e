// How large a program may be. Each bound keeps a compile within seconds, and well within a 1 GB heap.
import type { Diagnostic } from '../ir/diagnostic';
import type { Span } from '../ir/span';
import type { Token } from './lex/token';
import { pointAt } from './spans';

/** In all of a program's own files together. */
export const MOST_SOURCE_CHARACTERS = 2_000_000;
/** After preprocessing, in all of its source files together. */
const MOST_TOKENS = 2_000_000;
const MOST_STATEMENTS = 100_000;
/** Each is checked with its own view of our headers. */
const MOST_UNITS = 300;

function tooLarge(most: string, fileName: string): Diagnostic {
  return {
    severity: 'error',
    code: 'limit',
    message: `the source is too large: Warpwalk compiles up to ${most}, and \`${fileName}\` takes it past that`,
    span: pointAt(0, 1, 1),
    help: 'If it holds a table of data, put that in an input file and read it with `fopen`.',
  };
}

export function sourceTooLarge(fileName: string): Diagnostic {
  return tooLarge(`${MOST_SOURCE_CHARACTERS / 1e6} MB`, fileName);
}

/** Adds up what the preprocessor makes of each source file, since includes and macros multiply the text. */
export class ExpandedSize {
  private tokens = 0;
  private statements = 0;
  private units = 0;

  /** Gives an error once there is too much. */
  add(fileName: string, tokens: readonly Token[]): Diagnostic | undefined {
    if (++this.units > MOST_UNITS) return tooLarge(`${MOST_UNITS} source files`, fileName);
    this.tokens += tokens.length;
    for (const { text } of tokens) if (text === ';') this.statements++;
    if (this.statements > MOST_STATEMENTS)
      return tooLarge(`${MOST_STATEMENTS.toLocaleString('en')} statements`, fileName);
    return this.tokens > MOST_TOKENS ? tooLarge(`${MOST_TOKENS / 1e6} million tokens`, fileName) : undefined;
  }
}

/** Abandons a compile that has used up a `Budget`. */
export class OverBudget extends Error {
  diagnosticAt(span: Span = pointAt(0, 1, 1)): Diagnostic {
    return { severity: 'error', code: 'limit', message: this.message, span };
  }
}

/** Bounds a stage's work, which templates, overloads and destructors can make far more than the text. */
export class Budget {
  constructor(
    private left: number,
    private readonly refusal: string,
  ) {}

  spend(amount: number): void {
    if ((this.left -= amount) < 0) throw new OverBudget(`the program is too large: ${this.refusal}`);
  }

  /** Lets a stage that has given up report what it knows. */
  waive(): void {
    this.left = Infinity;
  }
}
