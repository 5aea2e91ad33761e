// The one entry point for the worker, the command line and the tests.
export type { Hazard } from '../analysis/hazards';
export type { Compilation, CompileInput } from '../compiler/compile';
export type { Diagnostic, Note } from '../ir/diagnostic';
export { printModule } from '../ir/print';
export type { SourceFile, Span } from '../ir/span';
export { type GpuName, PROFILES } from '../machine/profiles';
export { imageFor } from '../runtime/cuda/launch';
export type { OutputChunk, ProgramFile } from '../runtime/libc';
export type { Outcome } from '../runtime/records';
export type { Mark, Progress } from './progress';
export { buildReport, type Report, runDiagnostics } from './report';
export { Session, type SessionOptions, type StepEvents } from './session';
export { compileProgram, startSession } from './start';
