import type { Arrival, Moment } from '../../engine/moment';
import { type Engine, EngineWorker } from '../../worker/client';
import type { RunProgress } from '../../worker/run';
import { download } from '../disk';
import { drawn } from '../drawn';
import { adjustProject } from './autosave';
import { momentAfterEdit } from './place';
import { type RunState, type State, useStore } from './state';

const RERUN_DELAY_MS = 300;
/** A report holds up the run while the page draws it, so they thin out once a run is long. */
const REPORT_EVERY_MS = { short: 100, long: 300 };
const LONG_RUN_MS = 600;
/** A scene costs a long run a trip back to the step shown, so only its console keeps up with every report. */
const REDRAW_EVERY_MS = 2000;

/** One try at compiling and running. Answers to any but the current one are dropped. */
interface Attempt {
  /** The worker holds this attempt's session, and the store its progress. */
  live?: boolean;
  stopped?: boolean;
  fetching?: boolean;
  /** The state that the scene on screen was asked for in, and when it came. */
  drawn?: { readonly state: State; readonly at: number };
}

/** Where to go as soon as the run gets there. */
interface Destination {
  readonly moment: Moment | Promise<Moment>;
  /** The files' texts that the moment's line is from, if they may have been edited since. */
  readonly sources?: readonly string[];
  /** Steps to go on by from there. */
  readonly ahead?: number;
  /** Unless the moment is found beyond this step, go to the end. */
  readonly beyond?: number;
  readonly play?: boolean;
  readonly onArrival?: (arrival?: Arrival) => void;
  /** How far the run was at the last look for it. */
  soughtAt?: number;
}

const START: Moment = { kind: 'start' };
/** Before it there is little to see. */
const FIRST_KERNEL: Moment = { kind: 'kernel-start' };

const worker = new EngineWorker(fail);
let current: Attempt = {};
let rerunTimer: ReturnType<typeof setTimeout> | undefined;
let destination: Destination | undefined;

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

/** Leaves the current run on screen as out of date. */
export function abandonRun(): void {
  current = {};
  clearTimeout(rerunTimer);
  useStore.setState({
    checking: true,
    stale: true,
    playing: false,
    searching: undefined,
    longRun: false,
    failure: '',
  });
}

function setDestination(next?: Destination): void {
  destination?.onArrival?.();
  destination = next;
}

/** A look may replay much of the run, so a run that is growing must double between looks. A mark needs no replay. */
function isWorthALook({ moment, beyond, soughtAt = 0 }: Destination, { steps, marks }: RunState): boolean {
  const seeksKernel = moment === FIRST_KERNEL || beyond !== undefined;
  const isSought = ({ kind, step }: RunState['marks'][number]) =>
    kind === 'kernel-start' && step > (beyond ?? -1);
  return steps >= 2 * soughtAt || (seeksKernel && marks.some(isSought));
}

/** The step and playing state on reaching the destination, if the run has got there. */
async function seekDestination(attempt: Attempt, run: RunState): Promise<Partial<State> | undefined> {
  const sought = destination;
  const running = run.state === 'running';
  if (!sought || (running && !isWorthALook(sought, run))) return undefined;
  sought.soughtAt = run.steps;
  const texts = useStore.getState().project.files.map(({ text }) => text);
  const moment = momentAfterEdit(await sought.moment, sought.sources ?? texts, texts);
  const arrival = await call(attempt, (engine) => engine.stepOfMoment(moment));
  if (sought !== destination || (running && !arrival.settled)) return undefined;
  destination = undefined;
  // After the caller has put the step in the store.
  setTimeout(() => sought.onArrival?.(arrival));
  const missed = sought.beyond !== undefined && (!arrival.exact || arrival.step <= sought.beyond);
  const step = missed ? run.steps : arrival.step + (sought.ahead ?? 0);
  return { step: Math.min(run.steps, step), playing: Boolean(sought.play) };
}

async function publish(attempt: Attempt, progress: RunProgress, elapsedMs: number): Promise<void> {
  const stopped = attempt.stopped && progress.state === 'running';
  const run: RunState = { ...progress, elapsedMs, state: stopped ? 'stopped' : progress.state };
  let sought: Destination | undefined;
  let arrival: Partial<State> | undefined;
  // One that is chosen during the look must be looked for too, since this may be the run's last report.
  do {
    sought = destination;
    arrival = await seekDestination(attempt, run);
  } while (destination && destination !== sought);
  const state = useStore.getState();
  const step = attempt.live ? state.step : 0;
  if (!attempt.live) useStore.setState({ sources: state.project.files.map(({ text }) => text) });
  if (run.state !== 'running' && run.hazards.length === 0) useStore.setState({ hazard: undefined });
  attempt.live = true;
  const longRun = elapsedMs > LONG_RUN_MS;
  useStore.setState({ run, longRun, step, ...arrival });
  const beginsToStream = longRun && !state.longRun && run.state === 'running';
  if (run.state === 'needs-input' || beginsToStream) useStore.setState({ showAllOutput: true });
}

/** Asks for one slice at a time, so that requests for frames get their turn in between. */
async function runAhead(attempt: Attempt): Promise<void> {
  const began = performance.now();
  let reported = began;
  for (let more = true; more;) {
    more = !attempt.stopped && (await call(attempt, (engine) => engine.advance()));
    const gap = REPORT_EVERY_MS[reported - began > LONG_RUN_MS ? 'long' : 'short'];
    if (more && performance.now() - reported < gap) continue;
    await publish(attempt, await call(attempt, (engine) => engine.progress()), performance.now() - began);
    reported = performance.now();
  }
}

async function compileAndRun(attempt: Attempt): Promise<void> {
  worker.discardIfStuck();
  const diagnostics = await call(attempt, (engine) => engine.start(useStore.getState().project));
  useStore.setState({ diagnostics, checking: false });
  if (!diagnostics.some(({ severity }) => severity === 'error')) await runAhead(attempt);
}

/** A run's first frame, made beforehand. */
export type Preview = Pick<State, 'run' | 'scene' | 'console' | 'step'>;

interface Opening {
  readonly atKernel?: boolean;
  readonly plays?: boolean;
  /** Shown as out of date until the run replaces it. The engine's download waits for it. */
  readonly preview?: Preview;
}

/** Call `showMoment` straight afterwards to begin anywhere but at the start or at the first kernel. */
export function runFromStart({ atKernel = false, plays = false, preview }: Opening = {}): void {
  abandonRun();
  const play = plays && !matchMedia('(prefers-reduced-motion: reduce)').matches;
  setDestination({ moment: atKernel ? FIRST_KERNEL : START, play });
  if (!preview) return perform(compileAndRun);
  useStore.setState(preview);
  perform(async (attempt) => {
    await drawn();
    if (attempt === current) await compileAndRun(attempt);
  });
}

/** After an edit: waits for a pause in the typing, and comes back to the same place. */
export function rerunSoon(delayMs = RERUN_DELAY_MS): void {
  const { step, sources } = useStore.getState();
  if (destination) destination = { ...destination, play: false, soughtAt: undefined };
  else if (current.live)
    destination = {
      moment: worker.call<Moment>((engine) => engine.momentAt(step)).catch(() => START),
      sources,
    };
  abandonRun();
  useStore.setState({ following: delayMs === 0 });
  rerunTimer = setTimeout(() => perform(compileAndRun), delayMs);
}

/** Also forgets what was typed, so that the program asks again. */
export function runAgain(): void {
  if (useStore.getState().project.typed.length > 0) adjustProject({ typed: [] });
  runFromStart();
}

/** Stops a search if there is one, and otherwise the run. */
export function stopRun(): void {
  const { searching, run } = useStore.getState();
  if (searching !== undefined) return useStore.setState({ searching: undefined, playing: false });
  current.stopped = true;
  // The page need not wait for the worker's slice to end.
  if (current.live && run?.state === 'running') useStore.setState({ run: { ...run, state: 'stopped' } });
}

/** Answers a program that waits, and goes to the first kernel that the answer starts. An empty text ends the input. */
export function typeInput(text: string): void {
  const { project, run } = useStore.getState();
  if (!current.live || run?.state !== 'needs-input') return;
  adjustProject({ typed: [...project.typed, text] });
  useStore.setState({ run: { ...run, state: 'answered' }, longRun: false });
  const kernels = run.marks.filter(({ kind }) => kind === 'kernel-start').length;
  setDestination({ moment: { kind: 'kernel-start', nth: kernels + 1 }, beyond: run.steps });
  perform(async (attempt) => {
    await call(attempt, (engine) => engine.type(text));
    await runAhead(attempt);
  });
}

/** The student has chosen a step, so the run no longer moves to one by itself. */
export function cancelDestination(): void {
  setDestination();
}

/** Gives nothing if another step is chosen before the run gets to the moment. */
export function headFor(moment: Moment | Promise<Moment>, ahead = 0): Promise<Arrival | undefined> {
  return new Promise((onArrival) => {
    setDestination({ moment, ahead, onArrival });
    const { run } = useStore.getState();
    if (!current.live || !run) return;
    perform(async (attempt) => useStore.setState((await seekDestination(attempt, run)) ?? {}));
  });
}

export type Ask = <T>(request: (engine: Engine) => Promise<T>) => Promise<T>;

/** Asks about the run on screen. The task ends at its next question once that run is out of date. */
export function withRun(task: (ask: Ask) => Promise<void>): void {
  if (current.live) perform((attempt) => task((request) => call(attempt, request)));
}

/** One question about the run on screen. It gives nothing if there is none, or once it is out of date. */
export function askRun<T>(request: (engine: Engine) => Promise<T>): Promise<T | undefined> {
  const attempt = current;
  if (!attempt.live) return Promise.resolve(undefined);
  return call(attempt, request).catch((error: Error) => void (attempt === current && fail(error)));
}

/** A question that needs no run. The caller handles its failure. */
export function askEngine<T>(request: (engine: Engine) => Promise<T>): Promise<T> {
  return worker.call(request);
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

function asksForOtherScene(now: State, before: State): boolean {
  return (['step', 'view', 'selection'] as const).some((key) => now[key] !== before[key]);
}

function needsNewFrame(now: State, before: State): boolean {
  return (
    asksForOtherScene(now, before) || now.run !== before.run || now.showAllOutput !== before.showAllOutput
  );
}

function canKeepScene({ drawn }: Attempt, now: State): boolean {
  if (!drawn || !now.longRun || now.scene?.unfinished || now.run?.state !== 'running') return false;
  return !asksForOtherScene(now, drawn.state) && performance.now() - drawn.at < REDRAW_EVERY_MS;
}

/** Keeps one request in flight. What changes meanwhile is asked for next, and the states between are skipped. */
async function fetchFrames(attempt: Attempt): Promise<void> {
  attempt.fetching = true;
  let asked: State;
  do {
    asked = useStore.getState();
    const { step, view, selection, showAllOutput, runNumber, stale } = asked;
    if (canKeepScene(attempt, asked)) {
      const text = await call(attempt, (engine) => engine.consoleAt(showAllOutput ? Infinity : step));
      useStore.setState({ console: text });
      continue;
    }
    const frame = await call(attempt, (engine) => engine.frame({ step, view, selection }, showAllOutput));
    attempt.drawn = { state: asked, at: performance.now() };
    useStore.setState({ ...frame, stale: false, runNumber: runNumber + Number(stale) });
  } while (needsNewFrame(useStore.getState(), asked) || useStore.getState().scene?.unfinished);
  attempt.fetching = false;
}

useStore.subscribe((now, before) => {
  if (current.live && !current.fetching && needsNewFrame(now, before)) perform(fetchFrames);
});
