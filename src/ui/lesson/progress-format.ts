// What is kept of a student's work on one lesson. It must open in every later release.
import * as z from 'zod/mini';
import type { Listing } from '../../lessons/model';
import type { SourceText } from '../../share';
import { findRegions, regionTexts, withRegionTexts } from '../../worker/client';

const draftSchema = z.array(
  z.object({
    name: z.string(),
    text: z.string(),
    /** Absent if a locked line had been changed. */
    regions: z.optional(z.array(z.string())),
  }),
);

const stageSchema = z.object({
  id: z.string(),
  seen: z.optional(z.boolean()),
  /** The choice made in each of its predictions. */
  guesses: z.optional(z.array(z.int())),
  /** How many hints have been opened. */
  hints: z.optional(z.int()),
  passed: z.optional(z.boolean()),
  draft: z.optional(draftSchema),
  /** The draft from before the last "Start again" or "Use the solution". */
  replaced: z.optional(draftSchema),
});

const progressSchema = z.object({
  version: z.literal(1),
  /** When it was last worked on, in milliseconds since 1970. */
  at: z.number(),
  /** The stage that was open. */
  stage: z.optional(z.string()),
  done: z.optional(z.boolean()),
  stages: z.array(stageSchema),
});

export type Draft = z.infer<typeof draftSchema>;
export type StageProgress = z.infer<typeof stageSchema>;
export type LessonProgress = z.infer<typeof progressSchema>;

export const NO_PROGRESS: LessonProgress = { version: 1, at: 0, stages: [] };

/** Undefined if it is damaged, or from a newer release. */
export function readProgress(json: string): LessonProgress | undefined {
  try {
    return progressSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export function toDraft(starter: readonly Listing[], files: readonly SourceText[]): Draft {
  return files.map(({ name, text }) => {
    const listing = starter.find((file) => file.name === name);
    const regions = listing && findRegions(listing, text);
    return { name, text, regions: regions && regionTexts(text, regions) };
  });
}

/** The student's regions go into the lesson's locked code as it is today, if they still fit it. */
export function fromDraft(starter: readonly Listing[], draft: Draft = []): SourceText[] {
  const own = starter.map((listing, index) => {
    const saved =
      draft.find(({ name }) => name === listing.name) ?? (starter.length === 1 ? draft.at(index) : undefined);
    const fits = saved?.regions?.length === listing.editable.length;
    return {
      name: listing.name,
      text: fits ? withRegionTexts(listing, saved.regions ?? []) : (saved?.text ?? listing.text),
    };
  });
  return [...own, ...draft.slice(starter.length).map(({ name, text }) => ({ name, text }))];
}
