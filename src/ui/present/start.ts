import { lazy } from 'react';
import type { Command } from '../commands';
import { routeToShare } from '../store/address';
import { showCover, usePage } from '../store/page';

const Present = lazy(() => import('./Present'));

function enterLecture(): void {
  showCover(Present);
  // A phone or a frame may refuse, and the lecture then fills the window.
  document.documentElement.requestFullscreen?.().catch(() => undefined);
}

export function leaveLecture(): void {
  showCover();
  if (document.fullscreenElement) void document.exitFullscreen();
}

/** A program or a lesson can be presented, and a page such as the course map cannot. */
function canPresent(): boolean {
  const { Body, Cover } = usePage.getState();
  const kind = routeToShare()?.kind;
  return !Cover && (!Body || kind === 'lesson' || kind === 'authored');
}

export const PRESENT_COMMANDS = {
  present: { label: 'Present', keys: ['l'], enabled: canPresent, run: enterLecture },
} satisfies Record<string, Command>;

export function startLecture(): void {
  if (new URLSearchParams(location.search).has('present')) showCover(Present);
}
