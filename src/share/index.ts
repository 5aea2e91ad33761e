export { decodeRoute, encodeRoute } from './link';
export { isLink, LinkError, shortLink } from './link-route';
export type { AuthoredRoute, CourseRoute, LessonRoute, ProgramRoute, Route } from './link-route';
export { createProject, GPUS, programName, splitArguments } from './project';
export type { Bookmark, DataFile, Gpu, Project, SourceText } from './project';
export { nextSaved, readSaved } from './saved';
export type { SavedProgram } from './saved';
