import type { Viewpoint } from '../../engine/viewpoint';
import { storedSelection } from '../../worker/client';
import { currentMoment, showMoment } from './moment';
import { openTab, useStore } from './state';

export async function currentViewpoint(): Promise<Viewpoint> {
  const state = useStore.getState();
  return { view: openTab(state), selection: storedSelection(state.selection), moment: await currentMoment() };
}

/** It may be called straight after a program is opened, and waits for the run. */
export function showViewpoint({ moment = { kind: 'start' }, view, selection = {} }: Viewpoint): void {
  void showMoment(moment, view, selection);
}
