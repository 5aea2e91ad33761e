import type { Diagnostic } from '../ir/diagnostic';
import type { Module } from '../ir/module';
import type { SourceFile } from '../ir/span';
import { applyRepair, suggestBraceRepair } from './brace-repair';
import { check } from './check';
import { checkSpaces } from './check/spaces';
import { findWarnings } from './check/warnings';
import { hasErrors, internalError, isError, tidy, withoutEchoes } from './diagnostics';
import type { CompileInput, HeaderLibrary } from './input';
import { lowerProgram } from './lower';
import { explainPaste } from './paste-repair';
import { parsePass, Sources } from './program';
import { forgetLibrary } from './program/library';
import { OverBudget } from './source-limit';
import { offerMain } from './starter';

export type { CompileInput, HeaderLibrary, ProgramFile } from './input';

export interface Compilation {
  /** What spans index. It starts with the input's files, in order. */
  readonly files: readonly SourceFile[];
  /** In source order. */
  readonly diagnostics: readonly Diagnostic[];
  /** Present exactly when there is no error. */
  readonly module?: Module;
}

const EMPTY_FILE = { name: 'main.cu', text: '' };

/** Never throws: a fault of our own becomes an `internal-error` diagnostic. */
export function compile(input: CompileInput, headers: HeaderLibrary): Compilation {
  const sources = new Sources(input.files.length > 0 ? input : { ...input, files: [EMPTY_FILE] }, headers);
  const compilation = compileSources(sources);
  if (compilation.module || sources.tooLarge) return compilation;
  return (
    withPasteRepair(compilation, sources) ??
    withMainOffer(compilation, sources) ??
    withBraceRepair(compilation, sources)
  );
}

/** What was pasted along with the code is the only error worth reading. */
function withPasteRepair({ files, diagnostics }: Compilation, sources: Sources): Compilation | undefined {
  const first = diagnostics.find((each) => isError(each) && each.code !== 'typographic-character');
  const lexed = first && sources.at(files[first.span.file].name)?.lexed;
  const explanation = lexed && explainPaste(files[first.span.file].text, lexed, first.span);
  return explanation && { files, diagnostics: [explanation] };
}

function withMainOffer({ files, diagnostics }: Compilation, sources: Sources): Compilation | undefined {
  if (!diagnostics.some(({ code }) => code === 'missing-main')) return undefined;
  const offer = offerMain(sources);
  return {
    files,
    diagnostics: diagnostics.map((each) => (each.code === 'missing-main' ? { ...each, ...offer } : each)),
  };
}

/** If one brace explains the first error, says so there, and leaves out the other errors that it explains. */
function withBraceRepair(compilation: Compilation, { input, own, library }: Sources): Compilation {
  const first = compilation.diagnostics.find(isError);
  const source = first && own.at(first.span.file);
  const repair = source && suggestBraceRepair(source.lexed.tokens);
  if (!repair) return compilation;
  const text = applyRepair(input.files[source.index].text, repair);
  const files = input.files.with(source.index, { name: source.name, text });
  const repaired = compileSources(new Sources({ ...input, files }, library.headers));
  const remaining = repaired.diagnostics.filter(isError);
  const cured = remaining.every(({ span }) => span.file !== first.span.file || span.line > first.span.line);
  if (!cured || repaired.files.length !== compilation.files.length) return compilation;
  return { files: compilation.files, diagnostics: [{ ...first, ...repair.advice }, ...remaining] };
}

function compileSources(sources: Sources): Compilation {
  const diagnostics: Diagnostic[] = [];
  let module: Module | undefined;
  try {
    module = runStages(sources, diagnostics);
  } catch (thrown) {
    forgetLibrary(sources.library.headers);
    diagnostics.push(
      thrown instanceof OverBudget ? thrown.diagnosticAt() : internalError(thrown, sources.files),
    );
  }
  const { files } = sources;
  return {
    files,
    diagnostics: tidy(diagnostics, files),
    module: hasErrors(diagnostics) ? undefined : module,
  };
}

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
