import { createStore, del, entries, get, keys, type UseStore, update } from 'idb-keyval';
import type { Project, SavedProgram } from '../../share';
import { nextSaved, readSaved } from '../../worker/client';

// The student's programs, each under its own id in IndexedDB.

export interface SavedId {
  readonly id: string;
  readonly revision: number;
}

export type ListedProgram = SavedProgram & SavedId;

let database: UseStore | undefined;
const programs = () => (database ??= createStore('warpwalk', 'programs'));

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

export async function loadProgram(id: string): Promise<SavedProgram | null> {
  return readSaved(await get(id, programs()));
}

/** Newest first. */
export async function listPrograms(): Promise<ListedProgram[]> {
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

export async function countRecords(): Promise<number> {
  return (await keys(programs())).length;
}

/** Gives the program as it last was, for `restoreProgram`. */
export async function deleteProgram(id: string): Promise<SavedProgram | null> {
  const program = await loadProgram(id);
  await del(id, programs());
  return program;
}

/** If a tab that had it open has saved it again meanwhile, both are kept. */
export async function restoreProgram(id: string, program: SavedProgram): Promise<SavedId> {
  let taken = false;
  await update<unknown>(
    id,
    (stored) => {
      taken = stored !== undefined;
      return stored ?? program;
    },
    programs(),
  );
  return taken ? saveProgram(program.project) : { id, revision: program.revision };
}

export function isStorageFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}

/** To follow "because". */
export function describeStorageFailure(error: unknown): string {
  return isStorageFull(error)
    ? 'the browser’s storage is full'
    : 'the browser blocks storage for this site, as a private window or a cookie setting can';
}
