// The lesson being written: its text, its mistakes, and the preview that follows the cursor.
import { create } from 'zustand';
import type { Lesson, Mistake } from '../../lessons/model';
import { EngineWorker } from '../../worker/client';
import { showRoute } from '../store/address';
import { describeStorageFailure } from '../store/library';
import { usePage } from '../store/page';
import { abandonRun } from '../store/run';
import { notify } from '../store/state';
import { currentViewpoint } from '../store/viewpoint';
import { readAuthorDraft, writeAuthorDraft } from './author-draft';
import { loadCourse, loadGlossary } from './courses';
import { enterPage, PAGES } from './pages';
import { goToStage, opened, replay, stageRequest, usePlayer } from './player';
import { PREVIEW_KEY } from './progress';
import TEMPLATE from './template.md?raw';
import { askLessons, reasonOf } from './worker';

const STORAGE_KEY = 'warpwalk.author';
const PAUSE_MS = 350;

interface AuthorState {
  readonly text: string;
  /** Of the cursor. */
  readonly line: number;
  readonly mistakes: readonly Mistake[];
  /** `running`: the text reads well, and its programs are being tried. */
  readonly phase: 'reading' | 'running' | 'checked';
  /** Why the draft is not being kept, to follow "because". */
  readonly trouble?: string;
}

export const useAuthor = create<AuthorState>(() => ({
  text: TEMPLATE,
  line: 1,
  mistakes: [],
  phase: 'reading',
}));

/** Trying every knob takes seconds, which the preview must not wait for. */
const validator = new EngineWorker();
let validation: Promise<unknown> = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

function storedDraft(): string | undefined {
  const json = localStorage.getItem(STORAGE_KEY);
  const text = json === null ? undefined : readAuthorDraft(json);
  if (json !== null && text === undefined)
    throw new RangeError('the stored draft is damaged or from a newer Warpwalk, and has been left alone');
  return text;
}

function withStorage(work: () => void): void {
  try {
    work();
    useAuthor.setState({ trouble: undefined });
  } catch (error) {
    useAuthor.setState({
      trouble: error instanceof RangeError ? error.message : describeStorageFailure(error),
    });
  }
}

withStorage(() => useAuthor.setState({ text: storedDraft() ?? TEMPLATE }));

// Every tab shows the one draft, so that none writes an old text over it.
addEventListener('storage', ({ key, newValue }) => {
  const text = key === STORAGE_KEY ? readAuthorDraft(newValue ?? '') : undefined;
  if (text !== undefined) showText(text);
});

export function openAuthor(): void {
  abandonRun();
  enterPage('author', ['Lessons', 'Write a lesson']);
  usePlayer.setState({ playing: undefined, index: 0 });
  void refresh();
}

/** Asks first, if that would replace other work. */
export function editLesson(text = TEMPLATE): void {
  const draft = useAuthor.getState().text;
  if (
    draft !== TEMPLATE &&
    draft !== text &&
    !confirm('Replace the lesson that you are writing? Cancel and download it to keep it.')
  )
    return;
  setText(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  void showRoute({ kind: 'course', page: 'author' }, { push: true });
  openAuthor();
}

export function setText(text: string): void {
  withStorage(() => {
    storedDraft();
    localStorage.setItem(STORAGE_KEY, writeAuthorDraft(text));
  });
  showText(text);
}

function showText(text: string): void {
  useAuthor.setState({ text, phase: 'reading' });
  clearTimeout(timer);
  timer = setTimeout(() => void refresh(), PAUSE_MS);
}

/** Undefined before the first stage, and within a program, since programs belong to no stage. */
function stageAt({ stages }: Lesson, line: number): number | undefined {
  const fences = useAuthor
    .getState()
    .text.split('\n', line)
    .filter((each) => each.startsWith('```'));
  const index = stages.findLastIndex((stage) => stage.line <= line);
  return index < 0 || fences.length % 2 === 1 ? undefined : index;
}

export function moveCursor(line: number): void {
  if (line === useAuthor.getState().line) return;
  useAuthor.setState({ line });
  const { playing, index } = usePlayer.getState();
  const wanted =
    playing?.source.text === useAuthor.getState().text ? stageAt(playing.lesson, line) : undefined;
  if (wanted !== undefined && wanted !== index) goToStage(wanted);
}

async function refresh(): Promise<void> {
  const source = { text: useAuthor.getState().text };
  const isCurrent = () =>
    useAuthor.getState().text === source.text && usePage.getState().Body === PAGES.author;
  try {
    const [{ lesson, mistakes }, glossary] = await Promise.all([
      askLessons((engine) => engine.parseLesson(source)),
      loadGlossary(),
    ]);
    if (!isCurrent()) return;
    useAuthor.setState({ mistakes, phase: mistakes.length > 0 ? 'checked' : 'running' });
    // A half-typed lesson would make the preview jump, so the last good one stays.
    if (!lesson?.stages.length || (mistakes.length > 0 && usePlayer.getState().playing)) return;
    const index =
      stageAt(lesson, useAuthor.getState().line) ??
      Math.min(usePlayer.getState().index, lesson.stages.length - 1);
    replay({ source, lesson, key: PREVIEW_KEY, terms: [...lesson.terms, ...glossary] }, index);
    if (mistakes.length > 0) return;

    const { title, weeks, terms, questions } = (await loadCourse().catch(() => undefined)) ?? {};
    const course = title && weeks && terms && questions ? { title, weeks, terms, questions } : undefined;
    validator.discardIfStuck();
    const found = validation.then(() =>
      isCurrent() ? validator.call((engine) => engine.validateLesson(source, course)) : [],
    );
    validation = found.catch(() => undefined);
    const result = await found;
    if (isCurrent()) useAuthor.setState({ mistakes: result, phase: 'checked' });
  } catch (error) {
    if (isCurrent())
      useAuthor.setState({
        mistakes: [{ line: 1, message: `the check failed: ${reasonOf(error)}` }],
        phase: 'checked',
      });
  }
}

/** The `::show` for what the run pane shows. */
export async function captureMoment(): Promise<string | undefined> {
  const program = usePlayer.getState().shown?.program ?? opened().stage.exercise?.program;
  if (program === undefined) return undefined;
  const [request, viewpoint] = [stageRequest(), await currentViewpoint()];
  try {
    const { directive, exact } = await askLessons((engine) =>
      engine.captureShow(request, program, viewpoint),
    );
    notify(
      exact
        ? ''
        : 'A lesson cannot name that very step, so the nearest one was captured. Labelling its line with //@ may help.',
    );
    return directive;
  } catch (error) {
    return void notify(`The moment could not be captured: ${reasonOf(error)}.`);
  }
}
