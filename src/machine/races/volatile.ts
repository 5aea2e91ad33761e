// Whether a kernel uses `volatile` to signal between warps, or only holds data in it and so still needs barriers.
import type { Operand } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import { destinationOf, operandsOf } from '../../ir/operands';

const verdicts = new WeakMap<IrFunction, boolean>();

/** A fence, an atomic, a call that cannot be followed, or a branch on a value from a volatile load. */
function signals(source: IrFunction, callees: Set<number>, isKernel: boolean): boolean {
  const steering = new Set<Operand | undefined>();
  const steers = (operand: Operand) => steering.has(operand);
  const instructions = source.blocks.flatMap((block) => block.instructions);
  for (let known = -1; known < steering.size;) {
    known = steering.size;
    for (const instruction of instructions) {
      const { op } = instruction;
      if (op === 'fence' || op === 'atomic') return true;
      if (op === 'call') {
        if (typeof instruction.callee === 'number' || instruction.callee.kind !== 'function') return true;
        callees.add(instruction.callee.index);
      }
      if ((op === 'load' && instruction.volatile) || operandsOf(instruction).some(steers))
        steering.add(destinationOf(instruction));
    }
  }
  // A helper that only hands the value back may be what its caller polls.
  const isPolled = !isKernel && !instructions.some(({ op }) => op === 'store');
  return source.blocks.some(
    ({ terminator }) => (terminator.op !== 'return' || isPolled) && operandsOf(terminator).some(steers),
  );
}

export function maySignalByVolatile(functions: readonly IrFunction[], kernel: number): boolean {
  let verdict = verdicts.get(functions[kernel]);
  if (verdict === undefined) {
    const reached = new Set([kernel]);
    verdict = false;
    for (const index of reached) verdict ||= signals(functions[index], reached, index === kernel);
    verdicts.set(functions[kernel], verdict);
  }
  return verdict;
}
