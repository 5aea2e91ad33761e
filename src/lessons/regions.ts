// A student's copy of a file, as its locked lines and the regions between them.
import type { LineRange, Listing } from './model';

/** One more stretch than there are regions. Any of them may be empty. */
function lockedStretches({ text, editable }: Listing): string[][] {
  const lines = text.split('\n');
  return [...editable, { from: lines.length + 1 }].map(({ from }, index) =>
    lines.slice(index > 0 ? editable[index - 1].to : 0, from - 1),
  );
}

/** Where the regions now are in an edited `text`. Undefined if a locked line has changed. */
export function findRegions(starter: Listing, text: string): LineRange[] | undefined {
  const lines = text.split(/\r?\n/);
  const [first, ...rest] = lockedStretches(starter);
  const isAt = (stretch: readonly string[], start: number) =>
    stretch.every((line, i) => lines[start + i] === line);
  if (!isAt(first, 0) || (rest.length === 0 && lines.length !== first.length)) return undefined;
  const regions: LineRange[] = [];
  let done = first.length;
  for (const [index, stretch] of rest.entries()) {
    const fits = (start: number) => start > done && isAt(stretch, start);
    const last = lines.length - stretch.length;
    const start = index === rest.length - 1 ? (fits(last) ? last : -1) : lines.findIndex((_, i) => fits(i));
    if (start < 0) return undefined;
    regions.push({ from: done + 1, to: start });
    done = start + stretch.length;
  }
  return regions;
}

export function regionTexts(text: string, regions: readonly LineRange[]): string[] {
  const lines = text.split(/\r?\n/);
  return regions.map(({ from, to }) => lines.slice(from - 1, to).join('\n'));
}

export function withRegionTexts(starter: Listing, texts: readonly string[]): string {
  return lockedStretches(starter)
    .flatMap((stretch, index) => (index > 0 ? [texts[index - 1], ...stretch] : stretch))
    .join('\n');
}
