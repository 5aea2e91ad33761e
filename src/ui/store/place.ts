import type { RunState } from './state';

/** A place in a run that outlives an edit, as a step number would not. */
export interface Place {
  /** How many kernels have started, or `Infinity` for the end of the run. */
  readonly kernels: number;
  /** Steps since the last of them started. */
  readonly offset: number;
}

export const START: Place = { kernels: 0, offset: 0 };
export const FIRST_KERNEL: Place = { kernels: 1, offset: 0 };
export const END: Place = { kernels: Infinity, offset: 0 };

function kernelStarts(run: RunState): number[] {
  return run.marks.filter(({ kind }) => kind === 'kernel-start').map(({ step }) => step);
}

export function placeOf(run: RunState, step: number): Place {
  if (step > 0 && step === run.steps && run.state !== 'stopped') return END;
  const started = kernelStarts(run).filter((start) => start <= step);
  return { kernels: started.length, offset: step - (started.at(-1) ?? 0) };
}

/** The nearest step, or nothing while the run may yet get there. */
export function stepAt(run: RunState, { kernels, offset }: Place): number | undefined {
  const step = ([0, ...kernelStarts(run)].at(kernels) ?? Infinity) + offset;
  if (step <= run.steps) return step;
  return run.state === 'running' ? undefined : run.steps;
}
