import { STANDING_TABS } from '../../worker/client';
import type { TabName, Theme } from '../store/state';

export interface EmbedOptions {
  readonly code: 'read' | 'edit' | 'hide';
  readonly view?: TabName;
  readonly theme?: Theme;
  readonly tabs: boolean;
  readonly controls: boolean;
  readonly console: boolean;
  readonly play: boolean;
}

/** An option that is misspelt keeps its default. */
function readOptions(query: URLSearchParams): EmbedOptions {
  const choice = <T extends string>(name: string, choices: readonly T[]) =>
    choices.find((each) => each === query.get(name));
  return {
    code: choice('code', ['edit', 'hide']) ?? 'read',
    view: choice('view', STANDING_TABS),
    theme: choice('theme', ['light', 'dark']),
    tabs: query.get('tabs') !== '0',
    controls: query.get('controls') !== '0',
    console: query.get('console') === '1',
    play: query.get('play') === '1',
  };
}

const query = new URLSearchParams(location.search);

/** Set while this page is inside someone else's. It then saves nothing. */
export const EMBED = query.has('embed') ? readOptions(query) : undefined;
