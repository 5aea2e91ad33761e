// The Profile view's state, and its actions.
import { create } from 'zustand';
import type { Finding, KernelProfile, RunSnapshot } from '../../engine/profile';
import type { Project } from '../../share';
import { download } from '../disk';
import { changeSettings, showInEditor } from '../store/files';
import { goTo, showView } from '../store/playback';
import { askRun, withRun } from '../store/run';
import { notify, useStore } from '../store/state';
import { withoutExtension } from '../wording';
import { cancelAside, runAside } from './aside';

export type ProfilePage = 'run' | 'compare' | 'sweep';

interface ProfileState {
  readonly page: ProfilePage;
  readonly current?: RunSnapshot;
  /** The chosen kernel by name, and one of its launches by place: both outlast an edit. */
  readonly kernel?: string;
  readonly launch?: number;
  readonly launchProfile?: KernelProfile;
  readonly pinned?: RunSnapshot;
  /** What a lesson calls the run on screen, while it compares it with another. */
  readonly currentLabel?: string;
  /** The run to compare with is still being made. */
  readonly pinning: boolean;
}

export const useProfile = create<ProfileState>(() => ({ page: 'run', pinning: false }));

export function chosenKernel({ current, kernel }: ProfileState): KernelProfile | undefined {
  const kernels = current?.profile.kernels;
  return kernels?.find(({ name }) => name === kernel) ?? kernels?.[0];
}

async function fetchLaunch(): Promise<void> {
  const state = useProfile.getState();
  const kernel = chosenKernel(state);
  const listed = state.launch === undefined ? undefined : kernel?.listed[state.launch];
  if (!kernel || !listed) return useProfile.setState({ launch: undefined, launchProfile: undefined });
  const launchProfile = await askRun((engine) => engine.profileLaunch(kernel.id, listed.id));
  if (launchProfile && useProfile.getState().launch === state.launch) useProfile.setState({ launchProfile });
}

export async function refreshProfile(): Promise<void> {
  const current = await askRun((engine) => engine.snapshotRun('This run'));
  if (!current) return;
  useProfile.setState({ current });
  await fetchLaunch();
}

export function showPage(page: ProfilePage): void {
  useProfile.setState({ page });
}

export function chooseKernel(kernel: string): void {
  useProfile.setState({ kernel, launch: undefined, launchProfile: undefined });
}

export function chooseLaunch(launch: number | undefined): void {
  useProfile.setState({ launch });
  void fetchLaunch();
}

export function pinRun(): void {
  cancelAside('comparison');
  useProfile.setState(({ current }) => ({
    pinned: current && { ...current, label: 'Pinned run' },
    currentLabel: undefined,
    pinning: false,
    page: 'compare',
  }));
}

export function unpinRun(): void {
  cancelAside('comparison');
  useProfile.setState({ pinned: undefined, currentLabel: undefined, pinning: false, page: 'run' });
}

/** For lessons: shows the open run as B against another project as A. With none, ends such a comparison. */
export function compareWith(project: Project | undefined, labels = { a: 'Before', b: 'This run' }): void {
  if (!project) return useProfile.getState().currentLabel === undefined ? undefined : unpinRun();
  useProfile.setState({ pinned: undefined, currentLabel: labels.b, pinning: true, page: 'compare' });
  void runAside('comparison', project, labels.a).then((result) => {
    if (typeof result === 'object') return useProfile.setState({ pinned: result, pinning: false });
    if (result === undefined) return;
    unpinRun();
    notify(`The program to compare with cannot run: ${result}`);
  });
}

export function showFinding({ sighting, span }: Finding): void {
  withRun(async (ask) => {
    goTo(await ask((engine) => engine.stepOfSighting(sighting)));
    showView(sighting.view);
    if (span) showInEditor(span);
  });
}

/** With no count, goes back to the estimate. */
export function setRegisters(kernel: string, count: number | undefined): void {
  const others = Object.entries(useStore.getState().project.registers ?? {}).filter(
    ([name]) => name !== kernel,
  );
  const entries = count === undefined ? others : [...others, [kernel, count] as const];
  changeSettings({ registers: entries.length > 0 ? Object.fromEntries(entries) : undefined });
}

function save(ending: string, request: 'chromeTrace' | 'countsCsv'): void {
  const name = withoutExtension(useStore.getState().project.files[0].name);
  withRun(async (ask) => download(name + ending, await ask((engine) => engine[request]())));
}

export const downloadTrace = () => save('-trace.json', 'chromeTrace');
export const downloadCounts = () => save('-counts.csv', 'countsCsv');

useStore.subscribe((now, before) => {
  if (now.opened !== before.opened)
    useProfile.setState({
      current: undefined,
      kernel: undefined,
      launch: undefined,
      launchProfile: undefined,
    });
});
