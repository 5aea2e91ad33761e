import { create } from 'zustand';
import type { Breakpoint, StepUnit, Watchpoint } from '../../engine/debug/types';
import type { CellChoice, Selection } from '../../engine/scene/types';
import { adjustProject } from '../store/autosave';
import { lineAfterEdit } from '../store/place';
import { select } from '../store/playback';
import { useStore } from '../store/state';

interface ProgramSlice {
  readonly breakpoints: readonly Breakpoint[];
  readonly watchpoints: readonly (Watchpoint & { readonly name: string })[];
  readonly watches: readonly string[];
  /** How many children each open row of the variables shows. */
  readonly openRows: Readonly<Record<string, number>>;
  /** The line of the editor's caret. */
  readonly caret?: Breakpoint;
  /** Why the last move ended where it did. It is shown while the run is at that step. */
  readonly remark?: { readonly step: number; readonly text: string };
}

interface DebuggerState extends ProgramSlice {
  readonly unit: StepUnit;
  /** Steps are the focused warp's alone. */
  readonly alone: boolean;
  readonly inspecting: boolean;
}

const NO_PROGRAM: ProgramSlice = {
  breakpoints: [],
  watchpoints: [],
  watches: [],
  openRows: {},
  caret: undefined,
  remark: undefined,
};

export const useDebugger = create<DebuggerState>(() => ({
  ...NO_PROGRAM,
  unit: 'statement',
  alone: false,
  inspecting: false,
}));

export function toggleInspector(): void {
  useDebugger.setState(({ inspecting }) => ({ inspecting: !inspecting }));
}

/** A selection made by hand. Picking a cell or a thread opens the inspector on it. */
export function pick(selection: Selection): void {
  const { cell, lane, warp } = useStore.getState().selection;
  const newCell = selection.cell && selection.cell !== cell;
  const newThread =
    selection.warp && selection.lane !== undefined && (selection.lane !== lane || selection.warp !== warp);
  if (newCell || newThread) useDebugger.setState({ inspecting: true });
  select(selection);
}

/** Changes part of the selection. */
export function reselect(change: Selection): void {
  select({ ...useStore.getState().selection, ...change });
}

function isAt({ file, line }: Breakpoint) {
  return (other: Breakpoint) => other.file === file && other.line === line;
}

export function toggleBreakpoint({ file, line }: Breakpoint): void {
  const { breakpoints } = useDebugger.getState();
  const at = breakpoints.findIndex(isAt({ file, line }));
  if (at >= 0) return useDebugger.setState({ breakpoints: breakpoints.toSpliced(at, 1) });
  const added = [...breakpoints, { file, line }].sort((a, b) => a.file - b.file || a.line - b.line);
  useDebugger.setState({ breakpoints: added, inspecting: true });
}

export function setCondition(place: Breakpoint, condition: string): void {
  useDebugger.setState(({ breakpoints }) => ({
    breakpoints: breakpoints.map((each) => (isAt(place)(each) ? { ...each, condition } : each)),
  }));
}

/** A buffer's key holds for one run, so a watchpoint keeps its name. */
export function toggleWatchpoint(
  name: string,
  { buffer, name: bufferName = buffer, index }: CellChoice,
): void {
  const { watchpoints } = useDebugger.getState();
  const others = watchpoints.filter((each) => each.name !== name);
  const added = others.length === watchpoints.length ? [{ name, cell: { buffer: bufferName, index } }] : [];
  useDebugger.setState({ watchpoints: [...others, ...added] });
}

export function toggleWatchedReads(name: string): void {
  useDebugger.setState(({ watchpoints }) => ({
    watchpoints: watchpoints.map((each) => (each.name === name ? { ...each, reads: !each.reads } : each)),
  }));
}

export function addWatch(typed: string): void {
  const expression = typed.trim();
  if (expression !== '')
    useDebugger.setState(({ watches }) => ({ watches: [...new Set([...watches, expression])] }));
}

export function removeWatch(expression: string): void {
  useDebugger.setState(({ watches }) => ({ watches: watches.filter((each) => each !== expression) }));
}

export function openRow(path: string, children: number): void {
  useDebugger.setState(({ openRows }) => ({ openRows: { ...openRows, [path]: children } }));
}

export function forgetStops(): void {
  useDebugger.setState(NO_PROGRAM);
}

/** Breakpoints move with their lines, and go when another program opens. An edit forgets the warps chosen by hand. */
export function followEdits(): void {
  useStore.subscribe((now, before) => {
    if (now.opened !== before.opened) return forgetStops();
    const [old, files] = [before.project.files, now.project.files];
    if (old === files) return;
    if (now.project.choices) adjustProject({ choices: undefined });
    const moved = useDebugger.getState().breakpoints.flatMap((each) => {
      const was = old.at(each.file);
      const file =
        old.length === files.length ? each.file : files.findIndex(({ name }) => name === was?.name);
      return was && file >= 0
        ? { ...each, file, line: lineAfterEdit(each.line, was.text, files[file].text) }
        : [];
    });
    useDebugger.setState({
      breakpoints: moved.filter((each, at) => moved.findIndex(isAt(each)) === at),
      remark: undefined,
    });
  });
}
