// A folder has no Makefile that we can run, so this works out which of its files make up a program.
import { append } from '../append';
import type { ProgramFile } from '../input';
import { baseName, isUnitName, nearestNamesake } from '../program/paths';
import { MOST_SOURCE_CHARACTERS } from '../source-limit';
import { survey, type Survey } from './survey';

/** More than the largest folder of real source has. Only runaway macros get there. */
const MOST_SURVEYED_TOKENS = 8_000_000;

/** A file that is too large to compile is not read, but may still be the program, and be told so. */
function glance({ text }: ProgramFile): Survey {
  const defines = new Set(/\bint\s+main\b/.test(text) ? ['main'] : []);
  return { includes: [], mentions: new Set(), defines, cost: 0 };
}

/** The word by which code uses `name` or `Class::name`. */
const mentionOf = (definition: string) => definition.split('::')[0];
const stemOf = (path: string) => baseName(path).replace(/\.\w+$/, '');

function commonLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export class SourceFolder {
  private readonly surveys = new Map<ProgramFile, Survey>();
  private surveyedTokens = 0;

  constructor(private readonly files: readonly ProgramFile[]) {}

  /** The files that define `main`. */
  mains(): ProgramFile[] {
    return this.files.filter(
      (file) => isUnitName(file.name) && /\bmain\b/.test(file.text) && this.survey(file).defines.has('main'),
    );
  }

  /** `main` first, then all that it includes, and the source files that define what those use. */
  programOf(main: ProgramFile): ProgramFile[] {
    // Of two versions of one function, the nearer is meant.
    const others = this.files
      .filter((file) => isUnitName(file.name) && !this.survey(file).defines.has('main'))
      .sort((a, b) => commonLength(b.name, main.name) - commonLength(a.name, main.name));
    const definers = this.definersAmong(others);
    /** Places in `others` of the files that the program may want. */
    const candidates = new Set<number>();
    const program = new Set<ProgramFile>();
    const [mentioned, defined] = [new Set<string>(), new Set<string>()];
    const [headerStems, unitStems] = [new Set<string>(), new Set<string>()];
    const take = (file: ProgramFile) => {
      const queue = new Set([file]);
      for (const each of queue) {
        const { includes, mentions, defines } = this.survey(each);
        program.add(each);
        (isUnitName(each.name) ? unitStems : headerStems).add(stemOf(each.name));
        for (const name of defines) defined.add(name);
        for (const name of mentions) {
          if (!mentioned.has(name)) for (const place of definers.get(name) ?? []) candidates.add(place);
          mentioned.add(name);
        }
        for (const header of includes.flatMap((name) => this.meantBy(each, name)))
          if (!program.has(header)) queue.add(header);
      }
    };
    const isWanted = (place: number) => {
      const names = [...this.survey(others[place]).defines];
      if (!names.some((name) => !defined.has(name) && mentioned.has(mentionOf(name)))) {
        candidates.delete(place);
        return false;
      }
      // A file whose header is included is no rival version, though it may overload a name.
      const stem = stemOf(others[place].name);
      return (headerStems.has(stem) && !unitStems.has(stem)) || !names.some((name) => defined.has(name));
    };
    for (let next: ProgramFile | undefined = main; next;) {
      take(next);
      next = others.at(Int32Array.from(candidates).sort().find(isWanted) ?? others.length);
    }
    return [...program];
  }

  /** For each word, the places of the files that define something which it names. */
  private definersAmong(files: readonly ProgramFile[]): Map<string, number[]> {
    const definers = new Map<string, number[]>();
    for (const [place, file] of files.entries()) {
      for (const word of Array.from(this.survey(file).defines, mentionOf)) append(definers, word, place);
    }
    return definers;
  }

  private meantBy(includer: ProgramFile, name: string): ProgramFile[] {
    const index = nearestNamesake(this.files, includer.name, name);
    return index < 0 ? [] : [this.files[index]];
  }

  private survey(file: ProgramFile): Survey {
    const known = this.surveys.get(file);
    if (known) return known;
    const tooMuch = file.text.length > MOST_SOURCE_CHARACTERS || this.surveyedTokens > MOST_SURVEYED_TOKENS;
    const found = tooMuch ? glance(file) : survey(file);
    this.surveyedTokens += found.cost;
    this.surveys.set(file, found);
    return found;
  }
}
