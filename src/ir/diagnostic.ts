import type { Span } from './span';

/** A message as data. The editor, the problems list and the command line only render it. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  /** Stable and in kebab-case. `unsupported` means that the code is valid and Warpwalk cannot run it. */
  readonly code: string;
  /** What happened, with the student's names in backticks. */
  readonly message: string;
  readonly span: Span;
  /** Why it happened. */
  readonly notes?: readonly Note[];
  /** What to try. */
  readonly help?: string;
  readonly fix?: Fix;
}

export interface Note {
  readonly text: string;
  readonly span?: Span;
}

/** A mechanical repair that the editor offers as one click. */
export interface Fix {
  readonly title: string;
  readonly edits: readonly { readonly span: Span; readonly text: string }[];
}
