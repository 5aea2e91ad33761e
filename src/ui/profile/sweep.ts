// Runs the program once for each value of a constant.
import { create } from 'zustand';
import type { RunProfile } from '../../engine/profile';
import type { Project } from '../../share';
import { useStore } from '../store/state';
import { cancelAside, runAside } from './aside';
import { type Constant, projectWith } from './constants';

export interface SweepPoint {
  readonly value: number;
  readonly profile?: RunProfile;
  readonly trouble?: string;
}

interface SweepState {
  readonly swept?: { readonly project: Project; readonly constant: Constant };
  /** Those still to run have neither a profile nor trouble. */
  readonly points: readonly SweepPoint[];
  readonly running: boolean;
}

export const useSweep = create<SweepState>(() => ({ points: [], running: false }));

export async function startSweep(constant: Constant, values: readonly number[]): Promise<void> {
  const { project } = useStore.getState();
  useSweep.setState({
    swept: { project, constant },
    points: values.map((value) => ({ value })),
    running: true,
  });
  for (const [index, value] of values.entries()) {
    const result = await runAside('sweep', projectWith(project, constant, value), '');
    if (result === undefined) return;
    const point =
      typeof result === 'string'
        ? { trouble: `It cannot run: ${result}` }
        : { profile: result.profile, trouble: result.trouble };
    useSweep.setState(({ points }) => ({ points: points.with(index, { value, ...point }) }));
  }
  useSweep.setState({ running: false });
}

export function stopSweep(): void {
  cancelAside('sweep');
  useSweep.setState(({ points }) => ({
    running: false,
    points: points.filter(({ profile, trouble }) => profile ?? trouble),
  }));
}

useStore.subscribe((now, before) => {
  if (now.opened === before.opened || !useSweep.getState().swept) return;
  stopSweep();
  useSweep.setState({ swept: undefined, points: [] });
});
