// What a program printed, and who printed it.
import type { Session } from '../../engine';
import { isClose } from './buffers';
import type { Locks } from './locked';

type Printer = 'a kernel' | 'the locked code' | 'your host code';

export interface PrintedLine {
  readonly text: string;
  readonly by: Printer;
}

export function printedLines(session: Session, locks: Locks): PrintedLine[] {
  const lines: PrintedLine[] = [];
  let open: PrintedLine | undefined;
  for (const { stream, text, side, span } of session.output()) {
    if (stream !== 'stdout') continue;
    const onHost = locks.positionOf(span) === undefined ? 'your host code' : 'the locked code';
    const by = side === 'device' ? 'a kernel' : onHost;
    text.split('\n').forEach((piece, index) => {
      if (index > 0 && open) lines.push(open);
      if (index > 0) open = undefined;
      // A line to which the student's host code added anything is theirs.
      if (piece.trim() !== '' || open)
        open = { text: (open?.text ?? '') + piece, by: open && by !== 'your host code' ? open.by : by };
    });
  }
  return (open ? [...lines, open] : lines).map(({ text, by }) => ({
    text: text.trim().replace(/\s+/g, ' '),
    by,
  }));
}

const NUMBER = /(-?\d+\.\d+(?:e[-+]?\d+)?)/i;

function sameText(got: string, wanted: string, tolerance: number): boolean {
  const [mine, theirs] = [got.split(NUMBER), wanted.split(NUMBER)];
  return (
    mine.length === theirs.length &&
    mine.every((part, i) =>
      i % 2 === 0 ? part === theirs[i] : isClose(Number(part), Number(theirs[i]), tolerance),
    )
  );
}

const quote = (text: string): string => `\`${text.length > 100 ? `${text.slice(0, 100)}…` : text}\``;

/** Says how the output differs, if it does. Blank lines and the width of spaces do not count. */
export function outputDifference(
  got: readonly PrintedLine[],
  wanted: readonly PrintedLine[],
  { anyOrder, tolerance }: { anyOrder: boolean; tolerance: number },
): string | undefined {
  const left = [...got];
  for (const [index, { text, by }] of wanted.entries()) {
    const at = anyOrder ? left.findIndex((line) => sameText(line.text, text, tolerance)) : 0;
    const line = at < 0 ? undefined : left.splice(at, 1).at(0);
    if (!line) return `The line ${quote(text)} is missing from the output.`;
    if (!sameText(line.text, text, tolerance))
      return `Line ${index + 1} of the output is ${quote(line.text)}, and should be ${quote(text)}.`;
    if (line.by !== by) return `${quote(text)} was printed by ${line.by}, and should be printed by ${by}.`;
  }
  return left.length > 0 ? `The output has a line too many: ${quote(left[0].text)}.` : undefined;
}
