import * as z from 'zod/mini';
import { momentSchema } from './moment-schema';
import type { Moment } from './moment-types';
import type { Selection } from './scene/selection';
import { selectionSchema } from './scene/selection-schema';
import { TAB_NAMES, type TabName } from './tab-names';

/** What is on screen of a run, in the form that a link or a bookmark keeps. */
export interface Viewpoint {
  readonly view?: TabName;
  readonly selection?: Selection;
  readonly moment?: Moment;
}

export const viewpointSchema = z.object({
  view: z.optional(z.enum(TAB_NAMES)),
  selection: z.optional(selectionSchema),
  moment: z.optional(momentSchema),
});
