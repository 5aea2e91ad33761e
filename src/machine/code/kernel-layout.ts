import type { Constant, Operand } from '../../ir/instruction';
import { instructionsOf, operandsOf } from '../../ir/operands';
import { roundUp } from '../../ir/round-up';
import type { Program } from './program';

export interface KernelLayout {
  readonly staticSharedBytes: number;
  /** Where in a block's shared memory each variable that the kernel can reach lies, by allocation id. */
  readonly sharedOffsets: ReadonlyMap<number, number>;
  /** The id of the `extern __shared__` allocation, or 0, and its offset. */
  readonly dynamicSharedId: number;
  readonly dynamicSharedOffset: number;
}

function isConstant(operand: Operand): operand is Constant {
  return typeof operand !== 'number';
}

/** Any of these may be the target of a call through a pointer. */
function addressTakenFunctions(program: Program): number[] {
  const inData = program.module.globals.flatMap(({ pointers = [] }) => pointers.map(({ target }) => target));
  const inCode = program.functions
    .flatMap(instructionsOf)
    .flatMap((instruction) => (instruction.op === 'call' ? instruction.args : operandsOf(instruction)));
  return [...inData, ...inCode.filter(isConstant)].flatMap((c) => (c.kind === 'function' ? [c.index] : []));
}

function reachableGlobals(program: Program, kernel: number): number[] {
  const functions = new Set([kernel]);
  const globals = new Set<number>();
  let indirectTargets: number[] | undefined;
  const reach = (index: number) => {
    const { side, kernel: isKernel } = program.functions[index];
    if (side === 'device' && !isKernel) functions.add(index);
  };
  for (const index of functions) {
    for (const instruction of instructionsOf(program.functions[index])) {
      if (instruction.op === 'call' && !isConstant(instruction.callee)) {
        (indirectTargets ??= addressTakenFunctions(program)).forEach(reach);
      }
      for (const constant of operandsOf(instruction).filter(isConstant)) {
        if (constant.kind === 'function') reach(constant.index);
        if (constant.kind === 'global') globals.add(constant.index);
      }
    }
  }
  return [...globals].sort((a, b) => a - b);
}

export function layOutKernel(program: Program, kernel: number): KernelLayout {
  const sharedOffsets = new Map<number, number>();
  let staticSharedBytes = 0;
  let end = 0;
  let dynamicSharedId = 0;
  for (const index of reachableGlobals(program, kernel)) {
    const { space, size, align } = program.module.globals[index];
    if (space === 'dynamic-shared') dynamicSharedId = program.globals[index].id;
    if (space !== 'shared') continue;
    // The card packs them. We start each on a 16-byte boundary, so that an aligned pointer has aligned bytes.
    sharedOffsets.set(program.globals[index].id, end);
    end += roundUp(size, 16);
    staticSharedBytes = roundUp(staticSharedBytes, align) + size;
  }
  if (dynamicSharedId !== 0) sharedOffsets.set(dynamicSharedId, end);
  return { staticSharedBytes, sharedOffsets, dynamicSharedId, dynamicSharedOffset: end };
}
