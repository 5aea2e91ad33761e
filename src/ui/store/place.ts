import type { Moment } from '../../engine/moment';

/** Where a line is after an edit. Lines above and below the changed stretch keep their text. */
export function lineAfterEdit(line: number, before: string, after: string): number {
  const [old, now] = [before.split('\n'), after.split('\n')];
  const shorter = Math.min(old.length, now.length);
  let [above, below] = [0, 0];
  while (above < shorter && old[above] === now[above]) above++;
  while (above + below < shorter && old.at(-1 - below) === now.at(-1 - below)) below++;
  if (line <= above) return line;
  if (line > old.length - below) return line + now.length - old.length;
  const moved = now.indexOf(old[line - 1], above);
  return moved >= 0 && moved < now.length - below
    ? moved + 1
    : Math.max(1, Math.min(line, now.length - below));
}

/** The same moment in the edited files. */
export function momentAfterEdit(moment: Moment, before: readonly string[], after: readonly string[]): Moment {
  if (!('line' in moment)) return moment;
  const file = moment.file ?? 0;
  return { ...moment, line: lineAfterEdit(moment.line, before[file] ?? '', after[file] ?? '') };
}

const LEAST_LINES = 3;

/** Whether an edit has put another program in the editor: half or less of each text's lines are in the other. */
export function isAnotherProgram(before: readonly string[], after: readonly string[]): boolean {
  // Any two programs share their braces and includes.
  const linesOf = (texts: readonly string[]) =>
    new Set(texts.flatMap((text) => text.match(/^[ \t]*[a-z_].*/gim) ?? []).map((line) => line.trim()));
  const [old, now] = [linesOf(before), linesOf(after)];
  const kept = [...now].filter((line) => old.has(line)).length;
  return now.size >= LEAST_LINES && kept <= Math.max(1, Math.min(old.size, now.size) / 2);
}
