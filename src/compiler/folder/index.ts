// A folder has no Makefile that we can run, so this works out which of its files make up a program.
import type { ProgramFile } from '../input';
import { baseName, isUnitName, nearestNamesake } from '../program/paths';
import { MOST_SOURCE_CHARACTERS } from '../source-limit';
import { survey, type Survey } from './survey';

/** A file that is too large to compile is not read, but may still be the program, and be told so. */
function glance({ text }: ProgramFile): Survey {
  return { includes: [], mentions: new Set(), defines: new Set(/\bint\s+main\b/.test(text) ? ['main'] : []) };
}

function commonLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export class SourceFolder {
  private readonly surveys = new Map<ProgramFile, Survey>();

  constructor(private readonly files: readonly ProgramFile[]) {}

  /** The files that define `main`. */
  mains(): ProgramFile[] {
    return this.files.filter(
      (file) => isUnitName(file.name) && /\bmain\b/.test(file.text) && this.survey(file).defines.has('main'),
    );
  }

  /** `main` first, then all that it includes, and the source files that define what those use. */
  programOf(main: ProgramFile): ProgramFile[] {
    const program = new Set<ProgramFile>();
    const mentioned = new Set<string>();
    const defined = new Set<string>();
    const take = (file: ProgramFile) => {
      const queue = new Set([file]);
      for (const each of queue) {
        const { includes, mentions, defines } = this.survey(each);
        program.add(each);
        for (const name of mentions) mentioned.add(name);
        for (const name of defines) defined.add(name);
        for (const header of includes.flatMap((name) => this.meantBy(each, name)))
          if (!program.has(header)) queue.add(header);
      }
    };
    const isWanted = (name: string) => !defined.has(name) && mentioned.has(name.split('::')[0]);
    // Of two versions of one function, the nearer is meant.
    const others = this.files
      .filter((file) => isUnitName(file.name) && !this.survey(file).defines.has('main'))
      .sort((a, b) => commonLength(b.name, main.name) - commonLength(a.name, main.name));
    let next: ProgramFile | undefined = main;
    while (next) {
      take(next);
      next = others.find((file) => {
        const names = [...this.survey(file).defines];
        return (
          !program.has(file) &&
          names.some(isWanted) &&
          (this.hasHeaderIn(file, program) || !names.some((name) => defined.has(name)))
        );
      });
    }
    return [...program];
  }

  /** Then it is no rival version, though it may overload a name. */
  private hasHeaderIn({ name }: ProgramFile, program: ReadonlySet<ProgramFile>): boolean {
    const stem = (path: string) => baseName(path).replace(/\.\w+$/, '');
    const namesakes = [...program].filter((file) => stem(file.name) === stem(name));
    return namesakes.length > 0 && namesakes.every((file) => !isUnitName(file.name));
  }

  private meantBy(includer: ProgramFile, name: string): ProgramFile[] {
    const index = nearestNamesake(this.files, includer.name, name);
    return index < 0 ? [] : [this.files[index]];
  }

  private survey(file: ProgramFile): Survey {
    const found =
      this.surveys.get(file) ?? (file.text.length > MOST_SOURCE_CHARACTERS ? glance(file) : survey(file));
    this.surveys.set(file, found);
    return found;
  }
}
