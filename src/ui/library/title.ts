import { withoutExtension } from '../wording';

/**
 * A name for the program whose `main` is in `path`. `lab3/main.cu` is better called after its folder, or else its
 * `container`, such as a zip. It keeps as many folders as tell it from the other `paths`, as in `alice/vecadd`.
 */
export function titleOf(path: string, paths: readonly string[], container?: string): string {
  function partsOf(file: string): string[] {
    const parts = [...(container ? [withoutExtension(container)] : []), ...withoutExtension(file).split('/')];
    const telling = parts.filter((part) => !/^(?:main|kernel|src)$/i.test(part));
    return telling.length > 0 ? telling : parts.slice(-1);
  }
  const own = partsOf(path);
  const others = paths.filter((other) => other !== path).map(partsOf);
  const ending = (parts: readonly string[], count: number) => parts.slice(-count).join('/');
  const isUnique = (count: number) => others.every((parts) => ending(parts, count) !== ending(own, count));
  return ending(own, own.map((_, index) => index + 1).find(isUnique) ?? 1);
}
