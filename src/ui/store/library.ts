import { createStore, entries, get, type UseStore, update } from 'idb-keyval';
import type { Project, SavedProgram } from '../../share';
import { nextSaved, readSaved } from '../../worker/client';

// The student's programs, each under its own id in IndexedDB.

export interface SavedId {
  readonly id: string;
  readonly revision: number;
}

let database: UseStore | undefined;
const programs = () => (database ??= createStore('warpwalk', 'programs'));

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

export async function loadProgram(id: string): Promise<SavedProgram | null> {
  return readSaved(await get(id, programs()));
}

/** Newest first. */
export async function listPrograms(): Promise<(SavedProgram & SavedId)[]> {
  const records = await entries<string, unknown>(programs());
  return records
    .flatMap(([id, record]) => {
      const saved = readSaved(record);
      return saved ? [{ ...saved, id }] : [];
    })
    .sort((a, b) => b.savedAt - a.savedAt);
}

/** Saves over `previous`. If another tab has changed that since, both are kept and this one gets a new id. */
export async function saveProgram(project: Project, previous?: SavedId): Promise<SavedId> {
  const { id, revision } = previous ?? { id: newId(), revision: 0 };
  let conflict = false;
  await update<unknown>(
    id,
    (stored) => {
      const next = nextSaved(stored, revision, project, Date.now());
      conflict = next === null;
      return next ?? stored;
    },
    programs(),
  );
  return conflict ? saveProgram(project) : { id, revision: revision + 1 };
}
