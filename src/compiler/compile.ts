import type { Diagnostic } from '../ir/diagnostic';
import type { Module } from '../ir/module';
import type { SourceFile } from '../ir/span';
import { check } from './check';
import { checkSpaces } from './check/spaces';
import { findWarnings } from './check/warnings';
import { hasErrors, internalError, tidy, withoutEchoes } from './diagnostics';
import type { CompileInput, HeaderLibrary } from './input';
import { lowerProgram } from './lower';
import { parsePass, Sources } from './program';
import { forgetLibrary } from './program/library';

export type { CompileInput, HeaderLibrary, ProgramFile } from './input';

export interface Compilation {
  /** What spans index. It starts with the input's files, in order. */
  readonly files: readonly SourceFile[];
  /** In source order. */
  readonly diagnostics: readonly Diagnostic[];
  /** Present exactly when there is no error. */
  readonly module?: Module;
}

/** Never throws: a fault of our own becomes an `internal-error` diagnostic. */
export function compile(input: CompileInput, headers: HeaderLibrary): Compilation {
  const sources = new Sources(input.files.length > 0 ? input : { ...input, files: [EMPTY_FILE] }, headers);
  const diagnostics: Diagnostic[] = [];
  let module: Module | undefined;
  try {
    module = runStages(sources, diagnostics);
  } catch (thrown) {
    forgetLibrary(headers);
    diagnostics.push(internalError(thrown, sources.files));
  }
  const { files } = sources;
  return {
    files,
    diagnostics: tidy(diagnostics, files),
    module: hasErrors(diagnostics) ? undefined : module,
  };
}

const EMPTY_FILE = { name: 'main.cu', text: '' };

function runStages(sources: Sources, diagnostics: Diagnostic[]): Module | undefined {
  const passes = [parsePass(sources, false)];
  if (sources.mention(/__CUDA_ARCH__/)) passes.push(parsePass(sources, true));
  diagnostics.push(...passes.flatMap((pass) => pass.diagnostics));
  if (passes.some((pass) => pass.crippled)) return undefined;

  const { files } = sources;
  const [host, device = host] = passes.map((pass) => check(pass.units, files));
  const found = checkSpaces({ host, device });
  // Bodies are checked on demand, so each stage may add to the checker's diagnostics.
  const semantic = () => [...host.diagnostics, ...device.diagnostics, ...found];
  if (hasErrors(diagnostics) || hasErrors(semantic())) {
    diagnostics.push(...withoutEchoes(semantic(), diagnostics, passes));
    return undefined;
  }
  found.push(...findWarnings(host));
  const lowered = lowerProgram({ host, device }, files);
  diagnostics.push(...semantic(), ...lowered.diagnostics);
  return lowered.module;
}
