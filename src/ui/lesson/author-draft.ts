// The lesson being written, as it is kept in local storage. It must open in every later release.
import * as z from 'zod/mini';

const draftSchema = z.object({ version: z.literal(1), text: z.string() });

export const writeAuthorDraft = (text: string): string => JSON.stringify({ version: 1, text });

/** Undefined if it is damaged, or from a newer release. */
export function readAuthorDraft(json: string): string | undefined {
  try {
    return draftSchema.parse(JSON.parse(json)).text;
  } catch {
    return undefined;
  }
}
