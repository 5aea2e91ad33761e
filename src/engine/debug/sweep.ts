import type { Machine } from '../../machine/machine';
import type { Listeners, Session } from '../session';
import { clipRanges, type StepRange } from './launches';

export type Direction = 1 | -1;

/** Gathers what happens in a window of steps, which is always replayed forwards. */
export interface Watcher<Hit> extends Listeners {
  /** In step order. The sweep empties it. */
  readonly hits: Hit[];
  /** Called before each window, with the system just before its first step. */
  readonly begin?: () => void;
  /** Spares the building of all events but those of natives and of the accesses that it passes. */
  readonly filter?: Machine['accessFilter'];
}

export interface SweepProgress<Hit> {
  /** New since the last slice, nearest first. */
  readonly hits: readonly Hit[];
  /** From 0 to 1. */
  readonly share: number;
  readonly done: boolean;
}

const FIRST_WINDOW = 64;
const LARGEST_WINDOW = 16_384;
/** Per replay. The rest of a longer step, which can only be inside our headers, goes unwatched. */
const INSTRUCTIONS = 2_000_000;

/** Replays a run away from one step, in either direction and in slices, so that a search can be stopped. */
export class Sweep<Hit> {
  private readonly ranges: StepRange[];
  private readonly length: number;
  private covered = 0;
  private window = FIRST_WINDOW;

  /** Step `from` itself is left out. `ranges` are in order. */
  constructor(
    private readonly session: Session,
    ranges: readonly StepRange[],
    from: number,
    private readonly direction: Direction,
    private readonly watcher: Watcher<Hit>,
  ) {
    const last = session.progress().steps;
    this.ranges =
      direction > 0 ? clipRanges(ranges, from + 1, last).reverse() : clipRanges(ranges, 1, from - 1);
    this.length = this.ranges.reduce((sum, [a, b]) => sum + b - a + 1, 0);
  }

  /** Goes on for about `ms`, or until it has `wanted` hits. */
  advance(ms: number, wanted: number): SweepProgress<Hit> {
    const deadline = performance.now() + ms;
    let hits: Hit[] = [];
    for (let range; hits.length < wanted && (range = this.ranges.pop());) {
      const found = this.watch(this.takeWindow(range));
      hits = hits.concat(this.direction > 0 ? found : found.reverse());
      if (performance.now() > deadline) break;
    }
    return { hits, share: this.covered / Math.max(1, this.length), done: this.ranges.length === 0 };
  }

  /** Most searches end a few steps away, so windows start small. */
  private takeWindow([from, to]: StepRange): StepRange {
    const size = Math.min(this.window, to - from + 1);
    this.window = Math.min(LARGEST_WINDOW, this.window * 4);
    this.covered += size;
    if (size <= to - from) this.ranges.push(this.direction > 0 ? [from + size, to] : [from, to - size]);
    return this.direction > 0 ? [from, from + size - 1] : [to - size + 1, to];
  }

  private watch([from, to]: StepRange): Hit[] {
    const { session, watcher } = this;
    if (watcher.begin) {
      session.visit(from - 1);
      watcher.begin();
    }
    const { machine } = session.system;
    machine.accessFilter = watcher.filter ?? null;
    for (let next = from; next <= to; next = Math.max(next, machine.state.step) + 1)
      session.scan(next, to, watcher, INSTRUCTIONS);
    machine.accessFilter = null;
    return watcher.hits.splice(0);
  }
}
