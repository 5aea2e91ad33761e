// Lessons and courses on disk.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Course, type Mistake, parseCourse } from '../lessons';
import { readSource } from './files';

const COURSE_FILE = 'course.yaml';

/** In the built site, which lies beside the command's own folder. */
export const BUILT_IN_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ '../site/lessons', import.meta.url));

export function describeMistakes(file: string, mistakes: readonly Mistake[]): string {
  return mistakes.map(({ line, message }) => `${file}:${line}: ${message}\n`).join('');
}

const courses = new Map<string, Course | undefined>();

/** The course beside a lesson, or else the built-in one, as in the page. */
export function courseAround(file: string): Course | undefined {
  const found = [path.dirname(file), BUILT_IN_FOLDER]
    .map((folder) => path.join(folder, COURSE_FILE))
    .find((each) => existsSync(each));
  if (found === undefined) return undefined;
  if (!courses.has(found)) courses.set(found, parseCourse(readSource(found)).course);
  return courses.get(found);
}
