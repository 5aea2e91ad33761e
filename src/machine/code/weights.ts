import type { Instruction, Operand, ValueType } from '../../ir/instruction';
import type { BasicBlock } from '../../ir/module';
import type { BlockWeight } from './op';
import { operandsOf } from '../../ir/operands';

/** A real compiler leaves no instruction for these. */
const FREE = new Set<Instruction['op']>(['statement', 'move', 'undefine', 'beginSlot', 'endSlot', 'label']);
const ARITHMETIC = new Set<Instruction['op']>(['unary', 'binary', 'compare', 'fma']);
const SLOW = new Set(['div', 'divU', 'rem', 'remU', 'sqrt']);

function isSlow(instruction: Instruction): boolean {
  if (instruction.op === 'native') return true;
  if ((instruction.op !== 'binary' && instruction.op !== 'unary') || !SLOW.has(instruction.operator))
    return false;
  // Division by an integer constant becomes a multiplication and a shift.
  const divisor = instruction.op === 'binary' ? instruction.right : 0;
  return typeof divisor === 'number' || (divisor.kind !== 'i32' && divisor.kind !== 'i64');
}

export function weigh(
  { instructions, terminator }: BasicBlock,
  typeOf: (operand: Operand) => ValueType,
): BlockWeight {
  const issued = instructions.filter(({ op }) => !FREE.has(op));
  const types = issued.filter(({ op }) => ARITHMETIC.has(op)).map((it) => typeOf(operandsOf(it)[0]));
  return {
    issued: issued.length + (terminator.op === 'jump' ? 0 : 1),
    floats: types.filter((type) => type === 'f32').length,
    doubles: types.filter((type) => type === 'f64').length,
    slow: issued.filter(isSlow).length,
  };
}
