import type { StepInfo } from '../../machine/code/op';
import type { LaneGroup, Warp } from '../../machine/state';
import type { Session } from '../session';

/** Hears of a step as it begins, so the machine is as the step before left it. True stops the watching. */
export type StepWatcher = (warp: Warp, group: LaneGroup, info: StepInfo, step: number) => boolean | undefined;

/** Enough for any ordinary stretch of steps. One inside our headers can be endless, and is then skipped. */
const BURST_INSTRUCTIONS = 200_000;

/** Replays the statements among steps `from` to `to`, at the interpreter's own speed. Says if it was stopped. */
export function watchSteps(session: Session, from: number, to: number, watcher: StepWatcher): boolean {
  const { machine } = session.system;
  let stopped = false;
  const step = (warp: Warp, group: LaneGroup, info: StepInfo) => {
    if (stopped) return;
    stopped = watcher(warp, group, info, machine.state.step) === true;
    if (stopped) machine.stepLimit = machine.state.step;
  };
  for (let next = Math.max(1, from); next <= to && !stopped; next = Math.max(next, machine.state.step) + 1)
    session.scan(next, to, { step }, BURST_INSTRUCTIONS);
  return stopped;
}
