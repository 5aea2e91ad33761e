// Which lines hold statements, as the compiled program says.
import type { IrFunction, Module, Side } from '../../ir/module';
import { type Span, spanContains } from '../../ir/span';

export interface Statement {
  readonly span: Span;
  readonly function: IrFunction;
}

export interface SourcePlace {
  readonly file: number;
  readonly line: number;
  readonly column?: number;
}

const statementsByModule = new WeakMap<Module, Statement[]>();

/** The student's statements, in the order of the text. */
export function statementsOf(module: Module): readonly Statement[] {
  let statements = statementsByModule.get(module);
  if (!statements) {
    statements = module.functions
      .filter(({ library }) => !library)
      .flatMap((source) =>
        source.blocks.flatMap(({ instructions }) =>
          instructions.flatMap(({ op, span }) => (op === 'statement' ? { span, function: source } : [])),
        ),
      )
      .sort(({ span: a }, { span: b }) => a.file - b.file || a.line - b.line || a.column - b.column);
    statementsByModule.set(module, statements);
  }
  return statements;
}

export function coversLine(span: Span, { file, line }: SourcePlace): boolean {
  return span.file === file && span.line <= line && line <= span.endLine;
}

export function pointAt({ file, line, column = 1 }: SourcePlace): Span {
  return { file, line, column, endLine: line, endColumn: column };
}

/** The statement at a place; failing that, the next one in the file, or else its last. */
export function statementNear(module: Module, place: SourcePlace, side?: Side): Statement | undefined {
  const inFile = statementsOf(module).filter(
    ({ span, function: source }) => span.file === place.file && (!side || source.side === side),
  );
  const { line, column } = place;
  const onLine = inFile.filter(({ span }) => span.line === line);
  const pointed =
    column === undefined
      ? undefined
      : (inFile.findLast(({ span }) => spanContains(span, pointAt(place))) ??
        onLine.find(({ span }) => span.column >= column));
  return (
    pointed ??
    onLine.at(0) ??
    inFile.findLast(({ span }) => coversLine(span, place)) ??
    inFile.find(({ span }) => span.line > line) ??
    inFile.at(-1)
  );
}

/** Whether running function `from` may run `target`. A call through a pointer may go anywhere. */
export function mayReach(
  { functions }: Module,
  from: number,
  target: (source: IrFunction) => boolean,
): boolean {
  const reached = new Set([from]);
  for (const index of reached) {
    if (target(functions[index])) return true;
    for (const { instructions } of functions[index].blocks) {
      for (const instruction of instructions) {
        if (instruction.op !== 'call') continue;
        const { callee } = instruction;
        if (typeof callee === 'number') return true;
        if (callee.kind === 'function') reached.add(callee.index);
      }
    }
  }
  return false;
}
