/** A stretch of source text. Lines and columns start at 1, and the end column is exclusive. */
export interface Span {
  /** Index into the compilation's `SourceFile` list. */
  readonly file: number;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface SourceFile {
  readonly name: string;
  readonly text: string;
  /** True for a header that we ship. Reports never point into one, and stepping skips it. */
  readonly library: boolean;
}

export function spanContains(outer: Span, inner: Span): boolean {
  return (
    outer.file === inner.file &&
    (inner.line > outer.line || (inner.line === outer.line && inner.column >= outer.column)) &&
    (inner.line < outer.endLine || (inner.line === outer.endLine && inner.column < outer.endColumn))
  );
}
