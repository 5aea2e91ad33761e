import { append } from '../append';

/** With forward slashes, and no `.` or `..` that could be removed. */
export function normalizePath(path: string): string {
  const kept: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (part !== '.' && part !== '') kept.push(part);
  }
  return (/^[\\/]/.test(path) ? '/' : '') + kept.join('/');
}

export function resolvePath(folder: string, path: string): string {
  return normalizePath(/^(?:[\\/]|[a-z]:)/i.test(path) || folder === '' ? path : `${folder}/${path}`);
}

export function baseName(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}

export function isNamesake(a: string, b: string): boolean {
  return baseName(a).toLowerCase() === baseName(b).toLowerCase();
}

function sharedLength(a: readonly string[], b: readonly string[]): number {
  const differs = a.findIndex((part, index) => part !== b[index]);
  return differs < 0 ? a.length : differs;
}

type Named = readonly { readonly name: string }[];

const namesakeIndexes = new WeakMap<Named, Map<string, number[]>>();

/** The indexes of the files with this name, in any folder and letter case. */
function namesakesIn(files: Named, name: string): readonly number[] {
  let byName = namesakeIndexes.get(files);
  if (!byName) {
    namesakeIndexes.set(files, (byName = new Map()));
    for (const [index, file] of files.entries()) append(byName, baseName(file.name).toLowerCase(), index);
  }
  return byName.get(baseName(name).toLowerCase()) ?? [];
}

/**
 * Which file an `#include` means when its path is not exact: Windows ignores letter case, a Makefile had `-I`, or the
 * files have lost their folders. It is -1 if no other file has that name, or if two fit equally well.
 */
export function nearestNamesake(files: Named, includer: string, name: string): number {
  const parts = (path: string) => normalizePath(path).toLowerCase().split('/');
  const wanted = parts(resolvePath(`${includer}/..`, name));
  const fits = namesakesIn(files, name).flatMap((index) => {
    const file = files[index];
    if (file.name === includer) return [];
    const path = parts(file.name);
    const rank = [
      Number(path.join('/') === wanted.join('/')),
      sharedLength(path.toReversed(), parts(name).toReversed()),
      sharedLength(path, parts(includer)),
      Number(baseName(file.name) === baseName(name)),
    ].reduce((total, each) => total * 1000 + each);
    return { index, rank };
  });
  const [best, next] = fits.sort((a, b) => b.rank - a.rank);
  return best && best.rank !== next?.rank ? best.index : -1;
}

/** Whether a file of this name is compiled by itself, as a header is not. */
export function isUnitName(path: string): boolean {
  return /\.(?:cu|cpp|cxx|cc|c)$/i.test(path);
}
