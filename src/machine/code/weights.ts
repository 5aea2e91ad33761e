import type { Instruction, Terminator } from '../../ir/instruction';
import type { Op, Weight } from './op';
import type { Program } from './program';

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** A real compiler leaves no instruction for these. */
const FREE = new Set<string>(['statement', 'move', 'undefine', 'beginSlot', 'endSlot', 'label', 'jump']);
const ARITHMETIC = new Set<string>(['unary', 'binary', 'compare', 'fma', 'pointerAdd']);
const SLOW = new Set(['div', 'divU', 'rem', 'remU', 'sqrt']);
const OPERATIONS = new Set(['add', 'sub', 'mul', 'div']);

function isSlow(instruction: Instruction | Terminator): boolean {
  if (instruction.op === 'native') return true;
  if ((instruction.op !== 'binary' && instruction.op !== 'unary') || !SLOW.has(instruction.operator))
    return false;
  // Division by an integer constant becomes a multiplication and a shift.
  const divisor = instruction.op === 'binary' ? instruction.right : 0;
  return typeof divisor === 'number' || (divisor.kind !== 'i32' && divisor.kind !== 'i64');
}

function operationsIn(instruction: Instruction | Terminator): number {
  if (instruction.op === 'fma') return 2;
  return instruction.op === 'binary' && OPERATIONS.has(instruction.operator) ? 1 : 0;
}

function addOp(weight: Mutable<Weight>, { instruction, places, resultType }: Op): void {
  const { op } = instruction;
  weight.issued++;
  if (isSlow(instruction)) weight.slow++;
  if (op === 'barrier') weight.barriers++;
  if (op === 'collective') weight.collectives++;
  if (op === 'branch' || op === 'switch') weight.branches++;
  if (op === 'convert' && instruction.mode !== 'bits' && `${places[0].type}${resultType}`.includes('f'))
    weight.conversions++;
  if (!ARITHMETIC.has(op)) return;
  if (places[0].type === 'f32') {
    weight.floats++;
    weight.floatOperations += operationsIn(instruction);
  } else if (places[0].type === 'f64') {
    weight.doubles++;
    weight.doubleOperations += operationsIn(instruction);
  } else {
    weight.integers++;
  }
}

/** One weight for each of the student's lines in a basic block, and one for all that is from our headers. */
export function weigh(block: readonly Op[], program: Program): Weight[] {
  const byLine = new Map<string, Mutable<Weight>>();
  for (const op of block) {
    if (FREE.has(op.instruction.op)) continue;
    const { span } = op.instruction;
    const library = program.isLibrary(span);
    const line = library ? '' : `${span.file} ${span.line}`;
    const weight = byLine.get(line) ?? {
      site: library ? undefined : op.site,
      issued: 0,
      integers: 0,
      floats: 0,
      doubles: 0,
      conversions: 0,
      slow: 0,
      floatOperations: 0,
      doubleOperations: 0,
      barriers: 0,
      collectives: 0,
      branches: 0,
    };
    byLine.set(line, weight);
    addOp(weight, op);
  }
  return [...byLine.values()];
}
