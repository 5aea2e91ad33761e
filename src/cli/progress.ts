// One line on a terminal that says how a long run is going.
import type { Session } from '../engine';
import { Estimator } from '../engine/estimate';
import { suggestShrink } from '../engine/shrink';

const QUIET_MS = 2000;
const OFFER_MS = 10_000;
const REDRAW_MS = 500;
const DAY_MS = 86_400_000;
const ERASE_LINE = '\r\u001b[K';
const COMPACT = { notation: 'compact', compactDisplay: 'long' } as const;

function duration(ms: number): string {
  if (ms > 2 * DAY_MS) return `${Math.round(ms / DAY_MS).toLocaleString('en', COMPACT)} days`;
  return ms < 90_000 ? `${Math.max(1, Math.round(ms / 1000))} s` : `${Math.round(ms / 60_000)} min`;
}

export function shrinkOffer(session: Session): string | undefined {
  const fix = suggestShrink(session);
  const span = fix?.edits[0].span;
  return span && `${fix.title} at ${session.module.files[span.file].name}:${span.line} for a smaller run.`;
}

export class ProgressLine {
  private readonly estimator = new Estimator();
  private shown = false;
  /** The program has printed part of a line, which drawing would erase. */
  private midLine = false;
  private offered = false;
  private ranMs = 0;
  private dueMs = QUIET_MS;

  constructor(
    private readonly terminal: Pick<NodeJS.WriteStream, 'isTTY' | 'columns' | 'write'> = process.stderr,
  ) {}

  /** Call after each slice, with how long it took. */
  update(session: Session, sliceMs: number): void {
    this.ranMs += sliceMs;
    if (!this.terminal.isTTY || this.midLine || this.ranMs < this.dueMs) return;
    this.dueMs = this.ranMs + REDRAW_MS;
    if (this.ranMs > OFFER_MS && !this.offered) {
      this.offered = true;
      const offer = shrinkOffer(session);
      if (offer) this.terminal.write(`${ERASE_LINE}note: ${offer}\n`);
    }
    const { state } = session.system.machine;
    const estimate = this.estimator.update(state);
    const done = estimate
      ? `this launch is ${Math.floor(estimate.fraction * 100)}% done, about ${duration(estimate.remainingMs)} left`
      : `${state.instructions.toLocaleString('en', COMPACT)} instructions`;
    const line = `Running for ${duration(this.ranMs)}: ${done}. Ctrl+C stops it.`;
    this.terminal.write(ERASE_LINE + line.slice(0, (this.terminal.columns || Infinity) - 1));
    this.shown = true;
  }

  /** Call before anything else goes to the terminal, with the text if there is any. */
  clear(printed?: string): void {
    if (this.shown) this.terminal.write(ERASE_LINE);
    this.shown = false;
    if (printed) this.midLine = !printed.endsWith('\n');
  }
}
