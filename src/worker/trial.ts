import { type ArrayDigest, digestArrays } from '../engine/array-digest';
import type { Run } from './run';

/** What a program did under one schedule. */
export interface TrialResult {
  readonly output: string;
  /** False if it ran out of time or of input. */
  readonly finished: boolean;
  readonly hazards: number;
  readonly arrays: readonly ArrayDigest[];
}

const MOST_MS = 5000;

/** A run beside the one on screen, made only for its results. */
export class Trial {
  private readonly deadline = performance.now() + MOST_MS;
  private arrays: ArrayDigest[] = [];

  /** `launch` is the id of the launch whose results are kept. */
  constructor(
    private readonly run: Run,
    launch?: number,
  ) {
    run.session.system.observer = (event) => {
      if (event.kind === 'kernel-end' && event.work === launch) this.arrays = digestArrays(run.session);
    };
  }

  /** Runs one slice. The result comes with the last. */
  advance(): TrialResult | undefined {
    if (this.run.advance() && performance.now() < this.deadline) return undefined;
    const { session } = this.run;
    const { state, hazards } = session.progress();
    const output = session
      .output()
      .map(({ text }) => text)
      .join('');
    return { output, finished: state === 'ended', hazards: hazards.length, arrays: this.arrays };
  }
}
