import * as z from 'zod/mini';
import { deflate, fromBase64Url, inflate, toBase64Url } from './bytes';
import type { Project } from './project';
import { projectV1 } from './schema';

const VERSION = 1;
export const MAX_PROJECT_BYTES = 4_000_000;
/** Chromium drops addresses above 2 MB, and Firefox above 1 MB. */
const MAX_FRAGMENT_LENGTH = 1_000_000;

const linkV1 = projectV1(z.pipe(z.string(), z.transform(fromBase64Url)));

/** Its message is written for the user. */
export class LinkError extends Error {}

/** Tells our fragments from other ones, such as an anchor. */
export function isLink(fragment: string): boolean {
  return /^#p\d/.test(fragment);
}

/** A URL fragment, `#` included, that holds the whole project. */
export async function encodeLink(project: Project): Promise<string> {
  const tooLarge = new LinkError(
    'This program is too large for a link. Remove its largest files and try again.',
  );
  if (project.inputFiles.some((file) => file.bytes.length > MAX_PROJECT_BYTES)) throw tooLarge;
  const inputFiles = project.inputFiles.map(({ name, bytes }) => ({ name, bytes: toBase64Url(bytes) }));
  const json = new Blob([JSON.stringify({ ...project, inputFiles })]);
  if (json.size > MAX_PROJECT_BYTES) throw tooLarge;
  const fragment = `#p${VERSION}.${toBase64Url(await deflate(json))}`;
  if (fragment.length > MAX_FRAGMENT_LENGTH) throw tooLarge;
  return fragment;
}

export async function decodeLink(fragment: string): Promise<Project> {
  const [, version, payload = ''] = /^#p(\d+)\.(.*)$/s.exec(fragment) ?? [];
  if (Number(version) > VERSION) {
    throw new LinkError('This link was made by a newer Warpwalk than this one, which cannot open it.');
  }
  try {
    const json = await inflate(fromBase64Url(payload), MAX_PROJECT_BYTES);
    if (json !== null) return linkV1.parse(JSON.parse(json));
  } catch (cause) {
    throw new LinkError('This link is damaged or was cut short. Ask its sender for the whole link.', {
      cause,
    });
  }
  throw new LinkError(`This link holds more than the ${MAX_PROJECT_BYTES / 1e6} MB that a link may hold.`);
}
