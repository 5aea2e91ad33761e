import { useEffect, useState } from 'react';
import type { Route } from '../../share';
import { encodeRoute } from '../../worker/client';
import { addressWith, routeToShare } from './address';
import { openTab, useStore } from './state';
import { currentViewpoint } from './viewpoint';

/** Naming a step can take a replay, so the link waits until the stepping pauses. */
const SETTLE_MS = 250;

async function currentRoute(withPlace: boolean, withBookmarks: boolean): Promise<Route> {
  const { project } = useStore.getState();
  return (
    routeToShare() ?? {
      kind: 'program',
      project: withBookmarks ? project : { ...project, bookmarks: undefined },
      at: withPlace ? await currentViewpoint() : undefined,
    }
  );
}

/** The address of what is open, or why it can have none. */
export function useLink(withPlace: boolean, withBookmarks = true): string | Error | undefined {
  const [link, setLink] = useState<string | Error>();
  const project = useStore((state) => state.project);
  const place = useStore(
    (state) => withPlace && !state.playing && `${state.step} ${state.stale} ${openTab(state)}`,
  );
  const selection = useStore((state) => withPlace && state.selection);
  const shared = JSON.stringify(routeToShare());
  useEffect(() => {
    let wanted = true;
    const keep = (answer: string | Error) => wanted && setLink(answer);
    const timer = setTimeout(
      () => void currentRoute(withPlace, withBookmarks).then(encodeRoute).then(addressWith).then(keep, keep),
      SETTLE_MS,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [project, place, selection, shared, withPlace, withBookmarks]);
  return link;
}
