// Checking the open exercise, and looking into what failed.
import { create } from 'zustand';
import type { Viewpoint } from '../../engine/viewpoint';
import type { Failure, Verdict } from '../../lessons/exercise/verdict';
import type { Program } from '../../lessons/model';
import type { SourceText } from '../../share';
import { projectOf, solutionOf } from '../../worker/client';
import { download } from '../disk';
import { showInEditor } from '../store/files';
import { showMoment } from '../store/moment';
import { usePage } from '../store/page';
import { useStore } from '../store/state';
import { playsLesson, scrollToPicture } from './pages';
import {
  currentProgress,
  loadProject,
  noteProgress,
  opened,
  present,
  programCalled,
  stageRequest,
  usePlayer,
} from './player';
import { type Draft, fromDraft, toDraft } from './progress-format';
import { askLessons, interruptLessons, reasonOf } from './worker';

interface ExerciseState {
  readonly checking: boolean;
  readonly verdict?: Verdict;
  /** What the verdict is about. */
  readonly checked?: readonly SourceText[];
  readonly error?: string;
}

const UNCHECKED: ExerciseState = {
  checking: false,
  verdict: undefined,
  checked: undefined,
  error: undefined,
};

export const useExercise = create<ExerciseState>(() => UNCHECKED);
let latest: object | undefined;

/** A check can take many seconds, and the next stage or lesson needs the same worker. */
export function abandonCheck(): void {
  latest = undefined;
  if (useExercise.getState().checking) stopChecking();
  useExercise.setState(UNCHECKED);
}

usePlayer.subscribe((now, before) => {
  if (now.playing !== before.playing || now.index !== before.index) abandonCheck();
});

// Another tab has the same exercise open. Following its edits keeps this one from writing an old draft over them.
addEventListener('storage', () => {
  if (!playsLesson(usePage.getState().Body) || !usePlayer.getState().loaded?.isAnswer) return;
  const { files } = useStore.getState().project;
  if (answerFiles().some(({ text }, index) => text !== files[index]?.text)) showAnswer();
});

export function starter(): Program {
  const program = programCalled(opened().stage.exercise?.program ?? '');
  if (!program) throw new Error('This stage has no exercise.');
  return program;
}

export const answerFiles = (): SourceText[] => fromDraft(starter().files, currentProgress()?.draft);

export function downloadAnswer(): void {
  const { files } = starter();
  for (const [index, { name, text }] of answerFiles().entries())
    if (files[index]?.editable.length) download(name, text);
}

export async function checkAnswer(): Promise<void> {
  const [request, files] = [stageRequest(), answerFiles()];
  latest = request;
  useExercise.setState({ checking: true, error: undefined });
  try {
    const verdict = await askLessons((engine) => engine.checkAnswer(request, files));
    if (latest !== request) return;
    useExercise.setState({ checking: false, verdict, checked: files });
    if (verdict.passed) noteProgress({ passed: true });
  } catch (error) {
    if (latest === request) useExercise.setState({ ...UNCHECKED, error: reasonOf(error) });
  }
}

export function stopChecking(): void {
  interruptLessons('you stopped it');
}

/** Reruns the failing case in the run pane, at the step that matters. */
export async function showFailure(failure: Failure): Promise<void> {
  const { project, file, line } = failure;
  const program = starter();
  usePlayer.setState({ shown: undefined });
  const differs = project.files.some(
    ({ text }, index) => text !== useExercise.getState().checked?.[index]?.text,
  );
  // A case that rewrites a constant runs a copy, which must not become the draft.
  loadProject(program, project, !differs);
  const { moment, view, selection } = await askLessons((engine) => engine.locateFailure(failure)).catch(
    (): Viewpoint => ({}),
  );
  if (useStore.getState().project.args !== project.args) return;
  if (moment) {
    scrollToPicture();
    return void showMoment(moment, view, selection ?? {});
  }
  useStore.setState({ dockTab: 'problems' });
  const index = project.files.findIndex(({ name }) => name === file);
  if (line !== undefined && index >= 0)
    showInEditor({ file: index, line, column: 1, endLine: line, endColumn: 1 });
}

export function showAnswer(): void {
  const { opening, parts } = opened().stage;
  const { name } = starter();
  const own = [opening, ...parts].find((part) => part?.kind === 'show' && part.program === name);
  if (own?.kind === 'show') return present(own);
  usePlayer.setState({ shown: undefined });
  loadProject(starter(), { ...projectOf(starter()), files: answerFiles() }, true);
  void showMoment({ kind: 'start' });
}

/** The draft that it replaces is kept, for `restoreDraft`. */
function replaceDraft(draft: Draft | undefined): void {
  const { draft: current, replaced } = currentProgress() ?? {};
  const solved = programCalled(solutionOf(starter().name))?.files;
  const isOwn = current?.some(({ text }, index) => text !== solved?.[index]?.text);
  noteProgress({ draft, replaced: isOwn ? current : replaced });
  showAnswer();
}

export function startAgain(): void {
  replaceDraft(undefined);
}

export function takeSolution(): void {
  const { name, files } = starter();
  replaceDraft(toDraft(files, programCalled(solutionOf(name))?.files ?? []));
}

export function restoreDraft(): void {
  const { draft, replaced } = currentProgress() ?? {};
  noteProgress({ draft: replaced, replaced: draft });
  showAnswer();
}
