import type { Hazard } from '../../analysis/hazards';
import type { TrialResult } from '../../worker/trial';
import { showInEditor } from './files';
import { goTo } from './playback';
import { withRun } from './run';
import { type State, useStore } from './state';

/** How many other schedules one click tries. */
const SCHEDULES = 3;

/** The hazard whose tab is open, if any. */
export function shownHazard({ run, hazard }: State): Hazard | undefined {
  return hazard === undefined ? undefined : (run?.hazards[hazard] ?? run?.hazards[0]);
}

/** Opens the Hazard tab, at the step where this one was found. */
export function showHazard(index: number): void {
  const { run, stale } = useStore.getState();
  if (stale || !run?.hazards[index]) return;
  useStore.setState({ hazard: index, firstAccess: undefined });
  goTo(run.hazards[index].step);
  findFirstAccess(index);
}

function findFirstAccess(index: number, then?: (step: number | undefined) => void): void {
  withRun(async (ask) => {
    const firstAccess = await ask((engine) => engine.firstAccess(index));
    useStore.setState({ firstAccess });
    then?.(firstAccess);
  });
}

export function goToAccess(hazard: Hazard, access: 'first' | 'second'): void {
  if (access === 'second') return goTo(hazard.step);
  findFirstAccess(useStore.getState().run?.hazards.indexOf(hazard) ?? 0, (step) => {
    if (step !== undefined) goTo(step);
    else if (hazard.otherSpan) showInEditor(hazard.otherSpan);
  });
}

/** Runs this schedule again, and then the next few that have not been tried. */
export function trySchedules(): void {
  const { project, trials, trying } = useStore.getState();
  if (trying) return;
  const own = project.seed ?? 0;
  const last = Math.max(own, ...trials.map(({ seed }) => seed));
  withRun(async (ask) => {
    useStore.setState({ trials: [], trying: true });
    for (const seed of [own, ...Array.from({ length: SCHEDULES }, (_, index) => last + 1 + index)]) {
      await ask((engine) => engine.startTrial(project, seed));
      let result: TrialResult | undefined;
      while (!result) result = await ask((engine) => engine.advanceTrial());
      useStore.setState({ trials: [...useStore.getState().trials, result] });
    }
    useStore.setState({ trying: false });
  });
}
