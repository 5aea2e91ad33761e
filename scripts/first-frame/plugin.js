// Runs the first example at build time, so that a first visit has its picture before the engine has arrived.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle } from '../bundle.js';

const ID = 'virtual:first-frame';

/** JSON has no typed arrays and no infinities. */
function literal(value) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (value !== Object(value)) return String(value);
  if (Array.isArray(value)) return `[${value.map(literal)}]`;
  if (Symbol.iterator in value) return `new ${value.constructor.name}(${literal([...value])})`;
  return `{${Object.entries(value).map(([key, each]) => `${literal(key)}:${literal(each)}`)}}`;
}

export function firstFrame() {
  return {
    name: 'first-frame',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const { preview } = await import(pathToFileURL(await bundle(join(import.meta.dirname, 'frame.ts'))));
      return `export const preview = ${literal(preview)};`;
    },
  };
}
