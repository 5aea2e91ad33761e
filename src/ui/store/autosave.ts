import type { Project } from '../../share';
import { rememberOrigin } from './address';
import { type SavedId, saveProgram } from './library';
import { notify, useStore } from './state';

/** Where one opened project is saved. A late save still goes here after another project has opened. */
interface Slot {
  saved?: SavedId;
  /** The newest edit that has yet to be written. */
  waiting?: Project;
  writing?: boolean;
}

let current: Slot = {};

/** Without `saved`, the first edit makes a new program, so an example or a link overwrites nothing. */
export function saveFromNowOnAs(saved?: SavedId): void {
  current = { saved };
}

export function save(project: Project): void {
  current.waiting = project;
  if (useStore.getState().saveStatus === 'unedited') useStore.setState({ saveStatus: 'saving' });
  if (!current.writing) void write(current);
}

/** For a change, such as trying another GPU, that does not make an example one of the student's programs. */
export function adjustProject(change: Partial<Project>): void {
  const project = { ...useStore.getState().project, ...change };
  useStore.setState({ project });
  if (useStore.getState().saveStatus !== 'unedited') save(project);
}

async function write(slot: Slot): Promise<void> {
  slot.writing = true;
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
      useStore.setState({ saveStatus: 'saved' });
    }
  } catch {
    if (slot !== current || useStore.getState().saveStatus !== 'failed') {
      notify(
        'Your work is not being saved: the browser’s storage is full or blocked. Use Share to keep it in a link.',
      );
    }
    if (slot === current) useStore.setState({ saveStatus: 'failed' });
  } finally {
    slot.writing = false;
  }
}

export function hasUnsavedWork(): boolean {
  return Boolean(current.writing) || useStore.getState().saveStatus === 'failed';
}
