import type { Arrival, Moment } from '../../engine/moment';
import type { Selection } from '../../engine/scene/types';
import { select, showView } from './playback';
import { askRun, headFor } from './run';
import { type TabName, useStore } from './state';

/** The step on screen, in the form that can be kept. Nothing while the run is out of date. */
export function currentMoment(): Promise<Moment | undefined> {
  const { step } = useStore.getState();
  return askRun<Moment>((engine) => engine.momentAt(step));
}

/**
 * Goes to a moment as soon as the run gets there, even if it has yet to be compiled. It gives nothing if the
 * student or another call chose a step first.
 */
export function showMoment(
  moment: Moment,
  view?: TabName,
  selection?: Selection,
): Promise<Arrival | undefined> {
  if (selection) select(selection);
  if (view) showView(view);
  useStore.setState({ following: true, playing: false });
  return headFor(moment);
}
