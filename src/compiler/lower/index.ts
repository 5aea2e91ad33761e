import type { Diagnostic } from '../../ir/diagnostic';
import type { IrFunction, Module } from '../../ir/module';
import type { SourceFile } from '../../ir/span';
import { VOID } from '../check/model';
import type { FunctionEntity } from '../check/model';
import { callHelper, emitCall, invoke } from './calls';
import { Lowering } from './context';
import { Linker, type FunctionConstant, type Passes } from './linker';
import { i32 } from './operands';
import { reportUndefinedCalls } from './undefined-calls';

export type { Passes } from './linker';

export interface Lowered {
  /** Absent if linking failed. */
  readonly module?: Module;
  readonly diagnostics: readonly Diagnostic[];
}

/** Links a program that has no errors, from `main`, the student's variables and the student's kernels. */
export function lowerProgram(passes: Passes, files: readonly SourceFile[]): Lowered {
  const { main } = passes.host;
  if (!main) return { diagnostics: [missingMain(files)] };
  const linker = new Linker(passes, files);
  const { host, device } = linker;
  reportUndefinedCalls(linker, host.program);

  for (const variable of host.program.variables) {
    if (variable.library || !variable.defined) continue;
    if (!variable.memory) linker.globals.variable(host, variable, variable.span);
    else linker.globals.variable(...linker.onDevice(host, variable), variable.span);
  }
  const run = linker.demand(host, 'run main', (symbol) => lowerRun(linker, main, symbol));
  for (const kernel of device.program.functions.filter((it) => it.space === 'kernel' && !it.library)) {
    linker.functionFor(device, kernel, kernel.span);
  }
  linker.lowerQueued();
  const terminate = linker.throws
    ? linker.functionFor(host, linker.helper(host, '__ww_terminate'), main.span)
    : undefined;
  linker.lowerQueued();
  // Only now is it known which variables of our headers need constructing.
  const entry = linker.demand(host, 'start', (symbol) => lowerEntry(linker, main, symbol, run));
  linker.lowerQueued();

  const { diagnostics, functions } = linker;
  if (diagnostics.length > 0) return { diagnostics };
  const parts = { files, types: linker.types.all, globals: linker.globals.all, functions };
  return {
    diagnostics,
    module: { ...parts, entry: entry.index, ...(terminate && { terminate: terminate.index }) },
  };
}

function missingMain(files: readonly SourceFile[]): Diagnostic {
  const file = Math.max(
    0,
    files.findIndex(({ library }) => !library),
  );
  return {
    severity: 'error',
    code: 'missing-main',
    message: 'the program has no `main` function',
    span: { file, line: 1, column: 1, endLine: 1, endColumn: 2 },
    notes: [
      { text: 'a CUDA program starts in `main` on the host, and kernels run only when it launches them' },
    ],
    help: 'Add `int main() { ... }`, and launch your kernel from there.',
  };
}

function begin(linker: Linker, main: FunctionEntity, symbol: string) {
  const f = new Lowering(linker, linker.host, { name: symbol, symbol, library: true, span: main.span });
  return { f, args: [f.parameter('i32'), f.parameter('i64')] };
}

/** `exit(main(argc, argv))` */
function lowerRun(linker: Linker, main: FunctionEntity, symbol: string): IrFunction {
  const { f, args } = begin(linker, main, symbol);
  const environment = linker.globals.hidden(f.unit, 'environment', () => ({
    name: 'environment',
    size: 8,
    span: main.span,
  }));
  const status = invoke(f, main, [...args, environment].slice(0, main.type.parameters.length));
  callHelper(f, 'exit', [status ?? i32(0)]);
  return f.finish();
}

function lowerEntry(linker: Linker, main: FunctionEntity, symbol: string, run: FunctionConstant): IrFunction {
  const { f, args } = begin(linker, main, symbol);
  const { startUp } = linker.globals;
  const inOrder = [...new Set([...f.program.variables, ...startUp.keys()])];
  for (const variable of [...inOrder.filter((it) => it.library), ...inOrder.filter((it) => !it.library)]) {
    const start = startUp.get(variable);
    if (start) emitCall(f, start, VOID, [], true);
  }
  emitCall(f, run, VOID, args, true);
  return f.finish();
}
