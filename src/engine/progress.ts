import type { Hazard } from '../analysis/hazards';
import type { Diagnostic } from '../ir/diagnostic';
import type { Span } from '../ir/span';
import type { Outcome } from '../runtime/records';
import type { System } from '../runtime/system';

/** A place on the scrubber. */
export interface Mark {
  readonly kind: 'launch' | 'kernel-start' | 'kernel-end' | 'copy' | 'sync' | 'hazard';
  readonly step: number;
  readonly label: string;
  readonly span?: Span;
}

export interface Ending extends Outcome {
  /** The last launch, if the program exited while a kernel's `printf` was still buffered. */
  readonly unflushed?: Span;
}

/** How far the run ahead has got. Its size is bounded, so it can be polled. */
export interface Progress {
  readonly state: 'running' | 'needs-input' | 'ended';
  /** Steps 0 to this can be visited. */
  readonly steps: number;
  /** The modelled time reached. */
  readonly timeNs: number;
  readonly outcome?: Ending;
  readonly hazards: readonly Hazard[];
  /** Harmless, and kept apart from the hazards. */
  readonly hints: readonly Diagnostic[];
  /** In step order. A long run has those of its start. */
  readonly marks: readonly Mark[];
  /** How many of `Session.output`'s chunks exist. */
  readonly outputChunks: number;
}

const MOST_MARKED_ENTRIES = 2000;

export function findEnding({ outcome, state, launches }: System): Ending | undefined {
  if (outcome?.status !== 'ok' || state.cuda.context.printed === '') return outcome ?? undefined;
  return { ...outcome, unflushed: launches.entries.at(-1)?.span };
}

/** Call at the frontier. */
export function findMarks({ timeline, machine }: System, hazards: readonly Hazard[]): Mark[] {
  // A second process's kernels are in no stream of ours.
  const entries = timeline.entries
    .slice(0, Math.min(timeline.length, MOST_MARKED_ENTRIES))
    .filter(({ kind, stream }) => kind !== 'kernel' || stream !== undefined);
  const kernels = new Map(
    entries.filter(({ kind }) => kind === 'kernel').map(({ work, name }) => [work, name]),
  );
  const marks = entries.flatMap(({ kind, name, span, startStep, endStep, work }): Mark[] => {
    const kernel = work === undefined ? undefined : kernels.get(work);
    if (kind === 'kernel') {
      return [
        { kind: 'kernel-start', step: startStep, label: name, span },
        { kind: 'kernel-end', step: endStep, label: name, span },
      ];
    }
    if (kind === 'call' && kernel) return [{ kind: 'launch', step: endStep, label: kernel, span }];
    if (kind === 'copy') return [{ kind: 'copy', step: startStep, label: name, span }];
    const waitsForKernel = (kind === 'spinning' || kind === 'asleep') && endStep > startStep + 1;
    return waitsForKernel ? [{ kind: 'sync', step: endStep, label: name, span }] : [];
  });
  for (const { step, kind, span } of hazards) marks.push({ kind: 'hazard', step, label: kind, span });
  return marks.filter(({ step }) => step <= machine.state.step).sort((a, b) => a.step - b.step);
}
