import { lazy } from 'react';
import { showCover } from '../store/page';
import { showView, togglePlaying } from '../store/playback';
import { useStore } from '../store/state';
import { EMBED } from './options';

/** Call it once the link has been opened, since the options override the link's own view. */
export function startEmbed(): void {
  if (!EMBED) return;
  showCover(lazy(() => import('./Embed')));
  if (EMBED.view) showView(EMBED.view);
  if (!EMBED.play || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const stop = useStore.subscribe(({ stale, run }) => {
    if (stale || run?.state === 'running') return;
    stop();
    togglePlaying();
  });
}
