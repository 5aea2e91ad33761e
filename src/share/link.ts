import { LinkError, readShortLink, type Route, shortLink } from './link-route';

/** The compressor and its dictionary are not needed for the first picture. */
const dataLinks = () => import('./link-data');

/** A URL fragment, `#` included. */
export async function encodeRoute(route: Route): Promise<string> {
  if (route.kind === 'lesson' || route.kind === 'course') return shortLink(route);
  return (await dataLinks()).dataLink(route);
}

export async function decodeRoute(fragment: string): Promise<Route> {
  const read = /^#[pl]\d/.test(fragment) ? (await dataLinks()).readDataLink : readShortLink;
  try {
    return read(fragment);
  } catch (cause) {
    if (cause instanceof LinkError) throw cause;
    throw new LinkError('This link is damaged or was cut short. Ask its sender for the whole link.', {
      cause,
    });
  }
}
