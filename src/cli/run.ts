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
import { isLessonName } from '../share/file-kinds';
import { DISK_HEADERS, readInputFiles, saveOutputFiles } from './files';
import type { ProfileOptions } from './profile';
import { type Program, readProgram } from './program';
import { ProgressLine, shrinkOffer } from './progress';
import { renderMessage } from './render';
import { UsageError } from './usage-error';

export interface RunOptions extends ProfileOptions {
  readonly registers?: Readonly<Record<string, number>>;
  readonly json?: boolean;
  readonly main?: string;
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
  paths: readonly string[],
  options: RunOptions,
  args: readonly string[],
): Promise<number> {
  if (paths.every(isLessonName))
    throw new UsageError(`${paths[0]} is Markdown; to check a lesson, say "warpwalk lesson ${paths[0]}"`);
  try {
    return await runProgram(await readProgram(paths, options), options, args);
  } catch (error) {
    if (!(error instanceof UsageError && error.isLimit)) throw error;
    return refuse(paths[0], error.message, options);
  }
}

/** Files that are too large to read get a report like any other limit. */
function refuse(name: string, message: string, { json }: RunOptions): number {
  const span = { file: 0, line: 1, column: 1, endLine: 1, endColumn: 1 };
  const compilation: Compilation = {
    files: [{ name, text: '', library: false }],
    diagnostics: [{ severity: 'error', code: 'limit', message, span }],
  };
  if (json) process.stdout.write(`${JSON.stringify(buildReport(compilation))}\n`);
  else process.stderr.write(`warpwalk: ${message}\n`);
  return 1;
}

async function runProgram(program: Program, options: RunOptions, args: readonly string[]): Promise<number> {
  const { json, gpu, seed, arch, secondProcess, maxInstructions } = options;
  const given = readInputFiles(options.input ?? []);
  const replaced = new Set(given.map(({ name }) => name));
  const inputFiles = [
    ...program.inputFiles.filter(({ name }) => !replaced.has(path.basename(name))),
    ...given,
  ];
  let compilation = compileFiles(program, options);
  const programName = `./${path.parse(program.files[0].name).name}`;
  const settings = {
    gpu,
    seed,
    arch,
    secondProcess,
    args,
    programName,
    maxInstructions,
    registers: options.registers,
    files: inputFiles,
    rewindable: false,
  };
  if (compilation.module) checkKernelNames(compilation.module, Object.keys(options.registers ?? {}));
  const started = compilation.module && startSession(compilation.module, settings);
  const session = started instanceof Session ? started : undefined;
  if (started && !(started instanceof Session)) {
    compilation = { ...compilation, diagnostics: [...compilation.diagnostics, started] };
  }
  if (!json) printDiagnostics(compilation);
  if (session) await runToEnd(session, !json);

  const report = buildReport(compilation, session);
  const profiler = options.profile || options.trace || options.counts ? await import('./profile') : undefined;
  const profile = options.profile ? session && profiler?.profileRun(session) : undefined;
  if (json) process.stdout.write(`${JSON.stringify({ ...report, profile })}\n`);
  else if (session) printEnding(compilation, session, options);
  if (session && profiler) {
    if (profile && !json) process.stderr.write(profiler.renderProfile(profile, session));
    profiler.saveExports(session, options);
  }
  if (session && options.outputDir) saveOutputFiles(session.writtenFiles(), options.outputDir);
  return exitCodeFor(report);
}

function checkKernelNames({ functions }: Session['module'], names: readonly string[]): void {
  const kernels = new Set(functions.filter(({ kernel }) => kernel).map(({ name }) => name));
  const unknown = names.find((name) => !kernels.has(name));
  if (unknown)
    throw new UsageError(
      `--registers names ${unknown}, and the kernels are: ${[...kernels].join(', ') || 'none'}`,
    );
}

function compileFiles(
  { files, onDisk }: Program,
  { include, define = [], arch, gpu }: RunOptions,
): Compilation {
  const macros = define
    .map((text) => text.split(/=(.*)/s, 2))
    .map(([name, value = '1']) => [name, value] as const);
  return compileProgram({
    files,
    includeDirs: include,
    defines: Object.fromEntries(macros),
    arch: arch ? Number(arch.replace(/\D/g, '')) : PROFILES[gpu].capability,
    ...((onDisk || include) && DISK_HEADERS),
  });
}

/** Standard input is read only when the program asks, so one that reads none never waits for it. */
async function runToEnd(session: Session, echo: boolean): Promise<void> {
  let input: AsyncIterator<Uint8Array, undefined> | undefined;
  let printed = 0;
  const progress = new ProgressLine();
  for (;;) {
    const began = performance.now();
    const { state, outputChunks } = session.advance(SLICE_MS);
    for (const { stream, text, bytes } of echo ? session.output(printed) : []) {
      if (process[stream].isTTY) progress.clear(text);
      process[stream].write(bytes ?? text);
    }
    printed = outputChunks;
    if (state === 'running') progress.update(session, performance.now() - began);
    else progress.clear();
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
    const help = status === 'limit' ? limitHelp(session, reason) : undefined;
    process.stderr.write(renderMessage({ label: 'error', code: status, message: reason, span, help }, files));
  }
  const unsaved = outputDir ? [] : session.writtenFiles().map(({ name }) => name);
  if (unsaved.length > 0) process.stderr.write(`note: to keep ${unsaved.join(', ')}, add --output-dir DIR\n`);
}

function limitHelp(session: Session, reason: string): string | undefined {
  const raise = reason.includes('instructions') && 'If it is not an endless loop, raise --max-instructions.';
  return [raise, /instructions|memory/.test(reason) && shrinkOffer(session)].filter(Boolean).join(' ');
}

/** The program's own, unless something went wrong and that would not show it. */
function exitCodeFor({ status, exitCode, hazards }: Report): number {
  return exitCode || (status === 'ok' && hazards.length === 0 ? 0 : 1);
}
