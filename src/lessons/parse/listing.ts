// A program's text as its author wrote it: `//@` comments, and the `diff` blocks that make variants.
import type { LineRange, Listing } from '../model';
import type { SourceText } from '../../share';
import { LessonError } from '../program';

const MARK = /(?<!\s)\s*\/\/@ *([\w-]+)\s*$/;

/** The `starter` keeps what is between `//@ edit` and `//@ solution`, and the `solution` what follows. */
export function toListing({ name, text }: SourceText, version: 'starter' | 'solution'): Listing {
  const lines: string[] = [];
  const labels = new Map<string, number>();
  const editable: LineRange[] = [];
  let region: { starter: string[]; solution?: string[] } | undefined;

  const keep = (code: string) => {
    const label = MARK.exec(code)?.[1];
    lines.push(code.replace(MARK, ''));
    if (label === undefined) return;
    if (labels.has(label)) throw new LessonError(`the label \`${label}\` is on two lines`);
    labels.set(label, lines.length);
  };

  for (const code of text.split('\n')) {
    const mark = code.trimStart().startsWith('//@') ? code.trim().slice(3).trim() : undefined;
    if (mark === undefined) {
      if (code.replace(MARK, '').includes('//@'))
        throw new LessonError(`a label is one word: \`${code.trim()}\``);
      if (region) (region.solution ?? region.starter).push(code);
      else keep(code);
    } else if (mark === 'edit' && !region) {
      region = { starter: [] };
    } else if (mark === 'solution' && region && !region.solution) {
      region.solution = [];
    } else if (mark === 'end' && region) {
      const chosen = region[version] ?? region.starter;
      const from = lines.length + 1;
      (chosen.length > 0 ? chosen : ['']).forEach(keep);
      editable.push({ from, to: lines.length });
      region = undefined;
    } else {
      throw new LessonError(
        `\`//@ ${mark}\` is out of place: a region is \`edit\`, \`solution\`, \`end\`, and a label follows code`,
      );
    }
  }
  if (region) throw new LessonError('an `//@ edit` has no `//@ end`');
  return { name, text: lines.join('\n'), labels, editable };
}

const comparable = (code: string): string =>
  (code.trimStart().startsWith('//@') ? code : code.replace(MARK, '')).trim();

/** Each change must match exactly one place among `files`. */
export function applyDiff<File extends SourceText>(files: readonly File[], diff: string): File[] {
  const changes = diff.split(/^@@.*$/m).filter((change) => change.trim() !== '');
  return changes.reduce((result, change) => applyChange(result, change), [...files]);
}

function applyChange<File extends SourceText>(files: readonly File[], change: string): File[] {
  const lines = change.replace(/^\n+|\n+$/g, '').split('\n');
  const stray = lines.find((line) => !/^([-+ \t]|$)/.test(line));
  if (stray) throw new LessonError(`in a diff, a line starts with \`-\`, \`+\` or a space: \`${stray}\``);
  const old = lines.filter((line) => !line.startsWith('+')).map((line) => comparable(line.slice(1)));
  if (old.length === 0)
    throw new LessonError('a change needs a `-` line or a line of context to say where it goes');

  const places = files.flatMap(({ text }, file) => {
    const code = text.split('\n').map(comparable);
    return code.flatMap((_, start) =>
      old.every((line, i) => code[start + i] === line) ? [{ file, start }] : [],
    );
  });
  if (places.length !== 1) {
    const found = places.length === 0 ? 'matches nothing' : `matches ${places.length} places; add context`;
    throw new LessonError(`the change at \`${old.find(Boolean) ?? ''}\` ${found}`);
  }

  const [{ file, start }] = places;
  const code = files[file].text.split('\n');
  let next = start;
  const replacement = lines.flatMap((line) => {
    if (line.startsWith('+')) return line.slice(1);
    const kept = code[next++];
    return line.startsWith('-') ? [] : kept;
  });
  const text = code.toSpliced(start, old.length, ...replacement).join('\n');
  return files.with(file, { ...files[file], text });
}
