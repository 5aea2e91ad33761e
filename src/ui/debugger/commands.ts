import type { StepUnit } from '../../engine/debug/types';
import type { Command } from '../commands';
import type { State } from '../store/state';
import { continueRun, runToCursor, stepFrames, UNITS } from './stepping';
import { reselect, toggleBreakpoint, toggleInspector, useDebugger } from './store';

const enabled = (state: State) => !state.stale;

function stepUnit(unit: StepUnit): Command {
  return { label: `Step by ${UNITS[unit].label}`, keys: [], run: () => useDebugger.setState({ unit }) };
}

function toggleAtCaret(): void {
  const { caret } = useDebugger.getState();
  if (caret) toggleBreakpoint(caret);
}

export const DEBUGGER_COMMANDS = {
  inspector: { label: 'Show or hide the inspector', keys: ['d'], run: toggleInspector },
  over: { label: 'Step over', keys: ['n'], enabled, run: () => stepFrames('over', 1) },
  into: { label: 'Step into', keys: ['i'], enabled, run: () => stepFrames('into', 1) },
  out: { label: 'Step out', keys: ['o'], enabled, run: () => stepFrames('out', 1) },
  continue: { label: 'Continue to a breakpoint', keys: ['c'], enabled, run: () => continueRun(1) },
  backOver: { label: 'Step back over', keys: ['N'], enabled, run: () => stepFrames('over', -1) },
  backInto: { label: 'Step back into', keys: ['I'], enabled, run: () => stepFrames('into', -1) },
  backOut: { label: 'Step back out', keys: ['O'], enabled, run: () => stepFrames('out', -1) },
  continueBack: { label: 'Continue back to a breakpoint', keys: ['C'], enabled, run: () => continueRun(-1) },
  breakpoint: { label: 'Set or clear a breakpoint', keys: ['Ctrl+b'], run: toggleAtCaret },
  toCursor: { label: 'Run to cursor', keys: ['Ctrl+F10'], enabled, run: () => runToCursor(1) },
  backToCursor: { label: 'Run back to cursor', keys: ['Ctrl+F9'], enabled, run: () => runToCursor(-1) },
  alone: {
    label: 'Step the focused warp alone, or everything',
    keys: ['w'],
    run: () => useDebugger.setState(({ alone }) => ({ alone: !alone })),
  },
  deselect: {
    label: 'Clear the selection',
    keys: ['x'],
    run: () => reselect({ lane: undefined, warp: undefined, cell: undefined }),
  },
  byStatement: stepUnit('statement'),
  byLine: stepUnit('line'),
  byAccess: stepUnit('access'),
  byBarrier: stepUnit('barrier'),
  byCall: stepUnit('call'),
  byLaunch: stepUnit('launch'),
} satisfies Record<string, Command>;
