import type { Selection } from '../../engine/scene/types';
import { isInCrampedGpuWork } from '../views/timeline/time-scale';
import { cancelDestination, withRun } from './run';
import { lastStep, type TabName, useStore } from './state';

export const SPEEDS = [0.5, 1, 2, 4, 16, 64];

export function moveTo(step: number, playing: boolean): void {
  const state = useStore.getState();
  if (state.stale) return;
  cancelDestination();
  useStore.setState({
    step: Math.max(0, Math.min(step, lastStep(state))),
    playing,
    following: true,
    searching: undefined,
  });
}

export function goTo(step: number): void {
  moveTo(step, false);
}

export function goToTime(ns: number): void {
  withRun(async (ask) => goTo(await ask((engine) => engine.stepAtTime(ns))));
}

export function stepBy(count: number): void {
  goTo(useStore.getState().step + count);
}

/** To the nearest launch, start or end of a kernel, or hazard; past the last of them, to that end of the run. */
export function jump(direction: 1 | -1): void {
  const { run, step } = useStore.getState();
  const marks = run?.marks.filter(({ kind }) => kind !== 'copy' && kind !== 'sync') ?? [];
  const distances = marks.map((mark) => (mark.step - step) * direction).filter((distance) => distance > 0);
  stepBy(direction * distances.reduce((a, b) => Math.min(a, b), Infinity));
}

export function togglePlaying(): void {
  const state = useStore.getState();
  if (state.playing) goTo(state.step);
  else moveTo(state.step < lastStep(state) ? state.step : 0, true);
}

export function setSpeed(speed: number): void {
  useStore.setState({ speed });
}

export function changeSpeed(direction: 1 | -1): void {
  const { speed } = useStore.getState();
  setSpeed(SPEEDS[SPEEDS.indexOf(speed) + direction] ?? speed);
}

export function showView(tab: TabName): void {
  if (tab === 'hazard') useStore.setState(({ hazard }) => ({ hazard: hazard ?? 0 }));
  else if (tab === 'profile') useStore.setState({ profiling: true, hazard: undefined });
  else {
    const { view, scene, selection } = useStore.getState();
    const zooms =
      tab === 'timeline' && view !== tab && !selection.period && scene && isInCrampedGpuWork(scene.overview);
    useStore.setState({
      view: tab,
      profiling: false,
      hazard: undefined,
      selection: zooms ? { ...selection, period: 'gpu' } : selection,
    });
  }
}

export function select(selection: Selection): void {
  useStore.setState({ selection });
}
