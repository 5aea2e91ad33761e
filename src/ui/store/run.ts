import { type Engine, EngineWorker } from '../../worker/client';
import type { RunProgress } from '../../worker/run';
import { download } from '../disk';
import { adjustProject } from './autosave';
import { END, FIRST_KERNEL, type Place, placeOf, START, stepAt } from './place';
import { type RunState, type State, useStore } from './state';

const RERUN_DELAY_MS = 300;
const REPORT_EVERY_MS = 100;
const LONG_RUN_MS = 600;

/** One try at compiling and running. Answers to any but the current one are dropped. */
interface Attempt {
  /** The worker holds this attempt's session, and the store its progress. */
  live?: boolean;
  stopped?: boolean;
  fetching?: boolean;
}

const worker = new EngineWorker(fail);
let current: Attempt = {};
let rerunTimer: ReturnType<typeof setTimeout> | undefined;
/** Where to go as soon as the run gets there. */
let destination: { readonly place: Place; readonly play?: boolean } | undefined;

class Superseded extends Error {}

async function call<T>(attempt: Attempt, request: (engine: Engine) => Promise<T>): Promise<T> {
  const answer = await worker.call(request);
  if (attempt !== current) throw new Superseded();
  return answer;
}

/** The page says that the engine failed, and the next run gets a new one. */
function fail(error: Error): void {
  console.error(error);
  abandonRun();
  worker.discard(error.message);
  useStore.setState({ failure: error.message, checking: false });
}

function perform(task: (attempt: Attempt) => Promise<void>): void {
  const attempt = current;
  task(attempt).catch((error: Error) => attempt === current && fail(error));
}

/** Leaves the current run on screen as out of date, and remembers the place in it. */
export function abandonRun(): void {
  const { run, step } = useStore.getState();
  if (current.live && run) destination ??= { place: placeOf(run, step) };
  current = {};
  clearTimeout(rerunTimer);
  useStore.setState({
    checking: true,
    stale: true,
    playing: false,
    longRun: false,
    failure: '',
    firstAccess: undefined,
    trials: [],
    trying: false,
  });
}

function publish(attempt: Attempt, progress: RunProgress, longRun: boolean): void {
  const state = useStore.getState();
  const step = attempt.live ? state.step : 0;
  const run: RunState =
    attempt.stopped && progress.state === 'running' ? { ...progress, state: 'stopped' } : progress;
  const arrival = destination && stepAt(run, destination.place);
  const playing = arrival === undefined ? state.playing : Boolean(destination?.play);
  if (arrival !== undefined) destination = undefined;
  if (!attempt.live) useStore.setState({ sources: state.project.files.map(({ text }) => text) });
  if (run.state !== 'running' && run.hazards.length === 0) useStore.setState({ hazard: undefined });
  attempt.live = true;
  useStore.setState({ run, longRun, playing, step: arrival ?? step });
  if (run.state === 'needs-input') useStore.setState({ showAllOutput: true });
}

/** Asks for one slice at a time, so that requests for frames get their turn in between. */
async function runAhead(attempt: Attempt): Promise<void> {
  const began = performance.now();
  let reported = began;
  for (let more = true; more;) {
    more = !attempt.stopped && (await call(attempt, (engine) => engine.advance()));
    if (more && performance.now() - reported < REPORT_EVERY_MS) continue;
    publish(
      attempt,
      await call(attempt, (engine) => engine.progress()),
      performance.now() - began > LONG_RUN_MS,
    );
    reported = performance.now();
  }
}

async function compileAndRun(attempt: Attempt): Promise<void> {
  worker.discardIfStuck();
  const diagnostics = await call(attempt, (engine) => engine.start(useStore.getState().project));
  useStore.setState({ diagnostics, checking: false });
  if (!diagnostics.some(({ severity }) => severity === 'error')) await runAhead(attempt);
}

export function runFromStart({ atKernel }: { readonly atKernel: boolean }): void {
  abandonRun();
  const play = atKernel && !matchMedia('(prefers-reduced-motion: reduce)').matches;
  destination = { place: atKernel ? FIRST_KERNEL : START, play };
  perform(compileAndRun);
}

/** After an edit: waits for a pause in the typing, and comes back to the same place. */
export function rerunSoon(): void {
  abandonRun();
  destination &&= { place: destination.place };
  useStore.setState({ following: false });
  rerunTimer = setTimeout(() => perform(compileAndRun), RERUN_DELAY_MS);
}

/** Also forgets what was typed, so that the program asks again. */
export function runAgain(): void {
  if (useStore.getState().project.typed.length > 0) adjustProject({ typed: [] });
  runFromStart({ atKernel: false });
}

export function stopRun(): void {
  current.stopped = true;
}

/** Answers a program that waits for input. An empty text ends the input. */
export function typeInput(text: string): void {
  const { project, run } = useStore.getState();
  if (!current.live || run?.state !== 'needs-input') return;
  adjustProject({ typed: [...project.typed, text] });
  useStore.setState({ run: { ...run, state: 'answered' }, longRun: false });
  destination = { place: END };
  perform(async (attempt) => {
    await call(attempt, (engine) => engine.type(text));
    await runAhead(attempt);
  });
}

/** The student has chosen a step, so the run no longer moves to one by itself. */
export function cancelDestination(): void {
  destination = undefined;
}

type Ask = <T>(request: (engine: Engine) => Promise<T>) => Promise<T>;

/** Asks about the run on screen. The task ends at its next question once that run is out of date. */
export function withRun(task: (ask: Ask) => Promise<void>): void {
  if (current.live) perform((attempt) => task((request) => call(attempt, request)));
}

function saveAs(name: string, request: (engine: Engine) => Promise<Blob>): void {
  withRun(async (ask) => download(name, await ask(request)));
}

export function downloadOutput(): void {
  saveAs('output.txt', (engine) => engine.wholeOutput());
}

export function downloadWrittenFile(index: number, name: string): void {
  saveAs(name, (engine) => engine.writtenFile(index));
}

function needsNewFrame(now: State, before: State): boolean {
  return (['step', 'view', 'selection', 'run', 'showAllOutput'] as const).some(
    (key) => now[key] !== before[key],
  );
}

/** Keeps one request in flight. What changes meanwhile is asked for next, and the states between are skipped. */
async function fetchFrames(attempt: Attempt): Promise<void> {
  attempt.fetching = true;
  let asked: State;
  do {
    asked = useStore.getState();
    const { step, view, selection, showAllOutput, runNumber, stale } = asked;
    const frame = await call(attempt, (engine) => engine.frame({ step, view, selection }, showAllOutput));
    useStore.setState({ ...frame, stale: false, runNumber: runNumber + Number(stale) });
  } while (needsNewFrame(useStore.getState(), asked));
  attempt.fetching = false;
}

useStore.subscribe((now, before) => {
  if (current.live && !current.fetching && needsNewFrame(now, before)) perform(fetchFrames);
});
