import * as z from 'zod/mini';
import { momentSchema } from './moment-schema';
import type { Moment } from './moment-types';
import { type Selection, VIEW_NAMES } from './scene/selection';
import { selectionSchema } from './scene/selection-schema';

const TAB_NAMES = [...VIEW_NAMES, 'profile', 'hazard'] as const;

/** What is on screen of a run, in the form that a link or a bookmark keeps. */
export interface Viewpoint {
  readonly view?: (typeof TAB_NAMES)[number];
  readonly selection?: Selection;
  readonly moment?: Moment;
}

export const viewpointSchema = z.object({
  view: z.optional(z.enum(TAB_NAMES)),
  selection: z.optional(selectionSchema),
  moment: z.optional(momentSchema),
});
