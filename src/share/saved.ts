import * as z from 'zod/mini';
import type { Project } from './project';
import { projectV1 } from './schema';

export interface SavedProgram {
  readonly version: 1;
  /** Rises with each save, so that a tab notices when another has saved the same program. */
  readonly revision: number;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly project: Project;
}

const savedV1 = z.object({
  version: z.literal(1),
  revision: z.int(),
  savedAt: z.number(),
  project: projectV1(z.instanceof(Uint8Array)),
});

/** Null for a record that is damaged or from a newer release. Such a record must be left as it is. */
export function readSaved(record: unknown): SavedProgram | null {
  return savedV1.safeParse(record).data ?? null;
}

/**
 * The record that replaces `stored`, given the revision that this tab last saw (0 for none).
 * Null when replacing it would lose someone else's work.
 */
export function nextSaved(stored: unknown, seen: number, project: Project, now: number): SavedProgram | null {
  if (stored !== undefined && readSaved(stored)?.revision !== seen) return null;
  return { version: 1, revision: seen + 1, savedAt: now, project };
}
