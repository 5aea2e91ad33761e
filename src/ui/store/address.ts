import { type Origin, useStore } from './state';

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

export function addressWith(fragment: string): string {
  return new URL(fragment, location.href).href;
}
