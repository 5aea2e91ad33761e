import { type ComponentType, lazy } from 'react';
import type { State, TabName } from '../store/state';

export interface ViewTab {
  readonly label: string;
  /** The question that it answers. */
  readonly about: string;
  /** Draws the tab, in place of the scene's view. */
  readonly Pane?: ComponentType;
  /** The pane is of use with no run, or an old one, and fades by itself. */
  readonly standsAlone?: boolean;
  readonly offered?: (state: State) => boolean;
}

const CodeView = lazy(() => import('../views/code/CodeView'));
const ProfilePane = lazy(async () => ({ default: (await import('../profile/ProfilePane')).ProfilePane }));

export const TABS: Record<TabName, ViewTab> = {
  memory: { label: 'Memory', about: 'Where is my data?' },
  warps: { label: 'Warps', about: 'What is each thread doing?' },
  timeline: { label: 'Timeline', about: 'What happens when?' },
  machine: { label: 'Machine', about: 'How does a launch reach the hardware?' },
  code: {
    label: 'Code',
    about: 'What does the compiler make of my program?',
    Pane: CodeView,
    standsAlone: true,
  },
  profile: { label: 'Profile', about: 'Why is my kernel slow?', Pane: ProfilePane, standsAlone: true },
  hazard: { label: 'Hazard', about: 'What went wrong?', offered: ({ run }) => Boolean(run?.hazards.length) },
};
