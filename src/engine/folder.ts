// Apart from the engine's index, so that opening files does not load the whole compiler.
export { SourceFolder } from '../compiler/folder';
export { normalizePath } from '../compiler/program/paths';
