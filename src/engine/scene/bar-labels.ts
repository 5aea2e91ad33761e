// What a bar of the timeline is called, in full and where there is little room.
import { formatBytes } from '../../analysis/narrate/units';
import type { TimelineEntry } from '../../runtime/records';
import type { Bar } from './types';

export const GRAPH_LAUNCH = 'cudaGraphLaunch';

const SHORT_NAMES: readonly (readonly [RegExp, string, Bar['glyph']?])[] = [
  [/^launch|GraphLaunch/, 'launch', 'launch'],
  [/^load /, 'load'],
  [/^compile /, 'compile'],
  [/alloc/i, 'alloc', 'alloc'],
  [/Memcpy/, 'copy'],
  [/Memset/, 'fill'],
  [/Free/, 'free', 'free'],
  [/Synchronize/, 'sync', 'sync'],
  [/Event/, 'event'],
  [/Stream/, 'stream'],
  [/^host code/, 'code'],
];

/** The variable in each argument of a copy, such as `v` in `(void *)&v[0]` or `v.data()`. */
export function namesInCopy(call: string): { to?: string; from?: string } {
  const inside = /\bcudaMemcpy(2D|ToSymbol|FromSymbol)?(?:Async)? ?\((.*)/.exec(call);
  if (!inside) return {};
  const args = [''];
  let depth = 0;
  for (const character of inside[2]) {
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    if (character === ',' && depth === 0) args.push('');
    else args[args.length - 1] += character;
  }
  const nameIn = (argument = '') =>
    /^[\s&(]*([A-Za-z_]\w*(?:(?:\.|->)\w+\b(?!\())*)(?![\w(:])/.exec(
      argument.replace(/\([\w\s:]+\*+\s*\)|\w+_cast ?<.*?>/g, ''),
    )?.[1];
  return { to: nameIn(args[0]), from: nameIn(args[inside[1] === '2D' ? 2 : 1]) };
}

/** A container's memory has no name of its own, so it goes by the call's word for it, or else by its side. */
function copyLabel({ fromName, toName, direction, name }: TimelineEntry, call: () => string): string {
  if (fromName && toName) return `${fromName} → ${toName}`;
  if (!direction) return name;
  const { from, to } = namesInCopy(call());
  const [source, target] = direction.replaceAll('device', 'GPU').split('-to-');
  return `${fromName ?? from ?? source} → ${toName ?? to ?? target}`;
}

/** `call` gives the source of the call that made the entry. */
export function labelsOf(entry: TimelineEntry, configuration: string, call: () => string): [string, string] {
  const { kind, name, bytes, toName } = entry;
  const size = bytes === undefined ? name : formatBytes(bytes);
  const short = SHORT_NAMES.find(([pattern]) => pattern.test(name))?.[1];
  switch (kind) {
    case 'kernel':
      return [name + configuration, name];
    case 'copy':
      return [copyLabel(entry, call), size];
    case 'memset':
      return [`fill ${toName ?? size}`, 'fill'];
    case 'migration':
      return [entry.direction === 'device-to-host' ? 'pages to host' : 'pages to GPU', size];
    case 'spinning':
      return [`spin-waiting in ${name}`, 'spin-waiting'];
    case 'asleep':
      return [`asleep in ${name}`, 'asleep'];
    case 'setup':
      return [name, short === 'load' || short === 'compile' ? short : 'setup'];
    default:
      return [name, short ?? name.replace(/^cuda/, '')];
  }
}

export function glyphOf({ kind, name }: TimelineEntry, work?: TimelineEntry): Bar['glyph'] {
  if (kind !== 'call') return undefined;
  if (work?.kind === 'kernel' || name === GRAPH_LAUNCH) return 'launch';
  if (work?.kind === 'copy') return work.direction === 'device-to-host' ? 'out' : 'in';
  return SHORT_NAMES.find(([pattern]) => pattern.test(name))?.[2];
}
