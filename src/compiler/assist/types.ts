// What the editor asks and is told. All of it is plain data, so it crosses the worker boundary.

/** The caret, before the character at `column`. Lines and columns start at 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** In one of the student's files. The end column is exclusive. */
export interface Location extends Position {
  readonly endLine: number;
  readonly endColumn: number;
}

export type VariableSpace = 'host' | 'register' | 'local' | 'shared' | 'global' | 'constant' | 'managed';

export type NameKind =
  | 'variable'
  | 'field'
  | 'constant'
  | 'function'
  | 'method'
  | 'kernel'
  | 'type'
  | 'namespace'
  | 'macro'
  | 'keyword';

/** Completions come best first, and are not filtered by the word at the caret. */
export interface Completion {
  readonly label: string;
  readonly kind: NameKind;
  /** Its type or declaration, as C++. */
  readonly detail?: string;
  /** Plain text, with code in backticks. */
  readonly documentation?: string;
}

export interface Signature {
  readonly label: string;
  /** Where each parameter starts and ends in the label. */
  readonly parameters: readonly (readonly [number, number])[];
  readonly documentation?: string;
}

export interface SignatureHelp {
  readonly signatures: readonly Signature[];
  readonly activeSignature: number;
  readonly activeParameter: number;
}

export interface Hover {
  readonly location: Location;
  /** The declaration, as C++. */
  readonly declaration: string;
  readonly space?: VariableSpace;
  /** Paragraphs of plain text, with code in backticks. */
  readonly explanation: readonly string[];
}

/** A name to colour by where its data is: an array's own space, or the one that a pointer leads to. */
export interface SpaceToken {
  readonly line: number;
  readonly column: number;
  readonly length: number;
  readonly space: VariableSpace;
}

/** Answers about one version of a program, which may be half typed. */
export interface Assistant {
  complete(position: Position): Completion[];
  /** Inside the parentheses of a call or the `<<< >>>` of a launch. */
  signatureHelp(position: Position): SignatureHelp | undefined;
  /** Nothing for a name from our headers. */
  definition(position: Position): Location | undefined;
  hover(position: Position): Hover | undefined;
  /** In source order. */
  spaceTokens(file: string): SpaceToken[];
}
