import { create } from 'zustand';
import type { Hazard } from '../../analysis/hazards';
import type { PlaceTrace } from '../../engine/hazard-trace';
import type { Project } from '../../share';
import type { TrialResult } from '../../worker/trial';
import type { ScheduleTrial } from '../views/hazard/compare-schedules';
import { fixedFiles, showInEditor } from './files';
import { goTo } from './playback';
import { withRun } from './run';
import { type State, useStore } from './state';

interface HazardState {
  /** For each place of the hazard that is shown, once they have been found. */
  readonly traces?: readonly PlaceTrace[];
  /** The run on screen and other schedules, and the program with the hazard's fix. */
  readonly trials: readonly ScheduleTrial[];
  readonly fixed?: TrialResult;
  readonly trying: boolean;
}

/** How many other schedules one click tries. */
const SCHEDULES = 3;
const NOTHING: HazardState = { traces: undefined, trials: [], fixed: undefined, trying: false };

export const useHazardStore = create<HazardState>(() => NOTHING);

/** The hazard whose tab is open, if any. */
export function shownHazard({ run, hazard }: State): Hazard | undefined {
  return hazard === undefined ? undefined : (run?.hazards[hazard] ?? run?.hazards[0]);
}

function shownIndex(state: State): number {
  const hazard = shownHazard(state);
  return hazard && state.run && !state.stale ? state.run.hazards.indexOf(hazard) : -1;
}

/** Opens the Hazard tab, at the step where this one was found. */
export function showHazard(index: number): void {
  const { run, stale } = useStore.getState();
  if (stale || !run?.hazards[index]) return;
  useStore.setState({ hazard: index });
  goTo(run.hazards[index].step);
}

/** Grows whenever another hazard or run is shown, so that late answers about the last one are dropped. */
let showing = 0;

function trace(then?: (traces: readonly PlaceTrace[]) => void): void {
  const [index, asked] = [shownIndex(useStore.getState()), showing];
  if (index < 0) return;
  withRun(async (ask) => {
    const traces = useHazardStore.getState().traces ?? (await ask((engine) => engine.traceHazard(index)));
    if (asked !== showing) return;
    useHazardStore.setState({ traces });
    then?.(traces);
  });
}

useStore.subscribe((now, before) => {
  if (shownIndex(now) === shownIndex(before)) return;
  showing++;
  useHazardStore.setState(NOTHING);
  trace();
});

/** A place with no step, such as a global's declaration, is only shown in the editor. */
export function goToPlace({ places }: Hazard, index: number): void {
  const { span, when } = places[index];
  trace((traces) => {
    const step = traces.at(index)?.step;
    if (step !== undefined) goTo(step);
    // The editor follows a step by itself only to the statement that ran, which a copy or a scope's end lacks.
    if (span && (step === undefined || when.kind === 'step' || when.kind === 'freed')) showInEditor(span);
  });
}

/** Runs this schedule again, and then the next few that have not been tried. */
export function trySchedules(): void {
  const state = useStore.getState();
  const { project } = state;
  const { trials, trying } = useHazardStore.getState();
  const [index, asked, fix] = [shownIndex(state), showing, shownHazard(state)?.fix];
  if (trying || index < 0) return;
  const own = project.seed ?? 0;
  const last = Math.max(own, ...trials.map(({ seed }) => seed));
  withRun(async (ask) => {
    async function run(variant: Project): Promise<TrialResult | undefined> {
      const started = asked === showing && (await ask((engine) => engine.startTrial(variant, index)));
      let result: TrialResult | undefined;
      while (started && asked === showing && !result) result = await ask((engine) => engine.advanceTrial());
      return asked === showing ? result : undefined;
    }

    useHazardStore.setState({ trials: [], trying: true });
    if (fix) useHazardStore.setState({ fixed: await run({ ...project, files: fixedFiles(fix) }) });
    for (const seed of [own, ...Array.from({ length: SCHEDULES }, (_, next) => last + 1 + next)]) {
      const result = await run({ ...project, seed });
      if (result) useHazardStore.setState((now) => ({ trials: [...now.trials, { ...result, seed }] }));
    }
    if (asked === showing) useHazardStore.setState({ trying: false });
  });
}
