// What "My programs" does to a saved program. The open one is changed through its autosave, never behind it.
import { isSavedHere, resumeSaving, saveIsSettled, stopSaving } from '../store/autosave';
import { renameProject } from '../store/files';
import { deleteProgram, type ListedProgram, restoreProgram, saveProgram } from '../store/library';

export const titleOf = ({ project }: ListedProgram) => project.title || project.files[0].name;

export async function rename(program: ListedProgram, typed: string): Promise<void> {
  const title = typed.trim();
  if (title === '' || title === titleOf(program)) return;
  if (isSavedHere(program.id)) renameProject(title);
  else await saveProgram({ ...program.project, title }, program);
  await saveIsSettled();
}

export async function duplicate(program: ListedProgram, all: readonly ListedProgram[]): Promise<void> {
  const first = `${titleOf(program).replace(/ copy(?: \d+)?$/, '')} copy`;
  let title = first;
  for (let copy = 2; all.some((other) => titleOf(other) === title); copy++) title = `${first} ${copy}`;
  await saveProgram({ ...program.project, title });
}

/** Gives what undoes it. The open program stays on screen, and an edit saves it anew. */
export async function remove({ id }: ListedProgram): Promise<() => Promise<void>> {
  await saveIsSettled();
  const deleted = await deleteProgram(id);
  const slot = isSavedHere(id) ? stopSaving() : undefined;
  return async () => {
    if (!deleted) return;
    const restored = await restoreProgram(id, deleted);
    if (slot) resumeSaving(slot, restored);
  };
}
