// Opens the routes of lessons and courses.
import type { LessonText } from '../../lessons/desk';
import type { AuthoredRoute, CourseRoute, LessonRoute } from '../../share/link-route';
import { setSharedRoute, showRoute } from '../store/address';
import { leavePage, usePage } from '../store/page';
import { abandonRun } from '../store/run';
import {
  FROM_FILES,
  loadCourse,
  loadCourseFiles,
  loadGlossary,
  type OpenCourse,
  OpenError,
  readChosen,
  requestOutlines,
} from './courses';
import { abandonCheck } from './exercise';
import { enterPage, showMessage, usePages } from './pages';
import { type Playing, play } from './player';
import { progressKey } from './progress';
import { askLessons, reasonOf } from './worker';

type OurRoute = AuthoredRoute | LessonRoute | CourseRoute;

/** Addresses on other sites that the user has agreed to, since the page loaded. */
const agreed = new Set<string>();
let latest: object | undefined;

/** Does its own reporting, so it never fails. */
export async function openLessonRoute(route: OurRoute): Promise<void> {
  const from = route.kind === 'authored' ? undefined : route.course;
  const url = from === undefined ? undefined : new URL(from, location.href);
  const request = (latest = {});
  if (url && url.origin !== location.origin && !agreed.has(url.href)) {
    const agree = () => {
      agreed.add(url.href);
      void openLessonRoute(route);
    };
    return showMessage({ kind: 'consent', url, agree });
  }
  abandonCheck();
  if (usePage.getState().Body) leavePage();
  else {
    abandonRun();
    showMessage({ kind: 'loading' });
  }
  const show = await prepare(route).catch((error: unknown) => () => fail(error));
  // Another lesson, or a program in the sandbox, may have been opened meanwhile.
  if (latest === request && usePage.getState().Body) show();
}

function fail(error: unknown, text?: string): void {
  showMessage({
    kind: 'failure',
    reason: reasonOf(error),
    mistakes: error instanceof OpenError ? error.mistakes : [],
    text,
  });
}

async function prepare(route: OurRoute): Promise<() => void> {
  if (route.kind === 'authored') return prepareLesson({ text: route.text }, route.stage);
  if (route.kind === 'course' && route.page === 'author') return (await import('./author')).openAuthor;
  const course = await loadCourse(route.course);
  if (route.kind === 'course') return () => showCourse(course, route);
  const entry = course.entries.find(({ id }) => id === route.id);
  if (!entry) throw new OpenError(`${course.title} has no lesson called “${route.id}”.`);
  return prepareLesson(await course.read(entry), route.stage, { course, entry });
}

function showCourse(course: OpenCourse, route: CourseRoute): void {
  const section = route.page === 'glossary' || route.page === 'questions' ? route.page : 'map';
  abandonRun();
  usePages.setState({ course, section });
  enterPage('course', ['Lessons', course.title]);
  setSharedRoute(() => route);
  void requestOutlines(course);
}

async function prepareLesson(
  source: LessonText,
  stage: string | undefined,
  home?: Playing['home'],
): Promise<() => void> {
  const [{ lesson, mistakes }, glossary] = await Promise.all([
    askLessons((engine) => engine.parseLesson(source)),
    home ? home.course.terms : loadGlossary(),
  ]);
  if (!lesson || mistakes.length > 0)
    return () => fail(new OpenError('This lesson has mistakes.', mistakes), source.text);
  return () => {
    const week = home?.course.weeks.find(({ lessons }) => lessons.includes(home.entry));
    enterPage('player', [week?.label || 'Lesson', lesson.title]);
    const key = progressKey(home?.course.key, home?.entry.id ?? lesson.id);
    play({ source, lesson, home, key, terms: [...lesson.terms, ...glossary] }, stage);
    // The next lesson's title is shown at the end of this one.
    if (home)
      void requestOutlines(
        home.course,
        home.course.entries.slice(home.course.entries.indexOf(home.entry) + 1).slice(0, 1),
      );
  };
}

async function goToRoute(route: OurRoute): Promise<void> {
  await showRoute(route, { push: true });
  await openLessonRoute(route);
}

/** Typing an address is the user's say. */
export function openCourseAt(url: URL): Promise<void> {
  agreed.add(url.href);
  return goToRoute({ kind: 'course', course: url.href });
}

export async function openLessonFiles(files: readonly File[]): Promise<void> {
  try {
    if (files.length === 1 && /\.(md|markdown|txt)$/i.test(files[0].name))
      return await goToRoute({ kind: 'authored', text: await readChosen(files[0]) });
    await loadCourseFiles(files);
    await goToRoute({ kind: 'course', course: FROM_FILES });
  } catch (error) {
    fail(error);
  }
}
