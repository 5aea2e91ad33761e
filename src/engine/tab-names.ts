// The one list of the page's tabs, for links, lessons, embeds and the command line.
import { VIEW_NAMES } from './scene/selection';

/** Those that every run has. */
export const STANDING_TABS = [...VIEW_NAMES, 'profile'] as const;
export const TAB_NAMES = [...STANDING_TABS, 'hazard'] as const;
export type TabName = (typeof TAB_NAMES)[number];
