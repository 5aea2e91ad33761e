import { create } from 'zustand';
import type { Scene, Selection, ViewName } from '../../engine/scene/types';
import type { TabName } from '../../engine/tab-names';
import type { Diagnostic } from '../../ir/diagnostic';
import type { Span } from '../../ir/span';
import type { Project } from '../../share';
import { createProject } from '../../worker/client';
import type { ConsoleText } from '../../worker/console';
import type { RunProgress } from '../../worker/run';

export type Theme = 'light' | 'dark';
export type SaveStatus = 'unedited' | 'saving' | 'saved' | 'failed';
export type { TabName };
export type DockTab = 'console' | 'problems' | 'input';
export type Origin =
  { readonly kind: 'example' | 'saved'; readonly id: string } | { readonly kind: 'link' | 'new' };

export interface RunState extends Omit<RunProgress, 'state'> {
  /** `answered`: a line was typed, and the program may be about to ask for another. */
  readonly state: RunProgress['state'] | 'answered' | 'stopped';
  /** How long it has been running ahead. */
  readonly elapsedMs: number;
}

interface ProjectSlice {
  readonly project: Project;
  readonly origin: Origin;
  /** Counts the projects that this tab has opened. */
  readonly opened: number;
  readonly saveStatus: SaveStatus;
  readonly activeFile: number;
}

interface RunSlice {
  /** The project has changed since `diagnostics` were made. */
  readonly checking: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** `run`, `scene` and `console` are from before the last edit. */
  readonly stale: boolean;
  readonly run?: RunState;
  readonly scene?: Scene;
  readonly console?: ConsoleText;
  /** The run has gone on long enough to offer Stop. */
  readonly longRun: boolean;
  /** Why the engine itself failed. */
  readonly failure: string;
  readonly step: number;
  readonly playing: boolean;
  /** How much of the run the debugger has searched, while it looks for the step to go to. */
  readonly searching?: number;
  readonly selection: Selection;
  /** The editor keeps the stepping line in sight. An edit ends this, and the next step resumes it. */
  readonly following: boolean;
  readonly showAllOutput: boolean;
  /** The files' texts as `run` had them. */
  readonly sources: readonly string[];
  /** Which of the run's hazards is shown in place of `view`. */
  readonly hazard?: number;
}

interface PageSlice {
  /** Counts the runs that have been shown. */
  readonly runNumber: number;
  readonly view: ViewName;
  /** The Profile tab is open in place of `view`. */
  readonly profiling: boolean;
  readonly speed: number;
  readonly scrubbing: boolean;
  readonly dockTab: DockTab;
  /** A place that the editor has yet to go to. */
  readonly reveal?: Span;
  readonly notice: string;
  readonly theme: Theme;
}

export type State = ProjectSlice & RunSlice & PageSlice;

export const NO_RUN: RunSlice = {
  checking: true,
  diagnostics: [],
  stale: true,
  run: undefined,
  scene: undefined,
  console: undefined,
  longRun: false,
  failure: '',
  step: 0,
  playing: false,
  searching: undefined,
  selection: {},
  following: true,
  showAllOutput: false,
  sources: [],
  hazard: undefined,
};

/** Data only. The modules beside this one hold the actions. */
export const useStore = create<State>(() => ({
  ...NO_RUN,
  project: createProject('', [], 'toy'),
  origin: { kind: 'new' },
  opened: 0,
  saveStatus: 'unedited',
  activeFile: 0,
  runNumber: 0,
  view: 'memory',
  profiling: false,
  speed: 1,
  scrubbing: false,
  dockTab: 'console',
  notice: '',
  theme: 'light',
}));

export function lastStep(state: State): number {
  return state.run?.steps ?? 0;
}

export function openTab({ run, hazard, profiling, view }: State): TabName {
  if (hazard !== undefined && run?.hazards.length) return 'hazard';
  return profiling ? 'profile' : view;
}

/** Shows a message under the top bar. An empty one hides it. */
export function notify(notice: string): void {
  useStore.setState({ notice });
}
