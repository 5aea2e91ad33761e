// Where in a run its launches, and their blocks, begin and end.
import type { Actor } from '../../machine/observer';
import type { Grid } from '../../machine/state';
import type { Session } from '../session';

export interface LaunchExtent {
  /** The runtime's id of the work. */
  readonly id: number;
  readonly gridId: number;
  readonly kernel: number;
  readonly startStep: number;
  /** The last step so far, if it is still running. */
  readonly endStep: number;
  readonly ended: boolean;
}

/** Halving stops here, where watching each step costs less than one more seek. */
const NEAR_STEPS = 4000;

/** Every launch that has started, in the order in which they were made. Seek afterwards. */
export function launchExtents(session: Session): LaunchExtent[] {
  const { steps, state } = session.progress();
  const { system } = session;
  const extents = system.launches.entries.map(
    ({ id, gridId, function: kernel, startStep, endStep }): LaunchExtent => ({
      id,
      gridId,
      kernel,
      startStep,
      endStep,
      ended: true,
    }),
  );
  if (state !== 'ended') {
    session.visit(steps);
    const recorded = new Set(extents.map(({ id }) => id));
    for (const [id, { run, task, startStep }] of system.state.cuda.work) {
      if (!run || task.kind !== 'kernel' || recorded.has(id)) continue;
      extents.push({
        id,
        gridId: run.gridId,
        kernel: task.shape.kernel,
        startStep,
        endStep: steps,
        ended: false,
      });
    }
  }
  return extents.sort((a, b) => a.id - b.id);
}

/** Both ends are included. */
export type StepRange = readonly [from: number, to: number];

/** The steps in which the host may run: all but the long waits of a program with one host thread. */
export function hostRanges(session: Session): StepRange[] {
  const { entries } = session.system.timeline;
  const last = session.progress().steps;
  if (entries.some(({ track }) => track !== 'host' && track.includes('thread'))) return [[1, last]];
  const ranges: StepRange[] = [];
  let from = 1;
  for (const { kind, startStep, endStep } of entries) {
    if ((kind !== 'spinning' && kind !== 'asleep') || endStep - startStep < NEAR_STEPS || startStep < from)
      continue;
    ranges.push([from, startStep]);
    from = endStep;
  }
  return [...ranges, [from, last]];
}

export function clipRanges(ranges: readonly StepRange[], from: number, to: number): StepRange[] {
  return ranges.map(([a, b]): StepRange => [Math.max(a, from), Math.min(b, to)]).filter(([a, b]) => a <= b);
}

/** In order, with those that overlap or nearly meet joined. */
export function joinRanges(ranges: readonly StepRange[]): StepRange[] {
  const joined: [number, number][] = [];
  for (const [from, to] of ranges.toSorted(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && from <= last[1] + NEAR_STEPS) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}

type BlockPhase = 'waiting' | 'running' | 'done';

function phaseOf(grid: Grid | undefined, index: number): BlockPhase {
  if (!grid) return 'done';
  const block = grid.resident.find((each) => each?.index === index);
  if (block) return block.warps.length > 0 ? 'running' : 'waiting';
  return index < grid.nextBlock ? 'done' : 'waiting';
}

/** Two nearby steps, between which a block leaves the phases given. It is found by halving, with nothing observed. */
function bracket(
  session: Session,
  launch: LaunchExtent,
  block: number,
  phases: readonly BlockPhase[],
  low: number,
  high: number,
) {
  while (high - low > NEAR_STEPS) {
    const middle = Math.floor((low + high) / 2);
    session.visit(middle);
    const grid = session.system.machine.state.grids.find(({ id }) => id === launch.gridId);
    if (phases.includes(phaseOf(grid, block))) low = middle;
    else high = middle;
  }
  return { low, high };
}

/** A step shortly before the block's first. `notAfter` is one at which it is known to have begun. */
export function stepBeforeBlock(
  session: Session,
  launch: LaunchExtent,
  block: number,
  notAfter = launch.endStep,
): number {
  // In a large launch a block runs in one go, so its start is usually just behind.
  const near = notAfter - NEAR_STEPS;
  if (notAfter < launch.endStep && near > launch.startStep) {
    session.visit(near);
    const grid = session.system.machine.state.grids.find(({ id }) => id === launch.gridId);
    if (phaseOf(grid, block) === 'waiting') return near;
  }
  return bracket(session, launch, block, ['waiting'], launch.startStep, notAfter).low;
}

const blockRanges = new WeakMap<Session, Map<string, StepRange>>();

/** Steps that hold all of a block's, and not many more. */
export function rangeOfBlock(session: Session, launch: LaunchExtent, block: number): StepRange {
  const known = blockRanges.get(session) ?? new Map<string, StepRange>();
  blockRanges.set(session, known);
  const key = `${launch.gridId} ${launch.endStep} ${block}`;
  let range = known.get(key);
  if (!range) {
    const from = stepBeforeBlock(session, launch, block);
    range = [from + 1, bracket(session, launch, block, ['waiting', 'running'], from, launch.endStep).high];
    known.set(key, range);
  }
  return range;
}

/** The steps in which a warp or a host thread may run. */
export function rangesOfActor(session: Session, actor: Actor): StepRange[] {
  if (actor.side === 'host') return hostRanges(session);
  const launch = launchExtents(session).find(({ gridId }) => gridId === actor.grid);
  return launch ? [rangeOfBlock(session, launch, actor.block)] : [];
}

export function rangeOfLaunch({ startStep, endStep }: LaunchExtent): StepRange {
  return [startStep, endStep];
}
