import { create } from 'zustand';
import { EMBED } from '../embed/options';
import { usePage } from '../store/page';
import { notify, useStore } from '../store/state';

/** Leaves the network to the editor, which loads straight after the first picture. */
const PRECACHE_DELAY_MS = 3000;

/** Each open tab holds a share of this lock, which is how they are counted. */
export const OPEN_TAB = 'warpwalk.tab';

/** `install` is set once a newer release has been downloaded. */
export const useUpdate = create<{ readonly install?: () => void }>(() => ({}));

/** A program has been compiled, or the page is one that shows no program. */
function firstPicture(): Promise<void> {
  return new Promise((resolve) => {
    if (usePage.getState().Body || !useStore.getState().checking) return resolve();
    const stop = useStore.subscribe(({ checking }) => checking || resolve(stop()));
  });
}

/** Call it once the first program or page has been opened. */
export function startOffline(): void {
  // With no kept copy, a release on the server removes files that an open tab has yet to load.
  addEventListener('vite:preloadError', () =>
    notify('Part of Warpwalk could not be loaded. Check the connection, then reload the page.'),
  );
  if (!isSecureContext || import.meta.env.DEV) return;
  // Browsers refuse both of these where storage is blocked. The page then works online as before.
  navigator.locks
    .request(OPEN_TAB, { mode: 'shared' }, () => new Promise(() => undefined))
    .catch(() => undefined);
  if (EMBED) return;
  const keep = () => import('./keep-copy').then(({ keepCopy }) => keepCopy()).catch(() => undefined);
  void firstPicture().then(() => setTimeout(keep, PRECACHE_DELAY_MS));
}
