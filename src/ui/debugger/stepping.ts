// Every way of moving through a run that needs a search.
import type { Direction, Goal, Halt, ReadyWarp, SearchRequest, StepUnit } from '../../engine/debug/types';
import type { CellChoice } from '../../engine/scene/types';
import { adjustProject } from '../store/autosave';
import { currentMoment } from '../store/moment';
import { goTo, moveTo, stepBy } from '../store/playback';
import { askRun, headFor, rerunSoon } from '../store/run';
import { lastStep, useStore } from '../store/state';
import { pick, reselect, useDebugger } from './store';

export const UNITS: Record<StepUnit, { readonly label: string; readonly detail: string }> = {
  statement: { label: 'statement', detail: 'The smallest step, with at most one GPU memory access' },
  line: { label: 'line', detail: 'A whole line of one warp, or of the host' },
  access: { label: 'memory access', detail: 'A warp’s load or store, or a copy' },
  barrier: { label: 'barrier', detail: 'A warp reaches __syncthreads()' },
  call: { label: 'API call', detail: 'The host calls CUDA' },
  launch: { label: 'launch', detail: 'A kernel is launched, starts or ends' },
};

/** Presses beyond these, made while a search runs, are dropped. */
const MOST_WAITING = 8;
const MOST_CHOICES = 200;

interface Move extends Pick<SearchRequest, 'goal' | 'direction' | 'alone' | 'breakpoints' | 'watchpoints'> {
  /** What to say if there is nowhere to go. */
  readonly missing: string;
  /** It then goes to that end of the run. */
  readonly runsOut?: boolean;
  /** It is one step of playing. */
  readonly plays?: boolean;
  /** Its breakpoint is not one of the student's. */
  readonly quiet?: boolean;
}

let waiting: Move[] = [];
let busy = false;

function remark(text: string): void {
  useDebugger.setState({ remark: { step: useStore.getState().step, text } });
}

function arrive({ step, cause, lane, problem }: Halt, { plays, quiet }: Move): void {
  const { run } = useStore.getState();
  const hazard =
    plays && run?.hazards.find((each) => each.step > useStore.getState().step && each.step <= step);
  if (hazard) return goTo(hazard.step);
  moveTo(step, Boolean(plays) && cause === 'goal');
  if (lane !== undefined) reselect({ lane, warp: undefined });
  if (problem) remark(`In the condition: ${problem}`);
  else if (cause !== 'goal' && !quiet) remark(cause === 'breakpoint' ? 'Breakpoint' : 'Watchpoint');
}

/** False if it was stopped, or another step was chosen meanwhile. */
async function search(move: Move): Promise<boolean> {
  const { goal, direction, alone, breakpoints, watchpoints } = move;
  const { step, selection } = useStore.getState();
  const request = { step, selection, goal, direction, alone, breakpoints, watchpoints };
  const isWanted = () => useStore.getState().searching !== undefined;
  useStore.setState({ searching: 0, playing: Boolean(move.plays) });
  let progress = await askRun((engine) => engine.beginSearch(request));
  while (progress && !progress.done && isWanted()) {
    useStore.setState({ searching: progress.share });
    progress = await askRun((engine) => engine.advanceSearch());
  }
  if (!progress || !isWanted()) return false;
  if (progress.halt) arrive(progress.halt, move);
  else {
    goTo(move.runsOut ? direction * Infinity : step);
    const growing = direction > 0 && useStore.getState().run?.state === 'running';
    remark(move.missing + (growing ? ' so far' : ''));
  }
  return true;
}

/** Moves are made in turn, each from where the last ended. */
async function make(move: Move): Promise<void> {
  if (useStore.getState().stale) return;
  if (waiting.length < MOST_WAITING) waiting.push(move);
  if (busy) return;
  busy = true;
  for (let next; (next = waiting.shift());) if (!(await search(next))) waiting = [];
  busy = false;
}

const side = (direction: Direction) => (direction > 0 ? 'later' : 'earlier');

function stops(): Pick<Move, 'breakpoints' | 'watchpoints'> {
  const { breakpoints, watchpoints } = useDebugger.getState();
  return { breakpoints, watchpoints };
}

function unitMove(direction: Direction): Move {
  const { unit, alone } = useDebugger.getState();
  const whose = alone && unit !== 'call' && unit !== 'launch' ? ' of this warp' : '';
  return { goal: unit, direction, alone, missing: `No ${side(direction)} ${UNITS[unit].label}${whose}` };
}

/** Whether a step is simply the next number. */
export function stepsSingly(): boolean {
  const { unit, alone } = useDebugger.getState();
  return unit === 'statement' && !alone;
}

/** One step of the chosen size. */
export function stepByUnit(direction: Direction): void {
  if (stepsSingly()) stepBy(direction);
  else void make(unitMove(direction));
}

/** One step of playing, which a breakpoint or a watchpoint pauses. */
export function playUnit(): void {
  void make({ ...unitMove(1), ...stops(), plays: true });
}

export function stepFrames(goal: Extract<Goal, 'into' | 'over' | 'out'>, direction: Direction): void {
  void make({ goal, direction, ...stops(), missing: `This thread has no ${side(direction)} step` });
}

export function continueRun(direction: Direction): void {
  const { alone } = useDebugger.getState();
  void make({
    goal: 'breakpoint',
    direction,
    alone,
    ...stops(),
    runsOut: true,
    missing: `No ${side(direction)} breakpoint`,
  });
}

export function runToCursor(direction: Direction): void {
  const { caret, alone } = useDebugger.getState();
  if (!caret) return remark('Put the cursor on a line first');
  const missing = `Line ${caret.line} does not run ${side(direction)}`;
  void make({ goal: 'breakpoint', direction, alone, breakpoints: [caret], quiet: true, missing });
}

export function goToWrite(cell: CellChoice, direction: Direction): void {
  void make({
    goal: 'breakpoint',
    direction,
    watchpoints: [{ cell }],
    quiet: true,
    missing: `No ${side(direction)} write to this cell`,
  });
}

export async function goToPrint(chunk: number, offset: number): Promise<void> {
  const found = await askRun((engine) => engine.printedBy(chunk, offset));
  if (!found) return;
  // The clicked line must stay in sight, though the step is before it reached the host.
  if (found.step < useStore.getState().step) useStore.setState({ showAllOutput: true });
  goTo(found.step);
  if (found.lane !== undefined) reselect({ lane: found.lane, warp: undefined });
  if (found.cell) pick({ ...useStore.getState().selection, cell: found.cell });
}

/** Runs the program again with this warp taking the next step. Choices made later in the run are forgotten. */
export async function chooseWarp({ block, warp }: ReadyWarp): Promise<void> {
  const { step, run, project } = useStore.getState();
  const after = await currentMoment();
  if (!after || !run || step >= lastStep(useStore.getState())) return;
  const earlier = project.choices?.slice(0, run.choiceSteps.filter((at) => at < step).length) ?? [];
  if (earlier.length >= MOST_CHOICES) return remark(`At most ${MOST_CHOICES} warps can be chosen by hand`);
  adjustProject({ choices: [...earlier, { after, block, warp }] });
  reselect({ warp: undefined });
  rerunSoon(0);
  void headFor(after, 1);
}
