// Keeps the headers and their digests in files beside the command's code. As JavaScript strings, every start would load them all.
import { Buffer } from 'node:buffer';
import { makeDigests, readHeaders } from './header-digests.js';

/** Emits `texts` as one file, and gives the source of a module that reads one of them from it. */
function pack(context, fileName, reader, texts) {
  let end = 0;
  const places = [...texts].map(([name, text]) => [name, [end, (end += Buffer.byteLength(text))]]);
  context.emitFile({ type: 'asset', fileName, source: [...texts.values()].join('') });
  return `
    import { openSync, readSync } from 'node:fs';
    import { join } from 'node:path';
    const file = openSync(join(import.meta.dirname, '${fileName}'));
    const places = ${JSON.stringify(Object.fromEntries(places))};
    export function ${reader}(name) {
      if (!Object.hasOwn(places, name)) return undefined;
      const [position, end] = places[name];
      const bytes = Buffer.allocUnsafe(end - position);
      readSync(file, bytes, { position });
      return bytes.toString();
    }`;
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
