// Digests the headers for a build, so that a compile reads only the declarations that it uses.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle } from './bundle.js';

const FOLDER = join(import.meta.dirname, '../src/headers/include');
const DIGESTER = join(import.meta.dirname, '../src/compiler/program/digest-headers.ts');

/** By the name in an `#include`. */
export function readHeaders() {
  const paths = readdirSync(FOLDER, { recursive: true }).filter((name) =>
    statSync(join(FOLDER, name)).isFile(),
  );
  return new Map(
    paths.sort().map((name) => [name.replaceAll('\\', '/'), readFileSync(join(FOLDER, name), 'utf8')]),
  );
}

/** As JSON, which is parsed only for the headers that are included. */
export async function makeDigests(texts) {
  const { digestHeaders } = await import(pathToFileURL(await bundle(DIGESTER)));
  const digests = digestHeaders({ read: (name) => texts.get(name) }, [...texts.keys()]);
  return new Map([...digests].map(([name, digest]) => [name, JSON.stringify(digest)]));
}

export function headerDigests() {
  return {
    name: 'header-digests',
    async load(id) {
      if (!id.endsWith('/src/headers/digests.ts')) return undefined;
      return `
        const digests = new Map(${JSON.stringify([...(await makeDigests(readHeaders()))])});
        export const headerDigest = (name) => digests.get(name);`;
    },
  };
}
