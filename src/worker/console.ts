import type { OutputChunk, Session } from '../engine';

export interface ConsoleChunk extends Omit<OutputChunk, 'stream'> {
  readonly stream: OutputChunk['stream'] | 'stdin';
  /** Its place in the run's output, and how much of its text was left out. Typed lines have none. */
  readonly source?: { readonly index: number; readonly skipped: number };
}

/** The part of the console that is on screen. */
export interface ConsoleText {
  readonly chunks: readonly ConsoleChunk[];
  /** Earlier text was left out. */
  readonly cut: boolean;
  /** The run printed more after these. */
  readonly more: boolean;
}

/** A typed line, and how many chunks had been printed before it. */
export interface Echo {
  readonly after: number;
  readonly chunk: ConsoleChunk;
}

const MOST_CHARACTERS = 40_000;
const MOST_CHUNKS = 5000;

function countPrintedBy(session: Session, step: number): number {
  let [low, high] = [0, session.progress().outputChunks];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (session.output(middle, middle + 1)[0].step <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The end of what had been printed and typed by `step`. A program may print far more than a page can show. */
export function consoleAt(session: Session, echoes: readonly Echo[], step: number): ConsoleText {
  const end = countPrintedBy(session, step);
  const start = Math.max(0, end - MOST_CHUNKS);
  const all: ConsoleChunk[] = session
    .output(start, end)
    .map((chunk, at) => ({ ...chunk, source: { index: start + at, skipped: 0 } }));
  for (const { after, chunk } of echoes.toReversed()) {
    if (after >= start && chunk.step <= step) all.splice(after - start, 0, chunk);
  }

  const chunks: ConsoleChunk[] = [];
  let room = MOST_CHARACTERS;
  for (const chunk of all.toReversed()) {
    const source = chunk.source && { ...chunk.source, skipped: Math.max(0, chunk.text.length - room) };
    if (room > 0) chunks.push({ ...chunk, source, text: chunk.text.slice(-room) });
    room -= chunk.text.length;
  }
  return {
    chunks: chunks.reverse(),
    cut: start > 0 || room < 0,
    more: end < session.progress().outputChunks,
  };
}
