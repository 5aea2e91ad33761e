import type { Route } from '../../share';
import { encodeRoute } from '../../worker/client';
import { type Origin, useStore } from './state';

let sharedRoute: (() => Route) | undefined;

/** Notes in this tab's history where the open program is kept, so that a reload comes back to it. */
export function rememberOrigin(origin: Origin): void {
  useStore.setState({ origin });
  // Once the program is no longer the one in the link, the address must not claim that it is.
  history.replaceState(
    origin,
    '',
    origin.kind === 'link' ? location.href : location.pathname + location.search,
  );
}

export function rememberedOrigin(): Origin | null {
  return history.state as Origin | null;
}

/** Puts a route in the address bar, without opening it again. */
export async function showRoute(route: Route, { push = false } = {}): Promise<void> {
  const fragment = await encodeRoute(route);
  const origin: Origin = { kind: 'link' };
  if (fragment !== location.hash) history[push ? 'pushState' : 'replaceState'](origin, '', fragment);
}

/** While this is set, Share and the QR code give its route, and not the open program. */
export function setSharedRoute(route?: () => Route): void {
  sharedRoute = route;
}

export function routeToShare(): Route | undefined {
  return sharedRoute?.();
}

/** This site's address, with none of the options that this tab was opened with. */
export function addressWith(fragment: string, query = ''): string {
  return new URL(location.pathname + query + fragment, location.href).href;
}
