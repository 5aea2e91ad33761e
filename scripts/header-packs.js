// The headers would be half of the page's engine, and most programs include few. So the worker's build holds only
// those of a C program, and fetches the others in packs, each when a compile first reads from it.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { makeDigests, readHeaders } from './header-digests.js';

/** A header goes in the first pack that names it, or that includes it. The first is part of the engine. */
const PACKS = {
  engine:
    /^(ww\/prelude|stdint|stdbool|float|sys\/time|device_launch_parameters)\.h$|^c(assert|float|limits|math|stdint|stdio|stdlib|string|time)$/,
  cpp: /^(iostream|iomanip|vector|string|algorithm|numeric|chrono|ww\/std\/implicit\.h)$/,
  groups: /^cooperative_groups/,
  std: /^(?:[a-z_]+|bits\/.*)$/,
  thrust: /^(thrust|cub)\//,
  rest: /./,
};

/** Moves a header, and all that it includes, from `left` into `names`. */
function take(name, left, names) {
  const text = left.get(name);
  if (!left.delete(name)) return;
  names.push(name);
  for (const [, included] of text.matchAll(/^#\s*include [<"](.*)[>"]/gm))
    for (const path of [posix.join(name, '..', included), included]) take(path, left, names);
}

export async function makePacks() {
  const texts = readHeaders();
  const digests = await makeDigests(texts);
  const left = new Map(texts);
  return Object.entries(PACKS).map(([label, seeds]) => {
    const names = [];
    for (const name of texts.keys()) if (seeds.test(name)) take(name, left, names);
    const contents = names.map((name) => [name, { text: texts.get(name), digest: digests.get(name) }]);
    return { label, names, source: JSON.stringify(Object.fromEntries(contents)) };
  });
}

export function headerPacks() {
  return {
    name: 'header-packs',
    async load(id) {
      if (id.endsWith('/src/headers/digests.ts')) return "export { headerDigest } from './texts';";
      if (!id.endsWith('/src/headers/texts.ts')) return undefined;
      const [builtIn, ...fetched] = await makePacks();
      const packs = fetched.map(({ label, names, source }) => {
        const file = `headers-${label}-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.json`;
        this.emitFile({ type: 'asset', fileName: `assets/${file}`, source });
        return { file, names };
      });
      return `
        import { packedHeaders } from '../engine/packed-headers';
        import { fetchNow } from '../worker/fetch-now';
        const find = packedHeaders(${builtIn.source}, ${JSON.stringify(packs)}, fetchNow);
        export const headerText = (name) => find(name)?.text;
        export const headerDigest = (name) => find(name)?.digest;`;
    },
  };
}
