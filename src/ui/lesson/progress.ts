// Progress, in local storage: one record for each lesson, so that tabs on different lessons never meet.
import { create } from 'zustand';
import { describeStorageFailure } from '../store/library';
import { type LessonProgress, NO_PROGRESS, readProgress, type StageProgress } from './progress-format';

const PREFIX = 'warpwalk.lesson.';
/** An author's preview has progress like any lesson, which is never stored. */
export const PREVIEW_KEY = 'preview';

interface ProgressState {
  readonly records: ReadonlyMap<string, LessonProgress>;
  /** Why work is not being kept, to follow "because". */
  readonly trouble?: string;
}

function readAll(): ProgressState {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const records = keys.flatMap((key) => {
      const record = readProgress(localStorage.getItem(key) ?? '');
      return record ? [[key.slice(PREFIX.length), record] as const] : [];
    });
    return { records: new Map(records) };
  } catch (error) {
    return { records: new Map(), trouble: describeStorageFailure(error) };
  }
}

export const useProgress = create<ProgressState>(readAll);

addEventListener('storage', ({ key }) => {
  if (key?.startsWith(PREFIX))
    useProgress.setState(({ records }) => ({ records: new Map([...records, ...readAll().records]) }));
});

addEventListener('beforeunload', (event) => {
  const { records, trouble } = useProgress.getState();
  if (trouble && [...records.values()].some(({ stages }) => stages.some(({ draft }) => draft)))
    event.preventDefault();
});

/** `course` is the course's key, or nothing for a lesson on its own. */
export const progressKey = (course: string | undefined, lesson: string): string =>
  `${course ?? 'single'}/${lesson}`;

export function progressOf(key: string, { records } = useProgress.getState()): LessonProgress {
  return records.get(key) ?? NO_PROGRESS;
}

export function stageProgress({ stages }: LessonProgress, id: string): StageProgress | undefined {
  return stages.find((stage) => stage.id === id);
}

function store(key: string, record: LessonProgress): string | undefined {
  try {
    const stored = localStorage.getItem(PREFIX + key);
    if (stored !== null && !readProgress(stored))
      return 'what is stored for this lesson is damaged or from a newer Warpwalk, and has been left alone';
    localStorage.setItem(PREFIX + key, JSON.stringify(record));
    return undefined;
  } catch (error) {
    return describeStorageFailure(error);
  }
}

export function changeProgress(key: string, change: Partial<LessonProgress>): void {
  const record = { ...progressOf(key), ...change, at: Date.now() };
  const trouble = key === PREVIEW_KEY ? undefined : store(key, record);
  useProgress.setState(({ records }) => ({ records: new Map(records).set(key, record), trouble }));
}

export function changeStageProgress(key: string, id: string, change: Partial<StageProgress>): void {
  const progress = progressOf(key);
  const others = progress.stages.filter((stage) => stage.id !== id);
  changeProgress(key, { stages: [...others, { ...stageProgress(progress, id), ...change, id }] });
}
