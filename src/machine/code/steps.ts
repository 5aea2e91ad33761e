import type { Instruction, Operand, Register } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import type { StepInfo } from './op';

function addressesOf(instruction: Instruction): Operand[] {
  switch (instruction.op) {
    case 'load':
    case 'store':
    case 'atomic':
      return [instruction.address];
    case 'copy':
      return [instruction.from, instruction.to];
    case 'zero':
      return [instruction.to];
    default:
      return [];
  }
}

/** Registers that only ever point into the thread's own slots, or into the launch packet. */
function privatePointers({ blocks, kernel }: IrFunction): Set<Register> {
  const pointers = new Set<Register>(kernel ? [0] : []);
  const others = new Set<Register>();
  for (const instruction of blocks.flatMap(({ instructions }) => instructions)) {
    if (!('dest' in instruction) || instruction.dest === undefined) continue;
    const base = instruction.op === 'pointerAdd' ? instruction.base : undefined;
    const isPrivate = instruction.op === 'beginSlot' || (typeof base === 'number' && pointers.has(base));
    (isPrivate ? pointers : others).add(instruction.dest);
  }
  for (const register of others) pointers.delete(register);
  return pointers;
}

/**
 * The instructions before which a step begins. Besides each statement, that is each further device memory access
 * in one, so that a picture shows one access, and what follows a call into the student's own code.
 */
export function findSteps(source: IrFunction, functions: readonly IrFunction[]): Map<Instruction, StepInfo> {
  const steps = new Map<Instruction, StepInfo>();
  const own = source.side === 'device' && !source.library ? privatePointers(source) : undefined;
  const isVisible = (address: Operand) =>
    own !== undefined && !(typeof address === 'number' && own.has(address));
  let statement: StepInfo | undefined;
  let accessed = false;
  let returned = false;
  for (const instruction of source.blocks.flatMap(({ instructions }) => instructions)) {
    if (instruction.op === 'statement') {
      steps.set(instruction, (statement = { span: instruction.span, role: instruction.role, part: 'start' }));
      accessed = returned = false;
    }
    if (!statement || source.library || instruction.op === 'endSlot' || instruction.op === 'label') continue;
    const accesses = addressesOf(instruction).some(isVisible);
    if (returned) steps.set(instruction, { ...statement, part: 'after-call' });
    else if (accesses && accessed) steps.set(instruction, { ...statement, part: 'access' });
    accessed = accesses || (accessed && !returned);
    const callee = instruction.op === 'call' ? instruction.callee : undefined;
    returned =
      typeof callee === 'number' || (callee?.kind === 'function' && !functions[callee.index].library);
  }
  return steps;
}
