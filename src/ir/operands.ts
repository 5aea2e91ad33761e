import type { Instruction, Operand, Register, Terminator } from './instruction';
import type { IrFunction } from './module';

/** What an instruction reads, in the order that the machine takes them. */
export function operandsOf(instruction: Instruction | Terminator): readonly Operand[] {
  switch (instruction.op) {
    case 'move':
    case 'unary':
    case 'convert':
    case 'switch':
      return [instruction.value];
    case 'binary':
    case 'compare':
      return [instruction.left, instruction.right];
    case 'fma':
      return [instruction.left, instruction.right, instruction.addend];
    case 'pointerAdd':
      return [instruction.base, instruction.index];
    case 'beginSlot':
      return present(instruction.bytes);
    case 'load':
      return [instruction.address];
    case 'store':
      return [instruction.address, instruction.value];
    case 'copy':
      return [instruction.to, instruction.from];
    case 'zero':
      return [instruction.to];
    case 'atomic':
      return [instruction.address, instruction.value, ...present(instruction.expected)];
    case 'barrier':
      return present(instruction.vote?.predicate);
    case 'collective':
    case 'native':
      return instruction.args;
    case 'call':
      return [instruction.callee, ...instruction.args];
    case 'label':
      return [instruction.pointer];
    case 'branch':
      return [instruction.condition];
    case 'return':
      return present(instruction.value);
    case 'statement':
    case 'undefine':
    case 'special':
    case 'endSlot':
    case 'fence':
    case 'jump':
    case 'throw':
    case 'trap':
      return [];
  }
}

export function destinationOf(instruction: Instruction | Terminator): Register | undefined {
  if (instruction.op === 'barrier') return instruction.vote?.dest;
  return 'dest' in instruction ? instruction.dest : undefined;
}

function present(operand: Operand | undefined): Operand[] {
  return operand === undefined ? [] : [operand];
}

export function instructionsOf({ blocks }: IrFunction): (Instruction | Terminator)[] {
  return blocks.flatMap(({ instructions, terminator }) => [...instructions, terminator]);
}
