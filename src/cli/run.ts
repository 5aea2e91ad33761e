import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import {
  buildReport,
  type Compilation,
  compileProgram,
  type GpuName,
  PROFILES,
  type Report,
  runDiagnostics,
  Session,
  startSession,
} from '../engine';
import { readHeader, readInputFiles, readSource, saveOutputFiles } from './files';
import { renderMessage } from './render';

export interface RunOptions {
  readonly json?: boolean;
  readonly gpu: GpuName;
  readonly seed: number;
  readonly include?: readonly string[];
  readonly define?: readonly string[];
  readonly arch?: string;
  readonly secondProcess?: boolean;
  readonly input?: readonly string[];
  readonly outputDir?: string;
  readonly maxInstructions?: number;
}

const SLICE_MS = 100;

/** Gives the process's exit code. */
export async function run(
  files: readonly string[],
  options: RunOptions,
  args: readonly string[],
): Promise<number> {
  const { json, gpu, seed, arch, secondProcess, maxInstructions } = options;
  const inputFiles = readInputFiles(options.input ?? []);
  let compilation = compileFiles(files, options);
  const programName = `./${path.parse(files[0]).name}`;
  const settings = {
    gpu,
    seed,
    arch,
    secondProcess,
    args,
    programName,
    maxInstructions,
    files: inputFiles,
    rewindable: false,
  };
  const started = compilation.module && startSession(compilation.module, settings);
  const session = started instanceof Session ? started : undefined;
  if (started && !(started instanceof Session)) {
    compilation = { ...compilation, diagnostics: [...compilation.diagnostics, started] };
  }
  if (!json) printDiagnostics(compilation);
  if (session) await runToEnd(session, !json);

  const report = buildReport(compilation, session);
  if (json) process.stdout.write(`${JSON.stringify(report)}\n`);
  else if (session) printEnding(compilation, session, options);
  if (session && options.outputDir) saveOutputFiles(session.writtenFiles(), options.outputDir);
  return exitCodeFor(report);
}

function compileFiles(
  files: readonly string[],
  { include, define = [], arch, gpu }: RunOptions,
): Compilation {
  const macros = define
    .map((text) => text.split(/=(.*)/s, 2))
    .map(([name, value = '1']) => [name, value] as const);
  return compileProgram({
    files: files.map((name) => ({ name, text: readSource(name) })),
    includeDirs: include,
    defines: Object.fromEntries(macros),
    arch: arch ? Number(arch.replace(/\D/g, '')) : PROFILES[gpu].capability,
    readFile: readHeader,
  });
}

/** Standard input is read only when the program asks, so one that reads none never waits for it. */
async function runToEnd(session: Session, echo: boolean): Promise<void> {
  let input: AsyncIterator<Uint8Array, undefined> | undefined;
  let printed = 0;
  for (;;) {
    const { state, outputChunks } = session.advance(SLICE_MS);
    if (echo)
      for (const { stream, text, bytes } of session.output(printed)) process[stream].write(bytes ?? text);
    printed = outputChunks;
    if (state === 'ended') break;
    if (state === 'needs-input') {
      input ??= process.stdin[Symbol.asyncIterator]();
      session.provideInput((await input.next()).value ?? null);
    } else {
      // Lets output drain, and a closed pipe be noticed.
      await setImmediate();
    }
  }
  await input?.return?.();
}

function printDiagnostics({ diagnostics, files }: Compilation): void {
  for (const diagnostic of diagnostics)
    process.stderr.write(renderMessage({ label: diagnostic.severity, ...diagnostic }, files));
}

function printEnding({ files }: Compilation, session: Session, { outputDir }: RunOptions): void {
  const { hazards, hints, outcome } = session.progress();
  for (const hazard of hazards) {
    const message =
      hazard.count > 1 ? `${hazard.message} (${hazard.count.toLocaleString('en')} times)` : hazard.message;
    const background = [hazard.why?.text, hazard.onRealGpu].flatMap((text) => (text ? [{ text }] : []));
    const notes = [...(hazard.notes ?? []), ...background];
    process.stderr.write(
      renderMessage({ ...hazard, label: 'hazard', code: hazard.kind, message, notes }, files),
    );
  }
  for (const hint of hints) process.stderr.write(renderMessage({ ...hint, label: 'hint' }, files));
  printDiagnostics({ files, diagnostics: runDiagnostics(outcome) });
  if (outcome?.status === 'crashed' || outcome?.status === 'limit') {
    const { status, reason = '', span } = outcome;
    process.stderr.write(renderMessage({ label: 'error', code: status, message: reason, span }, files));
  }
  const unsaved = outputDir ? [] : session.writtenFiles().map(({ name }) => name);
  if (unsaved.length > 0) process.stderr.write(`note: to keep ${unsaved.join(', ')}, add --output-dir DIR\n`);
}

/** The program's own, unless something went wrong and that would not show it. */
function exitCodeFor({ status, exitCode, hazards }: Report): number {
  return exitCode || (status === 'ok' && hazards.length === 0 ? 0 : 1);
}
