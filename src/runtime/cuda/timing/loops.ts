// The loops of an IR function, as far as unrolling needs to know them.
import type { Instruction, Operand, Register, Terminator } from '../../../ir/instruction';
import type { IrFunction } from '../../../ir/module';
import { destinationOf, operandsOf } from '../../../ir/operands';

export interface LoopShape {
  /** Its blocks are those from the header to this one, which jumps back. */
  readonly latch: number;
  /** Each register that it assigns, with its step if it is a counter: NaN if the step is not a constant. */
  readonly assigned: ReadonlyMap<Register, number | undefined>;
  readonly writesMemory: boolean;
  /** It has one way out, and its test is of a counter with a constant step. */
  readonly counted: boolean;
  /** What its `#pragma unroll` asks for, where 0 is every round. */
  readonly unroll?: number;
}

const WRITES = new Set<Instruction['op']>(['store', 'copy', 'zero', 'atomic', 'barrier', 'call']);

export function targetsOf(terminator: Terminator): number[] {
  if (terminator.op === 'jump') return [terminator.target];
  if (terminator.op === 'branch') return [terminator.ifTrue, terminator.ifFalse];
  if (terminator.op !== 'switch') return [];
  return [...terminator.cases.map(({ target }) => target), terminator.otherwise];
}

const STEADY = new Set<Instruction['op']>(['special', 'move', 'binary', 'convert']);

/** The registers that may hold something else in each round. */
function varyingIn(instructions: readonly Instruction[]): Set<Operand | undefined> {
  const dests = instructions.map(destinationOf);
  const varying = new Set<Operand | undefined>(dests);
  instructions.forEach((instruction, index) => {
    const once = dests.indexOf(dests[index]) === dests.lastIndexOf(dests[index]);
    if (
      once &&
      STEADY.has(instruction.op) &&
      !operandsOf(instruction).some((operand) => varying.has(operand))
    )
      varying.delete(dests[index]);
  });
  return varying;
}

function stepOf(
  instruction: Instruction,
  { registers }: IrFunction,
  varying: ReadonlySet<unknown>,
): number | undefined {
  if (varying.has(operandsOf(instruction)[1])) return undefined;
  if (instruction.op === 'pointerAdd' && instruction.base === instruction.dest) {
    const { index, scale } = instruction;
    return typeof index === 'object' && 'value' in index ? Number(index.value) * scale : NaN;
  }
  if (instruction.op !== 'binary' || instruction.left !== instruction.dest) return undefined;
  const { operator, right, dest } = instruction;
  if ((operator !== 'add' && operator !== 'sub') || registers[dest].startsWith('f')) return undefined;
  return typeof right === 'object' && 'value' in right
    ? Number(right.value) * (operator === 'add' ? 1 : -1)
    : NaN;
}

function describe(source: IrFunction, header: number, latch: number): LoopShape {
  const blocks = source.blocks.slice(header, latch + 1);
  const instructions = blocks.flatMap((block) => block.instructions);
  const assigned = new Map<Register, number | undefined>();
  const varying = varyingIn(instructions);
  for (const instruction of instructions) {
    const dest = destinationOf(instruction);
    if (dest !== undefined)
      assigned.set(dest, assigned.has(dest) ? undefined : stepOf(instruction, source, varying));
  }
  const exits = blocks.filter(
    ({ terminator }) => terminator.op === 'return' || targetsOf(terminator).some((target) => target > latch),
  );
  const testsCounter = (test: Instruction) =>
    test.op === 'compare' &&
    [test.left, test.right].some((side) => typeof side === 'number' && assigned.get(side));
  const { terminator } = source.blocks[latch];
  return {
    latch,
    unroll: terminator.op === 'jump' ? terminator.unroll : undefined,
    assigned,
    writesMemory: instructions.some(({ op }) => WRITES.has(op)),
    counted: exits.length === 1 && exits[0].instructions.some(testsCounter),
  };
}

const shapes = new WeakMap<IrFunction, ReadonlyMap<number, LoopShape>>();

/** By header. */
export function loopsOf(source: IrFunction): ReadonlyMap<number, LoopShape> {
  let loops = shapes.get(source);
  if (!loops) {
    const latches = new Map<number, number>();
    source.blocks.forEach(({ terminator }, index) => {
      for (const target of targetsOf(terminator)) if (target <= index) latches.set(target, index);
    });
    loops = new Map([...latches].map(([header, latch]) => [header, describe(source, header, latch)]));
    shapes.set(source, loops);
  }
  return loops;
}
