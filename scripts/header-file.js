// Keeps the headers in one file beside the command's code. As JavaScript strings, every start would load them all.
import { Buffer } from 'node:buffer';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = join(import.meta.dirname, '../src/headers/include');
const FILE = 'headers.txt';

export function headerFile() {
  return {
    name: 'header-file',
    load(id) {
      if (!id.endsWith('/src/headers/texts.ts')) return undefined;
      const names = readdirSync(FOLDER, { recursive: true }).filter((name) =>
        statSync(join(FOLDER, name)).isFile(),
      );
      const texts = names.map((name) => readFileSync(join(FOLDER, name)));
      let end = 0;
      const places = names.map((name, index) => [
        name.replaceAll('\\', '/'),
        [end, (end += texts[index].length)],
      ]);
      this.emitFile({ type: 'asset', fileName: FILE, source: Buffer.concat(texts) });
      return `
        import { readFileSync } from 'node:fs';
        import { join } from 'node:path';
        const bytes = readFileSync(join(import.meta.dirname, '${FILE}'));
        const places = new Map(${JSON.stringify(places)});
        export const headerText = (name) => places.has(name) ? bytes.toString('utf8', ...places.get(name)) : undefined;`;
    },
  };
}
