// The links that carry their content: how each version is packed, and checked when it is opened.
import { Unzlib, zlibSync } from 'fflate';
import * as z from 'zod/mini';
import { viewpointSchema } from '../engine/viewpoint';
import { fromBase64Url, toBase64Url } from './bytes';
import { DICTIONARY } from './link-dictionary';
import { type AuthoredRoute, LinkError, type ProgramRoute } from './link-route';
import { projectV1 } from './schema';

export const MAX_PROJECT_BYTES = 4_000_000;
/** Chromium drops addresses above 2 MB, and Firefox above 1 MB. */
const MAX_FRAGMENT_LENGTH = 1_000_000;
/** A piece inflates all at once, up to a thousandfold. */
const PIECE_BYTES = 1024;
const CHECKSUM_BYTES = 4;

const project = projectV1(z.pipe(z.string(), z.transform(fromBase64Url)));
const programV2 = z.object({
  project,
  // A later release may know views that this one does not. The program still opens.
  at: z.catch(z.optional(viewpointSchema), undefined),
});

interface Format {
  readonly dictionary?: Uint8Array;
  readonly read: (json: unknown, stage?: string) => ProgramRoute | AuthoredRoute;
}

const FORMATS: Readonly<Record<string, Format | undefined>> = {
  p1: { read: (json) => ({ kind: 'program', project: project.parse(json) }) },
  p2: { dictionary: DICTIONARY, read: (json) => ({ kind: 'program', ...programV2.parse(json) }) },
  l1: {
    dictionary: DICTIONARY,
    read: (json, stage) => ({ kind: 'authored', text: z.string().parse(json), stage }),
  },
};

function tooLarge(what: string): LinkError {
  return new LinkError(`This ${what} is too large for a link. Remove its largest files and try again.`);
}

function pack(value: unknown, what: string): string {
  const json = new TextEncoder().encode(JSON.stringify(value));
  if (json.length > MAX_PROJECT_BYTES) throw tooLarge(what);
  const data = toBase64Url(zlibSync(json, { level: 9, dictionary: DICTIONARY }));
  if (data.length > MAX_FRAGMENT_LENGTH) throw tooLarge(what);
  return data;
}

function unpack(data: string, dictionary?: Uint8Array): unknown {
  const packed = fromBase64Url(data);
  const json = new Uint8Array(MAX_PROJECT_BYTES);
  let size = 0;
  const inflater = new Unzlib({ dictionary }, (chunk) => {
    if (size + chunk.length > json.length)
      throw new LinkError(
        `This link holds more than the ${MAX_PROJECT_BYTES / 1e6} MB that a link may hold.`,
      );
    json.set(chunk, size);
    size += chunk.length;
  });
  for (let at = 0; at < packed.length; at += PIECE_BYTES)
    inflater.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  // fflate writes the checksum, but does not test it.
  const checksum = (zlib: Uint8Array) => zlib.subarray(-CHECKSUM_BYTES).join();
  if (checksum(zlibSync(json.subarray(0, size), { level: 0 })) !== checksum(packed))
    throw new Error('The checksum is wrong.');
  return JSON.parse(new TextDecoder().decode(json.subarray(0, size)));
}

export function dataLink(route: ProgramRoute | AuthoredRoute): string {
  if (route.kind === 'authored') {
    const stage = route.stage === undefined ? '' : `/${encodeURIComponent(route.stage)}`;
    return `#l1.${pack(route.text, 'lesson')}${stage}`;
  }
  const { project, at } = route;
  if (project.inputFiles.some(({ bytes }) => bytes.length > MAX_PROJECT_BYTES)) throw tooLarge('program');
  const inputFiles = project.inputFiles.map(({ name, bytes }) => ({ name, bytes: toBase64Url(bytes) }));
  return `#p2.${pack({ project: { ...project, inputFiles }, at }, 'program')}`;
}

export function readDataLink(fragment: string): ProgramRoute | AuthoredRoute {
  const [, version, data, stage] = /^#([pl]\d+)\.([^/]*)(?:\/(.*))?$/s.exec(fragment) ?? [];
  if (version === undefined) throw new Error('The version is not followed by data.');
  const format = FORMATS[version];
  if (!format)
    throw new LinkError('This link was made by a newer Warpwalk than this one, which cannot open it.');
  return format.read(unpack(data, format.dictionary), stage ? decodeURIComponent(stage) : undefined);
}
