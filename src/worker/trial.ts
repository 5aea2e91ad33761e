import type { Run } from './run';

/** What a program printed under one schedule. */
export interface TrialResult {
  readonly seed: number;
  readonly output: string;
  /** False if it ran out of time or of input. */
  readonly finished: boolean;
}

const MOST_MS = 5000;

/** A run beside the one on screen, made only for its output. */
export class Trial {
  private readonly deadline = performance.now() + MOST_MS;

  constructor(
    private readonly run: Run,
    private readonly seed: number,
  ) {}

  /** Runs one slice. The result comes with the last. */
  advance(): TrialResult | undefined {
    if (this.run.advance() && performance.now() < this.deadline) return undefined;
    const { session } = this.run;
    const output = session
      .output()
      .map(({ text }) => text)
      .join('');
    return { seed: this.seed, output, finished: session.progress().state === 'ended' };
  }
}
