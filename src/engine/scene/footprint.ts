// What the threads of one launch have read and written so far, learnt by replaying it in chunks.
import type { Session } from '../session';
import type { Launch } from './focus';
import { TouchLog, type Touch } from './touch-log';

const CHUNK_STEPS = 4096;
/** Up to this many chunks are replayed at once. Of more, the first answer waits only for the newest. */
const MOST_AT_ONCE = 8;
const GATHER_MS = 250;
const MOST_BYTES = 192 * 2 ** 20;
const MOST_TALLIES_KEPT = 48;

/** A figure for each cell of a buffer, made from its touches in order. */
export interface Tally {
  readonly allocation: number;
  /** Tallies of one allocation with the same key give the same figures. */
  readonly key: string;
  readonly cells: number;
  readonly initial: number;
  readonly add: (figures: Float64Array, touch: Touch) => void;
}

export interface Footprint {
  /** How much of the launch so far it covers, from 0 to 1. */
  readonly share: number;
  /** Asking again at this step will cover more. */
  readonly growing: boolean;
  readonly figuresOf: (tally: Tally) => Float64Array;
}

/** What is known of the launch that was last asked about. */
class Gathering {
  askedAt = -1;
  bytes = 0;
  readonly logs = new Map<number, TouchLog>();
  /** Each tally's figures after the launch's first few chunks, so that a step adds up only the last. */
  private readonly settled = new Map<string, { chunks: number; readonly figures: Float64Array }>();

  constructor(readonly gridId: number) {}

  figuresOf(tally: Tally, chunks: number, step: number): Float64Array {
    const { allocation, cells, initial, add } = tally;
    const key = `${allocation} ${tally.key}`;
    let known = this.settled.get(key);
    if (!known || known.chunks >= chunks)
      known = { chunks: 0, figures: new Float64Array(cells).fill(initial) };
    this.settled.delete(key);
    this.settled.set(key, known);
    if (this.settled.size > MOST_TALLIES_KEPT) this.settled.delete([...this.settled.keys()][0]);

    const addChunk = (figures: Float64Array, chunk: number) =>
      this.logs.get(chunk)?.each(allocation, step, (touch) => add(figures, touch));
    for (; known.chunks < chunks - 1 && this.isFull(known.chunks); known.chunks++)
      addChunk(known.figures, known.chunks);
    const figures = known.figures.slice();
    for (let chunk = known.chunks; chunk < chunks; chunk++) addChunk(figures, chunk);
    return figures;
  }

  /** The last chunk of a run that is still going is short, and is replayed again when there is more of it. */
  private isFull(chunk: number): boolean {
    const log = this.logs.get(chunk);
    return log !== undefined && log.to - log.from === CHUNK_STEPS;
  }
}

const gatherings = new WeakMap<Session, Gathering>();

/** It may replay, so seek again afterwards. A long launch is gathered bit by bit, while the same step is asked for. */
export function footprintOf(session: Session, launch: Launch, step: number): Footprint {
  const { gridId, startStep } = launch;
  const known = gatherings.get(session);
  const gathering = known?.gridId === gridId ? known : new Gathering(gridId);
  gatherings.set(session, gathering);

  const { steps, state } = session.progress();
  const end = Math.min(launch.endStep, steps);
  const count = Math.ceil(Math.max(0, Math.min(step, end) - startStep) / CHUNK_STEPS);
  const chunks = Array.from({ length: count }, (_, chunk) => chunk);
  const endOf = (chunk: number) => Math.min(end, startStep + (chunk + 1) * CHUNK_STEPS);
  const isMissing = (chunk: number) => gathering.logs.get(chunk)?.to !== endOf(chunk);
  const gather = (chunk: number) => {
    const log = new TouchLog(session, gridId, startStep + chunk * CHUNK_STEPS, endOf(chunk));
    gathering.logs.set(chunk, log);
    gathering.bytes += log.bytes;
  };
  const canGrow = () => state !== 'running' && gathering.bytes < MOST_BYTES;

  chunks
    .slice(count > MOST_AT_ONCE ? -1 : 0)
    .filter(isMissing)
    .forEach(gather);
  if (gathering.askedAt === step) {
    // Getting to the first chunk can take longer than the whole allowance, so the clock starts after it.
    let deadline = Infinity;
    for (const chunk of chunks.filter(isMissing)) {
      if (!canGrow() || performance.now() > deadline) break;
      gather(chunk);
      deadline = Math.min(deadline, performance.now() + GATHER_MS);
    }
  }
  gathering.askedAt = step;

  const covered = chunks.filter((chunk) => !isMissing(chunk) && gathering.logs.get(chunk)?.whole);
  return {
    share: count === 0 ? 1 : covered.length / count,
    growing: canGrow() && chunks.some(isMissing),
    figuresOf: (tally) => gathering.figuresOf(tally, count, step),
  };
}
