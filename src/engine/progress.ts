import type { Hazard } from '../analysis/hazards';
import type { Diagnostic } from '../ir/diagnostic';
import type { Span } from '../ir/span';
import type { Outcome, TimelineEntry } from '../runtime/records';
import type { System } from '../runtime/system';
import { GRAPH_LAUNCH } from './scene/bar-labels';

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

const latestMarks = new WeakMap<System, { readonly key: string; readonly marks: readonly Mark[] }>();

/** Call at the frontier. It is asked after every slice, and in most of those nothing new was marked. */
export function findMarks(system: System, hazards: readonly Hazard[]): readonly Mark[] {
  const { timeline, machine } = system;
  const marked = Math.min(timeline.length, MOST_MARKED_ENTRIES);
  const running =
    marked < MOST_MARKED_ENTRIES && !system.outcome ? runningKernels(system) : new Map<number, Mark>();
  const key = `${marked} ${hazards.length} ${[...running.keys()]}`;
  let latest = latestMarks.get(system);
  if (latest?.key !== key) {
    latest = { key, marks: listMarks(timeline.entries.slice(0, marked), running, hazards) };
    latestMarks.set(system, latest);
  }
  const { marks } = latest;
  const reached = ({ step }: Mark) => step <= machine.state.step;
  return marks.slice(-1).every(reached) ? marks : marks.filter(reached);
}

/** By work. The timeline gets a kernel only when it ends. */
function runningKernels({ state, machine }: System): Map<number, Mark> {
  const running = new Map<number, Mark>();
  for (const [id, { run, task, startStep, span }] of state.cuda.work) {
    if (!run || task.kind !== 'kernel') continue;
    running.set(id, {
      kind: 'kernel-start',
      step: startStep,
      label: machine.program.functions[task.shape.kernel].name,
      span,
    });
  }
  return running;
}

function listMarks(
  all: readonly TimelineEntry[],
  running: ReadonlyMap<number, Mark>,
  hazards: readonly Hazard[],
): Mark[] {
  // A second process's kernels are in no stream of ours.
  const entries = all.filter(({ kind, stream }) => kind !== 'kernel' || stream !== undefined);
  const kernels = new Map(
    entries.filter(({ kind }) => kind === 'kernel').map(({ work, name }) => [work, name]),
  );
  const marks = entries.flatMap(({ kind, name, span, startStep, endStep, work }): Mark[] => {
    const kernel = work === undefined ? undefined : (kernels.get(work) ?? running.get(work)?.label);
    if (kind === 'kernel') {
      return [
        { kind: 'kernel-start', step: startStep, label: name, span },
        { kind: 'kernel-end', step: endStep, label: name, span },
      ];
    }
    if (kind === 'call' && name === GRAPH_LAUNCH && work !== undefined)
      return [{ kind: 'launch', step: endStep, label: 'a graph', span }];
    if (kind === 'call' && kernel) return [{ kind: 'launch', step: endStep, label: kernel, span }];
    if (kind === 'copy') return [{ kind: 'copy', step: startStep, label: name, span }];
    const waitsForKernel = (kind === 'spinning' || kind === 'asleep') && endStep > startStep + 1;
    return waitsForKernel ? [{ kind: 'sync', step: endStep, label: name, span }] : [];
  });
  for (const { step, kind, span } of hazards) marks.push({ kind: 'hazard', step, label: kind, span });
  return [...marks, ...running.values()].sort((a, b) => a.step - b.step);
}
