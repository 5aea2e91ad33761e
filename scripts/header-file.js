// Keeps the headers and their digests in files beside the command's code. As JavaScript strings, every start would load them all.
import { Buffer } from 'node:buffer';
import { makeDigests, readHeaders } from './header-digests.js';

/** Emits `texts` as one file, and gives the source of a module that reads one of them from it. */
function pack(context, fileName, reader, texts) {
  let end = 0;
  const places = [...texts].map(([name, text]) => [name, [end, (end += Buffer.byteLength(text))]]);
  context.emitFile({ type: 'asset', fileName, source: [...texts.values()].join('') });
  return `
    import { readFileSync } from 'node:fs';
    import { join } from 'node:path';
    const bytes = readFileSync(join(import.meta.dirname, '${fileName}'));
    const places = new Map(${JSON.stringify(places)});
    export const ${reader} = (name) => places.has(name) ? bytes.toString('utf8', ...places.get(name)) : undefined;`;
}

export function headerFile() {
  let texts;
  return {
    name: 'header-file',
    buildStart() {
      texts = readHeaders();
    },
    async load(id) {
      if (id.endsWith('/src/headers/texts.ts')) return pack(this, 'headers.txt', 'headerText', texts);
      if (id.endsWith('/src/headers/digests.ts'))
        return pack(this, 'digests.txt', 'headerDigest', await makeDigests(texts));
      return undefined;
    },
  };
}
