// Where courses come from: this site, an address, or files that the user chose.
import { create } from 'zustand';
import type { LessonText, Outline } from '../../lessons/desk';
import type { Course, Mistake, Term, Week } from '../../lessons/model';
import { MOST_LESSON_CHARACTERS } from '../../worker/client';
import { askLessons } from './worker';

export type Entry = Week['lessons'][number];

export interface OpenCourse extends Course {
  /** What its progress is stored under. */
  readonly key: string;
  /** Its name in a route. The built-in course has none. */
  readonly from?: string;
  readonly entries: readonly Entry[];
  readonly read: (entry: Entry) => Promise<LessonText>;
}

/** Its message is written for the user. */
export class OpenError extends Error {
  constructor(
    message: string,
    readonly mistakes: readonly Mistake[] = [],
  ) {
    super(message);
  }
}

/** Stands for an address in the routes of a course that was opened from files. */
export const FROM_FILES = 'chosen-files';
const BUILT_IN = 'lessons/course.yaml';
/** UTF-8 spends at most this on a character. */
const MOST_BYTES = 3 * MOST_LESSON_CHARACTERS;

const courses = new Map<string | undefined, Promise<OpenCourse>>();

async function fetchText(url: URL): Promise<string> {
  const own = url.origin === location.origin;
  const unreachable = own
    ? `${url.href} could not be loaded. Check the connection.`
    : `${url.href} could not be loaded. Check the address and the connection, and that its server allows other sites to read it (CORS).`;
  const response = await fetch(url, { referrerPolicy: 'no-referrer' }).catch(() => {
    throw new OpenError(unreachable);
  });
  if (!response.ok)
    throw new OpenError(`${url.href} could not be loaded: the server answered ${response.status}.`);
  let bytes = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((bytes += chunk.length) > MOST_BYTES) stream.terminate();
      else stream.enqueue(chunk);
    },
  });
  const text = await new Response(response.body?.pipeThrough(bounded)).text();
  if (bytes > MOST_BYTES) throw new OpenError(`${url.href} is too large to be a lesson or a course.`);
  if (/^\s*<(!doctype|html)/i.test(text))
    throw new OpenError(`${url.href} is a web page, not the file itself. Use the address of the raw file.`);
  return text;
}

/** The course that some lessons make when no file lists them. */
const listOf = (files: readonly string[]): string =>
  JSON.stringify({ format: 1, title: files.length === 1 ? files[0] : 'Lessons', lessons: files });

async function toCourse(
  name: string,
  text: string,
  read: (file: string) => Promise<string>,
  from?: string,
): Promise<OpenCourse> {
  const { course, mistakes } = await askLessons((engine) => engine.parseCourse(text));
  if (!course || mistakes.length > 0) throw new OpenError(`${name} has mistakes.`, mistakes);
  const key = from === undefined ? 'built-in' : from === FROM_FILES ? `files:${course.title}` : from;
  const entries = course.weeks.flatMap(({ lessons }) => lessons);
  return { ...course, key, from, entries, read: async ({ file }) => ({ file, text: await read(file) }) };
}

async function fetchCourse(from: string | undefined): Promise<OpenCourse> {
  if (from === FROM_FILES)
    throw new OpenError(
      'This course was opened from files. Open them again to go on; your progress has been kept.',
    );
  const url = new URL(from ?? BUILT_IN, location.href);
  const name = decodeURIComponent(url.pathname.replace(/.*\//, ''));
  if (name.endsWith('.md')) return toCourse(name, listOf([name]), () => fetchText(url), from);
  return toCourse(name, await fetchText(url), (file) => fetchText(new URL(file, url)), from);
}

/** With no argument, the built-in course. Ask the user before naming another site's. */
export function loadCourse(from?: string): Promise<OpenCourse> {
  const course = courses.get(from) ?? fetchCourse(from);
  courses.set(from, course);
  course.catch(() => courses.delete(from));
  return course;
}

export async function readChosen(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new OpenError(`${file.name} is too large to be a lesson or a course.`);
  return file.text();
}

/** Afterwards it is the course `FROM_FILES`. */
export async function loadCourseFiles(files: readonly File[]): Promise<void> {
  const list = files.find(({ name }) => /\.ya?ml$/i.test(name));
  const names = files.map(({ name }) => name).filter((name) => name.endsWith('.md'));
  if (names.length === 0)
    throw new OpenError('Choose lessons, which are .md files, with their course.yaml if they have one.');
  const read = (path: string) => {
    const file = files.find(({ name }) => name === path.replace(/.*\//, ''));
    if (!file) throw new OpenError(`${path} was not among the chosen files.`);
    return readChosen(file);
  };
  const text = list
    ? await readChosen(list)
    : listOf(names.sort(new Intl.Collator('en', { numeric: true }).compare));
  courses.set(
    FROM_FILES,
    Promise.resolve(await toCourse(list?.name ?? 'The list of files', text, read, FROM_FILES)),
  );
}

/** The built-in course's terms, or none if it cannot be loaded. */
export function loadGlossary(): Promise<readonly Term[]> {
  return loadCourse().then(
    ({ terms }) => terms,
    () => [],
  );
}

/** Null for a lesson that cannot be opened. They arrive one by one. */
export const useOutlines = create<ReadonlyMap<Entry, Outline | null>>(() => new Map());
const requested = new WeakSet<Entry>();

/** They are fetched together but read one at a time, so that opening a lesson need not wait for them all. */
export async function requestOutlines(course: OpenCourse, entries = course.entries): Promise<void> {
  const wanted = entries.filter((entry) => !requested.has(entry));
  const sources = wanted.map((entry) => {
    requested.add(entry);
    return course.read(entry).catch(() => undefined);
  });
  for (const [index, entry] of wanted.entries()) {
    const source = await sources[index];
    const outline =
      source && (await askLessons((engine) => engine.outlineLesson(source)).catch(() => undefined));
    if (!outline) requested.delete(entry);
    useOutlines.setState((known) => new Map(known).set(entry, outline ?? null), true);
  }
}
