import type { Span } from '../../ir/span';

/** The editor's lines: no byte-order mark, and any line ending. */
export function normalizeText(source: string): string {
  return source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

/** A file with each backslash-newline removed, which still knows where its characters were. */
export class SplicedText {
  readonly text: string;
  private readonly lineStarts = [0];
  private readonly splices: { readonly offset: number; readonly text: string }[] = [];
  private line = 0;

  constructor(
    source: string,
    private readonly file: number,
    private readonly firstLine = 1,
  ) {
    let removed = 0;
    this.text = normalizeText(source).replace(/\\[ \t]*\n/g, (text, offset: number) => {
      this.splices.push({ offset: offset - removed, text });
      removed += text.length;
      return '';
    });
    for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) {
      this.lineStarts.push(at + 1);
    }
    for (const splice of this.splices) this.lineStarts.push(splice.offset);
    this.lineStarts.push(this.text.length + 1);
    if (removed > 0) this.lineStarts.sort((a, b) => a - b);
  }

  /** Quickest when asked in order. */
  span(start: number, end: number): Span {
    const starts = this.lineStarts;
    while (starts[this.line] > start) this.line--;
    while (starts[this.line + 1] <= start) this.line++;
    let endLine = this.line;
    while (starts[endLine + 1] < end) endLine++;
    return {
      file: this.file,
      line: this.line + this.firstLine,
      column: start - starts[this.line] + 1,
      endLine: endLine + this.firstLine,
      endColumn: end - starts[endLine] + 1,
    };
  }

  /** With its splices put back, as a raw string needs. */
  unspliced(start: number, end: number): string {
    let result = '';
    let from = start;
    for (const { offset, text } of this.splices) {
      if (offset <= start || offset >= end) continue;
      result += this.text.slice(from, offset) + text;
      from = offset;
    }
    return result + this.text.slice(from, end);
  }
}
