export { decodeLink, encodeLink, isLink, LinkError } from './link';
export { createProject, GPUS, programName, splitArguments } from './project';
export type { DataFile, Gpu, Project, SourceText } from './project';
export { nextSaved, readSaved } from './saved';
export type { SavedProgram } from './saved';
