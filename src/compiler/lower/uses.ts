import type { Exit, Operand, Operation } from '../../ir/instruction';

/** The operands that an instruction reads. */
export function operandsOf(it: Operation | Exit): readonly (Operand | undefined)[] {
  switch (it.op) {
    case 'move':
    case 'unary':
    case 'convert':
    case 'switch':
    case 'return':
      return [it.value];
    case 'binary':
    case 'compare':
      return [it.left, it.right];
    case 'fma':
      return [it.left, it.right, it.addend];
    case 'pointerAdd':
      return [it.base, it.index];
    case 'beginSlot':
      return [it.bytes];
    case 'load':
      return [it.address];
    case 'store':
      return [it.address, it.value];
    case 'copy':
      return [it.to, it.from];
    case 'zero':
      return [it.to];
    case 'atomic':
      return [it.address, it.value, it.expected];
    case 'barrier':
      return [it.vote?.predicate];
    case 'collective':
    case 'native':
      return it.args;
    case 'call':
      return [it.callee, ...it.args];
    case 'label':
      return [it.pointer];
    case 'branch':
      return [it.condition];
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
