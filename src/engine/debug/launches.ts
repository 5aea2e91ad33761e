// Where in a run its launches, and their blocks, begin and end.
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

/** A step shortly after the block's last. */
export function stepAfterBlock(
  session: Session,
  launch: LaunchExtent,
  block: number,
  notBefore = launch.startStep,
): number {
  return bracket(session, launch, block, ['waiting', 'running'], notBefore, launch.endStep).high;
}
