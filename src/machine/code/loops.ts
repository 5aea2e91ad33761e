// Which loops could be waiting for another thread, and which calls could go on for ever.
import type { Instruction, Terminator } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import { destinationOf, instructionsOf, operandsOf } from '../../ir/operands';
import type { Op } from './op';

const ALWAYS_CHANGING = new Set(['add', 'sub', 'inc', 'dec']);
const EFFECTS = new Set(['store', 'copy', 'zero', 'atomic', 'call']);

/** What a function calls. Undefined stands for a call through a pointer. */
function calleeOf(instruction: Instruction | Terminator): (number | undefined)[] {
  if (instruction.op !== 'call') return [];
  const { callee } = instruction;
  return [typeof callee !== 'number' && callee.kind === 'function' ? callee.index : undefined];
}

export class CallGraph {
  private readonly facts = new Map<number, { callees: (number | undefined)[]; watches: boolean }>();
  private readonly reached = new Map<number, Set<number | undefined>>();

  constructor(private readonly functions: readonly IrFunction[]) {}

  mayRecurse(index: number): boolean {
    return this.reachedFrom(index).has(index);
  }

  /** Whether one of these instructions, or a function that it calls, reads memory as one waits for a signal. */
  watchesMemory(instructions: readonly (Instruction | Terminator)[]): boolean {
    const callees = instructions
      .flatMap(calleeOf)
      .flatMap((it) => (it === undefined ? [] : [it, ...this.reachedFrom(it)]));
    return (
      watchesDirectly(instructions) || callees.some((it) => it !== undefined && this.factsOf(it).watches)
    );
  }

  private reachedFrom(index: number): Set<number | undefined> {
    let reached = this.reached.get(index);
    if (reached) return reached;
    this.reached.set(index, (reached = new Set(this.factsOf(index).callees)));
    for (const callee of reached)
      if (callee !== undefined) for (const next of this.factsOf(callee).callees) reached.add(next);
    return reached;
  }

  private factsOf(index: number) {
    let facts = this.facts.get(index);
    if (facts) return facts;
    const instructions = instructionsOf(this.functions[index]);
    facts = { callees: instructions.flatMap(calleeOf), watches: watchesDirectly(instructions) };
    this.facts.set(index, facts);
    return facts;
  }
}

function watchesDirectly(instructions: readonly (Instruction | Terminator)[]): boolean {
  return instructions.some((instruction) => {
    if (instruction.op !== 'atomic') return instruction.op === 'load' && instruction.volatile === true;
    const { operator, value, dest } = instruction;
    const counts =
      ALWAYS_CHANGING.has(operator) && typeof value !== 'number' && 'value' in value && !!value.value;
    return !counts && instructions.some((other) => operandsOf(other).includes(dest));
  });
}

/** Whether the ops from `start` to the back edge at `end` look as if they wait rather than work. */
export function mayWait(ops: readonly Op[], start: number, end: number, calls: CallGraph): boolean {
  const body = ops.slice(start, end + 1).map(({ instruction }) => instruction);
  if (calls.watchesMemory(body)) return true;
  if (body.some(({ op }) => EFFECTS.has(op))) return false;
  // With no effect on memory, a loop gets somewhere only through a register that one round leaves for the next.
  const read = new Set();
  return !body.some((instruction) => {
    for (const operand of operandsOf(instruction)) read.add(operand);
    return read.has(destinationOf(instruction));
  });
}

/** Whether the block that ends at `end` steps a counter, as the end of a `for` loop does. */
export function countsRounds(ops: readonly Op[], end: number): boolean {
  for (let pc = end - 1; pc >= 0 && ops[pc].ticks === 0; pc--) {
    const { instruction } = ops[pc];
    const steps =
      instruction.op === 'binary' && (instruction.operator === 'add' || instruction.operator === 'sub');
    if (steps && instruction.dest === instruction.left) return true;
  }
  return false;
}
