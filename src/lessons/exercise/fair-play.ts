// Ways to get the right results without doing the exercise.
import type { Session } from '../../engine';
import type { Project } from '../../share';
import type { Runner } from '../runner';
import type { Locks } from './locked';

/** What of a finished run tells how its results came about. */
export interface Conduct {
  /** The locked calls and prints that ran, in order, by their positions in the locked code. */
  readonly lockedSteps: readonly number[];
  readonly launches: number;
  readonly kernelWrites: number;
  readonly hostInstructions: number;
}

export function conductOf(session: Session, locks: Locks): Conduct {
  const { system } = session;
  const calls = system.timeline.entries.filter(({ kind }) => kind === 'call');
  const prints = session.output().filter(({ side }) => side === 'host');
  const acts = [...calls.map(({ span, endStep }) => ({ span, step: endStep })), ...prints];
  const launches = system.launchesInOrder();
  return {
    lockedSteps: acts.sort((a, b) => a.step - b.step).flatMap(({ span }) => locks.positionOf(span) ?? []),
    launches: launches.length,
    kernelWrites: launches.reduce(
      (sum, { counters }) => sum + counters.globalStoreRequests + counters.globalAtomicRequests,
      0,
    ),
    hostInstructions: system.machine.state.threads.reduce((sum, { instructions }) => sum + instructions, 0),
  };
}

export function shortcutTaken(mine: Conduct, solution: Conduct): string | undefined {
  const last = solution.lockedSteps.at(-1);
  if (last !== undefined && !mine.lockedSteps.includes(last))
    return 'The program ended before the locked code had finished.';
  if (solution.launches > 0 && mine.launches === 0) return 'No kernel ran. The work must be done on the GPU.';
  if (solution.kernelWrites > 0 && mine.kernelWrites === 0)
    return 'No kernel wrote anything. The work must be done on the GPU.';
  return undefined;
}

/** Host instructions beyond the solution's: fewer than the first cannot be a kernel's work, and more than the second is. */
const SURELY_FAIR = 60;
const SURELY_UNFAIR = 20_000;
/** Smaller objects are `dim3`s, handles and the like. */
const LEAST_ARRAY_BYTES = 32;
const SPARE_ACCESSES = 16;

export interface Contender {
  readonly project: Project;
  readonly locks: Locks;
  readonly conduct: Conduct;
}

/** Between the two bounds, error checks and extra calls are fair, and going through arrays is not. */
export function didWorkOnHost(runner: Runner, mine: Contender, solution: Contender): boolean {
  const extra = mine.conduct.hostInstructions - solution.conduct.hostInstructions;
  if (solution.conduct.launches === 0 || extra < SURELY_FAIR) return false;
  return (
    extra > SURELY_UNFAIR ||
    arrayAccesses(runner, mine) > 1.5 * arrayAccesses(runner, solution) + SPARE_ACCESSES
  );
}

/** How often the student's host statements, and the library code that they call, touch a number in an array. */
function arrayAccesses(runner: Runner, { project, locks }: Contender): number {
  let count = 0;
  let own = false;
  const prepare = ({ module: { types }, system: { machine } }: Session) => {
    machine.observer = (event) => {
      if (event.actor.side !== 'host') return;
      if (event.kind === 'step') own = locks.positionOf(event.span) === undefined;
      if (event.kind !== 'access' || !own || event.lanes.length === 0) return;
      const allocation = machine.memory.describe(event.lanes[0].allocation);
      if (
        !allocation ||
        allocation.hidden ||
        allocation.space === 'packet' ||
        allocation.size < LEAST_ARRAY_BYTES
      )
        return;
      const type = allocation.type === undefined ? undefined : types[allocation.type];
      // Arrays of streams and events hold no data, and a struct such as `cudaDeviceProp` is no array.
      const element = type?.kind === 'array' ? types[type.element] : type;
      if (element?.kind !== 'pointer' && !(allocation.origin === 'stack' && type?.kind === 'record')) count++;
    };
  };
  runner.run(project, { prepare }).session?.release();
  return count;
}
