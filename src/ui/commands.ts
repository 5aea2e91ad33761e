import { EXPORT_COMMANDS } from './export/commands';
import { PRESENT_COMMANDS } from './present/start';
import { DEBUGGER_COMMANDS } from './debugger/commands';
import { stepByUnit } from './debugger/stepping';
import { setTouring, togglePalette } from './help/store';
import { PROFILE_COMMANDS } from './profile/commands';
import { changeSpeed, goTo, jump, showView, togglePlaying } from './store/playback';
import { runAgain, stopRun } from './store/run';
import { lastStep, type State, useStore } from './store/state';
import { toggleContrast, toggleTheme } from './store/theme';

export interface Command {
  readonly label: string;
  /** `KeyboardEvent.key` names, after any `Ctrl+` or `Shift+`. Ctrl also means Command on a Mac. */
  readonly keys: readonly string[];
  readonly enabled?: (state: State) => boolean;
  readonly run: () => void;
}

const hasRun = (state: State) => !state.stale;
const canGoBack = (state: State) => hasRun(state) && state.step > 0;
const canGoOn = (state: State) => hasRun(state) && state.step < lastStep(state);

/** The one table behind the buttons, the shortcuts and the palette. */
export const COMMANDS = {
  play: { label: 'Play or pause', keys: [' '], enabled: hasRun, run: togglePlaying },
  forward: { label: 'Step forward', keys: ['ArrowRight', 'F10'], enabled: canGoOn, run: () => stepByUnit(1) },
  back: { label: 'Step back', keys: ['ArrowLeft', 'F9'], enabled: canGoBack, run: () => stepByUnit(-1) },
  nextStop: {
    label: 'Next launch or kernel',
    keys: ['Shift+ArrowRight'],
    enabled: canGoOn,
    run: () => jump(1),
  },
  previousStop: {
    label: 'Previous launch or kernel',
    keys: ['Shift+ArrowLeft'],
    enabled: canGoBack,
    run: () => jump(-1),
  },
  start: { label: 'Go to the start', keys: ['Home'], enabled: canGoBack, run: () => goTo(0) },
  end: { label: 'Go to the end', keys: ['End'], enabled: canGoOn, run: () => goTo(Infinity) },
  faster: { label: 'Play faster', keys: ['+'], run: () => changeSpeed(1) },
  slower: { label: 'Play slower', keys: ['-'], run: () => changeSpeed(-1) },
  rerun: { label: 'Run again', keys: ['Ctrl+Enter'], run: runAgain },
  stop: {
    label: 'Stop',
    keys: ['Escape'],
    enabled: (state) => state.run?.state === 'running' || state.searching !== undefined,
    run: stopRun,
  },
  memory: { label: 'Memory view', keys: ['1'], enabled: hasRun, run: () => showView('memory') },
  warps: { label: 'Warps view', keys: ['2'], enabled: hasRun, run: () => showView('warps') },
  timeline: { label: 'Timeline view', keys: ['3'], enabled: hasRun, run: () => showView('timeline') },
  machine: { label: 'Machine view', keys: ['4'], run: () => showView('machine') },
  code: { label: 'Code view', keys: ['5'], run: () => showView('code') },
  profile: { label: 'Profile view', keys: ['6'], run: () => showView('profile') },
  theme: { label: 'Switch theme', keys: ['t'], run: toggleTheme },
  contrast: { label: 'Switch high contrast', keys: [], run: toggleContrast },
  palette: { label: 'Commands and shortcuts', keys: ['Ctrl+k', '?'], run: togglePalette },
  tour: { label: 'Take the tour', keys: [], run: () => setTouring(true) },
  ...DEBUGGER_COMMANDS,
  ...PRESENT_COMMANDS,
  ...EXPORT_COMMANDS,
  ...PROFILE_COMMANDS,
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

export function isEnabled(command: Command, state: State): boolean {
  return command.enabled?.(state) ?? true;
}

export function keyLabel(key: string): string {
  if (key === ' ') return 'Space';
  if (/^[A-Z]$/.test(key)) return `Shift+${key}`;
  return key
    .replace(/\b[a-z]$/, (letter) => letter.toUpperCase())
    .replace('ArrowLeft', '←')
    .replace('ArrowRight', '→')
    .replace('Escape', 'Esc');
}

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Shift is already part of a character such as `+`.
  const modifiers = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && key.length > 1 && 'Shift'];
  return [...modifiers.filter(Boolean), key].join('+');
}

/** Whether the focused control has its own use for this key. */
function belongsToControl(chord: string, target: Element): boolean {
  if (target.closest('input:not([type=checkbox]), select, textarea, .monaco-editor, .popup, [role=dialog]'))
    return true;
  // A page with nothing to step, such as the course map, scrolls with these.
  if (/^( |Arrow|Home|End)/.test(chord) && !document.querySelector('.view-page, .transport, .caption'))
    return true;
  if (chord === ' ') return target.closest('input, summary, button:not([role=tab]), [role=button]') !== null;
  return /Arrow|Home|End/.test(chord) && target.closest('[role=tab], [role=separator]') !== null;
}

export function startShortcuts(): void {
  const listen = (whileTyping: boolean) => (event: KeyboardEvent) => {
    const chord = chordOf(event);
    if (/^(F\d|Ctrl)/.test(chord) !== whileTyping || event.defaultPrevented) return;
    if (!whileTyping && belongsToControl(chord, event.target as Element)) return;
    const bound = Object.values<Command>(COMMANDS).filter(({ keys }) => keys.includes(chord));
    if (bound.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    // Of those that share a key, the last in the table that is enabled wins.
    bound.findLast((command) => isEnabled(command, useStore.getState()))?.run();
  };
  // Keys that work while typing are taken before the editor sees them, and the rest after every control has.
  addEventListener('keydown', listen(true), { capture: true });
  addEventListener('keydown', listen(false));
}
