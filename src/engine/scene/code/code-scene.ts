import type { Instruction, Terminator } from '../../../ir/instruction';
import type { IrFunction, Module } from '../../../ir/module';
import { printExit, printOperation } from '../../../ir/print';
import type { Span } from '../../../ir/span';
import { findSteps } from '../../../machine/code/steps';
import { packetArguments, shownLaunch } from '../machine/shown-launch';
import type { Moment } from '../moment';
import type { CodeScene, ListedInstruction, ListedLine, Listing } from './types';

/** They tell the debugger where it is, and no processor would run them. */
const BOOKKEEPING = new Set(['statement', 'label', 'endSlot', 'undefine']);
const MEMORY = new Set(['load', 'store', 'copy', 'zero', 'atomic']);
const CONTROL = new Set([
  'jump',
  'branch',
  'switch',
  'return',
  'throw',
  'trap',
  'call',
  'native',
  'barrier',
  'collective',
  'fence',
]);
/** A longer function is listed around the step. */
const MOST_LINES = 240;

const sameSpan = (a: Span, b: Span) =>
  a.file === b.file && a.line === b.line && a.column === b.column && a.endColumn === b.endColumn;

/** The instructions of the step just taken. A statement with several accesses is several steps. */
function steppedInstructions(
  { statement, access, machine }: Moment,
  fn: IrFunction,
): Set<Instruction | Terminator> {
  const starts = findSteps(fn, machine.program.functions);
  const steps: (Instruction | Terminator)[][] = [];
  let open: (Instruction | Terminator)[] | undefined;
  for (const { instructions, terminator } of fn.blocks) {
    for (const instruction of instructions) {
      const start = starts.get(instruction);
      if (start) {
        const taken = statement && sameSpan(start.span, statement.span) && start.part === statement.part;
        open = taken ? steps[steps.push([]) - 1] : undefined;
      }
      open?.push(instruction);
    }
    open?.push(terminator);
  }
  return new Set(steps.find((step) => step.some((each) => isAccess(each, access))) ?? steps.at(0));
}

function isAccess({ op, span }: Instruction | Terminator, access: Moment['access']): boolean {
  if (!access || !MEMORY.has(op) || !sameSpan(span, access.span)) return false;
  return op === 'load' || op === 'store' ? op === access.operation : true;
}

/** The printer's text, with the student's names for registers and globals. */
function speller(module: Module, fn: IrFunction): (text: string) => string {
  const names = new Map(
    fn.variables.flatMap(({ name, home }) => ('register' in home ? [[home.register, name] as const] : [])),
  );
  if (fn.kernel) names.set(0, 'packet');
  return (text) =>
    text.replace(/"[^"]*"|\br(\d+)\b|@(\d+)/g, (whole, register?: string, global?: string) => {
      if (register) return names.get(Number(register)) ?? whole;
      return global && !module.globals[Number(global)].hidden
        ? `&${module.globals[Number(global)].name}`
        : whole;
    });
}

function list(moment: Moment, fn: IrFunction, name: string, running: boolean): Listing {
  const { module } = moment.machine.program;
  const source = module.files[fn.span.file].text.split(/\r\n|\r|\n/);
  const stepped = running ? steppedInstructions(moment, fn) : undefined;
  const spell = speller(module, fn);
  const lines: (ListedLine & { instructions: ListedInstruction[] })[] = [];
  fn.blocks.forEach(({ instructions, terminator }, block) => {
    const printed = instructions
      .filter(({ op }) => !BOOKKEEPING.has(op))
      .map((it): [Instruction | Terminator, string] => {
        const result = 'dest' in it && it.dest !== undefined ? `r${it.dest} = ` : '';
        return [it, result + printOperation(module, it)];
      });
    printed.push([terminator, printExit(module, terminator)]);
    printed.forEach(([it, text], position) => {
      // What a header's function left here belongs to the line that called it.
      const line = it.span.file === fn.span.file ? it.span.line : (lines.at(-1)?.line ?? fn.span.line);
      if (lines.at(-1)?.line !== line)
        lines.push({ line, source: source[line - 1].trim(), instructions: [] });
      lines[lines.length - 1].instructions.push({
        label: position === 0 && block > 0 ? `b${block}` : undefined,
        text: spell(text),
        kind: MEMORY.has(it.op) ? 'memory' : CONTROL.has(it.op) ? 'control' : 'arithmetic',
        mark: stepped?.has(it) ? (isAccess(it, moment.access) ? 'access' : 'step') : undefined,
      });
    });
  });
  const marked = lines.findIndex(({ instructions }) => instructions.some(({ mark }) => mark));
  const first = Math.max(0, Math.min(marked - MOST_LINES / 2, lines.length - MOST_LINES));
  const count = lines.reduce((sum, { instructions }) => sum + instructions.length, 0);
  return { name, side: fn.side, count, lines: lines.slice(first, first + MOST_LINES) };
}

export function codeScene(moment: Moment): CodeScene {
  const { statement, selection, machine, focus } = moment;
  const { module } = machine.program;
  const own = module.functions.filter(({ library, span }) => !library && !module.files[span.file].library);
  const nameOf = (fn: IrFunction) =>
    own.some(({ name, side }) => name === fn.name && side !== fn.side) ? `${fn.name} (${fn.side})` : fn.name;
  const running = own.find((fn) => statement && fn === module.functions[statement.function]);
  const wanted = selection.display?.function;
  const matching = own.filter((fn) => fn.name === wanted || nameOf(fn) === wanted);
  const candidates = matching.length > 0 ? matching : own;
  const shown =
    candidates.find((fn) => fn === running) ??
    candidates.find((fn) => fn === focus?.launch.kernel) ??
    candidates.find(({ side }) => side === 'device') ??
    candidates.at(0);
  const launch = shownLaunch(moment);
  return {
    running: running &&
      statement && { side: running.side, file: statement.span.file, line: statement.span.line },
    listable: [...new Set(own.map(nameOf))],
    listing:
      shown && selection.display?.pane === 'instructions'
        ? list(moment, shown, nameOf(shown), shown === running)
        : undefined,
    packet: launch?.packet &&
      launch.span && { line: launch.span.line, args: packetArguments(moment, launch) },
  };
}
