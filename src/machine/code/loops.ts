// Which loops could be waiting for another thread, and which calls could go on for ever.
import type { Instruction, Terminator } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import { destinationOf, instructionsOf, operandsOf } from '../../ir/operands';
import type { Op } from './op';

const ALWAYS_CHANGING = new Set(['add', 'sub', 'inc', 'dec']);
const EFFECTS = new Set(['store', 'copy', 'zero', 'atomic', 'call']);

/** Calls through pointers are left out. */
function calleesIn(instructions: readonly (Instruction | Terminator)[]): number[] {
  return instructions.flatMap((it) =>
    it.op === 'call' && typeof it.callee !== 'number' && it.callee.kind === 'function' ? it.callee.index : [],
  );
}

/** Shared by functions that all reach each other. */
interface Facts {
  readonly recursive: boolean;
  readonly watches: boolean;
}

interface Visit {
  readonly index: number;
  readonly instructions: readonly (Instruction | Terminator)[];
  readonly callees: readonly number[];
  followed: number;
}

export class CallGraph {
  private readonly facts: (Facts | undefined)[] = [];

  constructor(private readonly functions: readonly IrFunction[]) {}

  mayRecurse(index: number): boolean {
    return this.factsOf(index)?.recursive === true;
  }

  /** Whether one of these instructions, or a function that it calls, reads memory as one waits for a signal. */
  watchesMemory(instructions: readonly (Instruction | Terminator)[]): boolean {
    return watchesDirectly(instructions) || calleesIn(instructions).some((it) => this.factsOf(it)?.watches);
  }

  private factsOf(index: number): Facts | undefined {
    if (!this.facts[index]) this.findCycles(index);
    return this.facts[index];
  }

  /** The path-based search for strongly connected components, on a stack of its own since chains can be long. */
  private findCycles(start: number): void {
    const [path, unsettled, cycleStarts]: [Visit[], Visit[], number[]] = [[], [], []];
    const places = new Map<number, number>();
    const enter = (index: number) => {
      const instructions = instructionsOf(this.functions[index]);
      const visit = { index, instructions, callees: calleesIn(instructions), followed: 0 };
      places.set(index, unsettled.length);
      cycleStarts.push(unsettled.length);
      unsettled.push(visit);
      path.push(visit);
    };
    enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const callee = visit.callees.at(visit.followed++);
      if (callee === undefined) {
        path.pop();
        if (cycleStarts.at(-1) === places.get(visit.index))
          this.settle(unsettled.splice(cycleStarts.pop() ?? 0));
      } else if (!this.facts[callee]) {
        const place = places.get(callee);
        if (place === undefined) enter(callee);
        else while (cycleStarts[cycleStarts.length - 1] > place) cycleStarts.pop();
      }
    }
  }

  private settle(members: readonly Visit[]): void {
    const facts = {
      recursive: members.length > 1 || members[0].callees.includes(members[0].index),
      watches: members.some(
        ({ instructions, callees }) =>
          watchesDirectly(instructions) || callees.some((it) => this.facts[it]?.watches),
      ),
    };
    for (const { index } of members) this.facts[index] = facts;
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
