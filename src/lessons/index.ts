// What the worker, the command line and the tests need of lessons.
export { Checker } from './exercise/checker';
export type * from './exercise/verdict';
export type * from './model';
export { parseCourse } from './parse/course';
export { idOfFile, parseLesson, type ParsedLesson } from './parse/lesson';
export { LessonError, projectOf, solutionOf } from './program';
export { Runner } from './runner';
export { Staging } from './staging';
export { plainProse, plainWords } from './walk';
