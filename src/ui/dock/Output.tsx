import type { KeyboardEvent } from 'react';
import type { ConsoleChunk } from '../../worker/console';
import { goToPrint } from '../debugger/stepping';

/** Earlier pieces are plain text, as thousands of elements would slow every step. */
const MOST_CLICKABLE = 400;

interface Piece {
  readonly text: string;
  readonly chunk: ConsoleChunk;
  /** Where it begins in the chunk. */
  readonly offset: number;
}

/** Each chunk, cut after each newline. */
function piecesOf(chunks: readonly ConsoleChunk[]): Piece[] {
  return chunks.flatMap((chunk) =>
    Array.from(chunk.text.matchAll(/[^\n]*\n|[^\n]+/g), ({ 0: text, index: offset }) => ({
      text,
      chunk,
      offset,
    })),
  );
}

/** Joins neighbours that look alike, since a program may print one number at a time. */
function joined(pieces: readonly Piece[], step: number): Piece[] {
  const stretches: Piece[] = [];
  for (const piece of pieces) {
    const last = stretches.at(-1);
    const alike =
      last?.chunk.stream === piece.chunk.stream && last.chunk.step > step === piece.chunk.step > step;
    if (alike) stretches[stretches.length - 1] = { ...last, text: last.text + piece.text };
    else stretches.push(piece);
  }
  return stretches;
}

function go({ chunk: { source }, offset }: Piece): void {
  if (source) void goToPrint(source.index, source.skipped + offset);
}

function moveOrGo(event: KeyboardEvent<HTMLElement>, piece: Piece): void {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by && event.key !== 'Enter' && event.key !== ' ') return;
  event.preventDefault();
  if (!by) return go(piece);
  const lines = [
    ...(event.currentTarget.parentElement?.querySelectorAll<HTMLElement>('.console-line') ?? []),
  ];
  lines[lines.indexOf(event.currentTarget) + by]?.focus();
}

/** What the program printed. A click goes to the step that printed it, and the newest says where it came from. */
export function Output({
  chunks,
  step,
}: {
  readonly chunks: readonly ConsoleChunk[];
  readonly step: number;
}) {
  const all = piecesOf(chunks);
  const plain = joined(all.slice(0, -MOST_CLICKABLE), step);
  const newest = chunks.findLast((chunk) => chunk.step <= step);
  return [...plain, ...all.slice(-MOST_CLICKABLE)].flatMap((piece, index, pieces) => {
    const { chunk, text, offset } = piece;
    const look = { 'data-stream': chunk.stream, className: chunk.step > step ? 'to-come' : '' };
    if (index < plain.length || !chunk.source)
      return (
        <span key={index} {...look}>
          {text}
        </span>
      );
    return [
      chunk === newest && offset === 0 && chunk.span && (
        <span key="source" className="console-source">
          {chunk.side}, line {chunk.span.line}
        </span>
      ),
      <span
        key={index}
        {...look}
        className={`console-line ${look.className}`}
        role="link"
        title="Go to the step that printed this"
        tabIndex={index === pieces.length - 1 ? 0 : -1}
        // A drag selects text to copy.
        onClick={() => getSelection()?.isCollapsed !== false && go(piece)}
        onKeyDown={(event) => moveOrGo(event, piece)}
      >
        {text}
      </span>,
    ];
  });
}
