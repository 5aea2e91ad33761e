// The lesson that is open: its stage, its knobs, and which of its programs is in the run pane.
import { create } from 'zustand';
import type { Moment } from '../../engine/moment';
import type { LessonText, StageRequest } from '../../lessons/desk';
import type { Lesson, Part, Program, Show, Stage, Term, Turns } from '../../lessons/model';
import type { Project, Route } from '../../share';
import { findRegions, projectOf, turned } from '../../worker/client';
import { type LineRange, lockLines } from '../editor/extras';
import { compareWith } from '../profile/store';
import { setSharedRoute, showRoute } from '../store/address';
import { divertSaving } from '../store/autosave';
import { select, showView } from '../store/playback';
import { headFor, runFromStart } from '../store/run';
import { NO_RUN, useStore } from '../store/state';
import { type Entry, FROM_FILES, type OpenCourse } from './courses';
import {
  changeProgress,
  changeStageProgress,
  PREVIEW_KEY,
  progressOf,
  stageProgress,
  useProgress,
} from './progress';
import { fromDraft, type StageProgress, toDraft } from './progress-format';
import { askLessons } from './worker';

export interface Playing {
  readonly source: LessonText;
  readonly lesson: Lesson;
  readonly terms: readonly Term[];
  /** What its progress is stored under. */
  readonly key: string;
  readonly home?: { readonly course: OpenCourse; readonly entry: Entry };
}

export interface PlayerState {
  readonly playing?: Playing;
  readonly index: number;
  readonly turns: Turns;
  /** The stage's computed values. While `computing`, they are those of the knobs' last setting. */
  readonly values: readonly string[];
  readonly computing: boolean;
  readonly shown?: Show;
  /** The step that `shown` led to. */
  readonly shownStep?: number;
  /** The predictions are open without a guess, as for a link to an answer. */
  readonly revealed: boolean;
  readonly editorOpen: boolean;
  /** The project that the lesson put in the editor, and whether it is the student's answer to the exercise. */
  readonly loaded?: { readonly project: Project; readonly isAnswer: boolean };
}

/** A stage in a route may end with this, to open it with its answers showing. */
export const ANSWERED = '.answer';
const START: Moment = { kind: 'start' };

export const usePlayer = create<PlayerState>(() => ({
  index: 0,
  turns: new Map(),
  values: [],
  computing: false,
  revealed: false,
  editorOpen: false,
}));

export function opened({ playing, index } = usePlayer.getState()): Playing & { readonly stage: Stage } {
  if (!playing) throw new Error('No lesson is open.');
  return { ...playing, stage: playing.lesson.stages[index] };
}

export function stageRequest(): StageRequest {
  const { index, turns } = usePlayer.getState();
  return { ...opened().source, stage: index, turns };
}

export function useStageProgress(): StageProgress | undefined {
  const { key, stage } = opened(usePlayer());
  return useProgress((state) => stageProgress(progressOf(key, state), stage.id));
}

export function currentProgress(): StageProgress | undefined {
  const { key, stage } = opened();
  return stageProgress(progressOf(key), stage.id);
}

export function noteProgress(change: Partial<StageProgress>): void {
  const { key, lesson, stage } = opened();
  changeStageProgress(key, stage.id, change);
  const progress = progressOf(key);
  const isDone = ({ id, exercise }: Stage) => stageProgress(progress, id)?.[exercise ? 'passed' : 'seen'];
  changeProgress(key, { stage: stage.id, done: lesson.stages.every(isDone) });
}

/** All up to the first prediction that has not been answered. */
export function visibleParts({ parts }: Stage, answered: number): readonly Part[] {
  const next = parts.filter(({ kind }) => kind === 'predict').at(answered);
  return next ? parts.slice(0, parts.indexOf(next) + 1) : parts;
}

/** Those that take effect by themselves: the first one with no label, and the first after each prediction. */
export function leadingShows(parts: readonly Part[]): Show[] {
  const marks = parts.filter((part) => part.kind === 'predict' || (part.kind === 'show' && !part.label));
  return marks.filter(
    (part, index): part is Show => part.kind === 'show' && marks[index - 1]?.kind !== 'show',
  );
}

function leadingShow(): Show | undefined {
  const { stage } = opened();
  const answered = usePlayer.getState().revealed ? Infinity : (currentProgress()?.guesses?.length ?? 0);
  return leadingShows(visibleParts(stage, answered)).at(-1) ?? stage.opening;
}

/** As the stage's knobs have it. */
export function programCalled(name: string, state = usePlayer.getState()): Program | undefined {
  const { lesson, stage } = opened(state);
  const program = lesson.programs.get(name);
  return program && turned(program, stage, state.turns);
}

function routeOf({ home, source }: Playing, stage: string, shared: boolean): Route {
  // Nobody else has the files, so the lesson must travel in the link.
  if (!home || (shared && home.course.from === FROM_FILES))
    return { kind: 'authored', text: source.text, stage };
  return { kind: 'lesson', id: home.entry.id, stage, course: home.course.from };
}

/** With no `stage`, it resumes an unfinished lesson. */
export function play(playing: Playing, stage?: string): void {
  const progress = progressOf(playing.key);
  const wanted = stage?.replace(ANSWERED, '') ?? (progress.done ? undefined : progress.stage);
  const index = playing.lesson.stages.findIndex(({ id }) => id === wanted);
  enterStage(playing, Math.max(0, index), stage?.endsWith(ANSWERED) ?? false);
}

export function goToStage(index: number): void {
  const { playing } = usePlayer.getState();
  if (playing?.lesson.stages[index]) enterStage(playing, index, false);
}

function enterStage(playing: Playing, index: number, revealed: boolean): void {
  usePlayer.setState({ playing, index, revealed, turns: new Map(), values: [], shown: undefined });
  const { id } = playing.lesson.stages[index];
  noteProgress({ seen: true });

  // A lesson too long for a link still plays. Share says why it has none.
  if (playing.key !== PREVIEW_KEY) {
    setSharedRoute(() => routeOf(playing, id, true));
    showRoute(routeOf(playing, id, false)).catch(() => undefined);
  }
  present(leadingShow());
  computeValues();
}

/** The author has edited the lesson. What is on show stays where it is unless the edit concerns it. */
export function replay(playing: Playing, index: number): void {
  const picture = () => {
    const show = leadingShow();
    const programs = [show?.program, show?.against].map((name) => name && opened().lesson.programs.get(name));
    return JSON.stringify([show, programs], (key, value: unknown) => (key === 'line' ? 0 : value));
  };
  const before = usePlayer.getState();
  if (before.playing?.key !== playing.key || before.index !== index || before.turns.size > 0)
    return enterStage(playing, index, false);
  const earlier = picture();
  usePlayer.setState({ playing });
  if (picture() !== earlier) present(leadingShow());
  computeValues();
}

let latestValues: object | undefined;

function computeValues(): void {
  const request = (latestValues = stageRequest());
  const { values } = opened().stage;
  usePlayer.setState({ computing: values.length > 0 });
  if (values.length === 0) return;
  void askLessons((engine) => engine.stageValues(request))
    .catch(() => values.map(() => '?'))
    .then((texts) => latestValues === request && usePlayer.setState({ values: texts, computing: false }));
}

let turnTimer: ReturnType<typeof setTimeout> | undefined;
/** A drag passes many values, and each is a compile. */
const TURN_DELAY_MS = 120;

export function turnKnob(name: string, value: string): void {
  const turns = new Map(usePlayer.getState().turns).set(name, value);
  latestValues = undefined;
  usePlayer.setState({ turns, computing: true });
  clearTimeout(turnTimer);
  turnTimer = setTimeout(() => {
    const state = usePlayer.getState();
    if (state.turns !== turns) return;
    present(state.shown, { keepView: true });
    computeValues();
  }, TURN_DELAY_MS);
}

export function guess(choice: number): void {
  noteProgress({ guesses: [...(currentProgress()?.guesses ?? []), choice] });
  presentLeading();
}

export function reveal(): void {
  usePlayer.setState({ revealed: true });
  presentLeading();
}

export function predictAgain(): void {
  noteProgress({ guesses: [] });
  usePlayer.setState({ revealed: false });
  presentLeading();
}

function presentLeading(): void {
  const show = leadingShow();
  if (show !== usePlayer.getState().shown) present(show);
}

function lockedIn({ files }: Program, texts: readonly string[]): LineRange[] {
  if (files.every(({ editable }) => editable.length === 0)) return [];
  return files.flatMap((listing, file) => {
    const regions = findRegions(listing, texts[file] ?? '');
    const end = { from: (texts[file] ?? '').split('\n').length + 1 };
    const gaps = [...(regions ?? []), end].map(({ from }, i) => ({
      file,
      from: (regions?.[i - 1]?.to ?? 0) + 1,
      to: from - 1,
    }));
    return regions ? gaps.filter(({ from, to }) => from <= to) : [];
  });
}

/** Puts a project in the editor and the run pane. Edits to an answer go to the student's draft. */
export function loadProject(program: Program, project: Project, isAnswer: boolean): void {
  const { key, stage } = opened();
  usePlayer.setState({ loaded: { project, isAnswer } });
  divertSaving(
    ({ files }) => isAnswer && changeStageProgress(key, stage.id, { draft: toDraft(program.files, files) }),
  );
  // Beside an exercise, work typed into any other program would be lost.
  const lockAll = (texts: readonly string[]) =>
    texts.map((text, file) => ({ file, from: 1, to: text.split('\n').length }));
  lockLines(stage.exercise && !isAnswer ? lockAll : (texts) => lockedIn(program, texts));
  const state = useStore.getState();
  const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
  if (same(state.project, project) && !state.stale) return;
  // The old picture fades while a knob's new run is made, but another program's would mislead.
  const cleared = state.project.title === project.title ? {} : { ...NO_RUN, activeFile: 0 };
  const reopened = same(state.project.files, project.files) ? {} : { opened: state.opened + 1 };
  useStore.setState({ ...cleared, ...reopened, project, saveStatus: 'unedited' });
  runFromStart();
}

export function present(show: Show | undefined, { keepView = false } = {}): void {
  usePlayer.setState({ shown: show, shownStep: undefined });
  const program = show && programCalled(show.program);
  if (!show || !program) return;
  const isExercise = program.name === opened().stage.exercise?.program;
  const files = isExercise ? fromDraft(program.files, currentProgress()?.draft) : undefined;
  const project = projectOf(program);
  loadProject(program, files ? { ...project, files } : project, isExercise);
  const rival = show.against === undefined ? undefined : programCalled(show.against);
  compareWith(rival && projectOf(rival), rival && { a: rival.title ?? rival.name, b: project.title });
  if (!keepView) {
    // A comparison, timelines included, is drawn in the Profile tab.
    showView(rival ? 'profile' : show.view);
    select(show.selection);
  }
  useStore.setState({ dockTab: program.expect.includes('compile-error') ? 'problems' : 'console' });

  const request = stageRequest();
  const isCurrent = () => usePlayer.getState().shown === show && usePlayer.getState().turns === request.turns;
  const arrived =
    show.place.at === 'start' ? undefined : askLessons((engine) => engine.arriveAtShow(request, show));
  const moment = arrived?.then(
    (found) => {
      if (isCurrent() && !keepView) select(found.selection);
      return found.moment;
    },
    () => START,
  );
  useStore.setState({ following: true, playing: false });
  void headFor(moment ?? START).then(
    (arrival) => isCurrent() && usePlayer.setState({ shownStep: arrival?.step }),
  );
}
