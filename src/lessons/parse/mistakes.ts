import type { Mistake } from '../model';
import { LessonError } from '../program';

const MOST_MISTAKES = 100;

/** Collects mistakes, so that an author sees them all at once. */
export class Mistakes {
  private readonly found = new Map<string, Mistake>();

  add(line: number, message: string): void {
    if (this.found.size < MOST_MISTAKES) this.found.set(`${line} ${message}`, { line, message });
  }

  /** Runs `work`, and notes a `LessonError` from it against `line`. */
  at<T>(line: number, work: () => T, prefix = ''): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof LessonError)) throw error;
      this.add(line, prefix + error.message);
      return undefined;
    }
  }

  list(): Mistake[] {
    return [...this.found.values()].sort((a, b) => a.line - b.line);
  }
}

export const quoted = (names: Iterable<string>): string => [...names].map((name) => `\`${name}\``).join(', ');
