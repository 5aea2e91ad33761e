import { fetchGenerators } from '../engine/late-generators';
import type { Viewpoint } from '../engine/viewpoint';
import type { Desk, LessonText, StageRequest } from '../lessons/desk';
import type { Failure } from '../lessons/exercise/verdict';
import type { Course, Show } from '../lessons/model';
import type { SourceText } from '../share';

/** A check runs without a pause, in which the generators could come. */
async function openDesk(): Promise<Desk> {
  const [{ Desk }] = await Promise.all([import('../lessons/desk'), fetchGenerators()]);
  return new Desk();
}

/** These calls may run whole programs, so the page makes them on a worker other than the one that it steps. */
export function createLessonsApi() {
  let opened: Promise<Desk> | undefined;
  const desk = () => (opened ??= openDesk());

  return {
    parseCourse: async (text: string) => (await import('../lessons/parse/course')).parseCourse(text),
    outlineLesson: async (source: LessonText) => (await import('../lessons/desk')).outlineOf(source),
    parseLesson: async (source: LessonText) => (await desk()).parse(source),
    validateLesson: async (source: LessonText, course?: Course) => (await desk()).validate(source, course),
    stageValues: async (request: StageRequest) => (await desk()).values(request),
    arriveAtShow: async (request: StageRequest, show: Show) => (await desk()).arrive(request, show),
    captureShow: async (request: StageRequest, program: string, viewpoint: Viewpoint) =>
      (await desk()).capture(request, program, viewpoint),
    checkAnswer: async (request: StageRequest, files: readonly SourceText[]) =>
      (await desk()).check(request, files),
    locateFailure: async (failure: Failure) =>
      (await import('../lessons/exercise/locate')).locateFailure((await desk()).runner, failure),
  };
}
