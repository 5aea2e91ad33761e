import type { Project } from '../../share';
import { EMBED } from '../embed/options';
import { rememberOrigin } from './address';
import { describeStorageFailure, isStorageFull, type SavedId, saveProgram } from './library';
import { notify, useStore } from './state';

/** Where one opened project is saved. A late save still goes here after another project has opened. */
interface Slot {
  saved?: SavedId;
  /** The newest edit that has yet to be written. */
  waiting?: Project;
  writing?: Promise<void>;
  /** Takes the edits, in place of the student's programs. */
  divert?: (project: Project) => void;
}

const NOT_SAVED = 'Your work is not being saved';

let current: Slot = {};

/** Without `saved`, the first edit makes a new program, so an example or a link overwrites nothing. */
export function saveFromNowOnAs(saved?: SavedId): void {
  current = { saved };
}

/** For a program that belongs to a lesson. It lasts until another project opens. */
export function divertSaving(divert: Slot['divert']): void {
  current = { divert };
}

export function isDiverted(): boolean {
  return current.divert !== undefined;
}

export function save(project: Project): void {
  if (current.divert) return current.divert(project);
  if (EMBED) return;
  current.waiting = project;
  if (useStore.getState().saveStatus === 'unedited') useStore.setState({ saveStatus: 'saving' });
  const slot = current;
  slot.writing ??= write(slot);
}

/** For a change, such as trying another GPU, that does not make an example one of the student's programs. */
export function adjustProject(change: Partial<Project>): void {
  const project = { ...useStore.getState().project, ...change };
  useStore.setState({ project });
  if (useStore.getState().saveStatus !== 'unedited') save(project);
}

async function write(slot: Slot): Promise<void> {
  try {
    while (slot.waiting) {
      const { waiting, saved: previous } = slot;
      slot.waiting = undefined;
      slot.saved = await saveProgram(waiting, previous);
      if (slot !== current) continue;
      if (slot.saved.id !== previous?.id) {
        rememberOrigin({ kind: 'saved', id: slot.saved.id });
        if (previous)
          notify(
            'Another tab changed this program, so this version was saved as a copy. Both are under Open.',
          );
      }
      if (useStore.getState().notice.startsWith(NOT_SAVED)) notify('');
      useStore.setState({ saveStatus: 'saved' });
    }
  } catch (error) {
    if (slot !== current || useStore.getState().saveStatus !== 'failed') {
      const advice = isStorageFull(error) ? 'Delete a program under Open, My programs, or use' : 'Use';
      notify(`${NOT_SAVED}, because ${describeStorageFailure(error)}. ${advice} Share to keep it in a link.`);
    }
    if (slot === current) useStore.setState({ saveStatus: 'failed' });
  } finally {
    slot.writing = undefined;
  }
}

export function hasUnsavedWork(): boolean {
  return Boolean(current.writing) || useStore.getState().saveStatus === 'failed';
}

export async function saveIsSettled(): Promise<void> {
  await current.writing;
}

/** After room has been made. */
export function retrySaving(): void {
  const { saveStatus, project } = useStore.getState();
  if (saveStatus === 'failed') save(project);
}

export function isSavedHere(id: string): boolean {
  return current.saved?.id === id;
}

/** The open program's record has been deleted. Gives what `resumeSaving` needs. */
export function stopSaving(): Slot {
  saveFromNowOnAs();
  rememberOrigin({ kind: 'new' });
  useStore.setState({ saveStatus: 'unedited' });
  return current;
}

/** Its record is back. That matters only if it is still open and has not been edited since. */
export function resumeSaving(slot: Slot, saved: SavedId): void {
  if (slot !== current || useStore.getState().saveStatus !== 'unedited') return;
  saveFromNowOnAs(saved);
  rememberOrigin({ kind: 'saved', id: saved.id });
  useStore.setState({ saveStatus: 'saved' });
}
