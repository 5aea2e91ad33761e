// The Profile view's commands. Its store loads when one is run.
import type { Command } from '../commands';
import { showView } from '../store/playback';
import type { State } from '../store/state';

const hasEnded = ({ stale, run }: State) => !stale && run?.state !== 'running';
const load = () => import('./store');

async function pin(): Promise<void> {
  const { refreshProfile, pinRun } = await load();
  await refreshProfile();
  pinRun();
  showView('profile');
}

export const PROFILE_COMMANDS = {
  pinRun: { label: 'Pin this run, to compare', keys: [], enabled: hasEnded, run: () => void pin() },
  exportTrace: {
    label: 'Export the timeline as a Chrome trace',
    keys: [],
    enabled: hasEnded,
    run: () => void load().then(({ downloadTrace }) => downloadTrace()),
  },
  exportCounts: {
    label: 'Export the counts as CSV',
    keys: [],
    enabled: hasEnded,
    run: () => void load().then(({ downloadCounts }) => downloadCounts()),
  },
} satisfies Record<string, Command>;
