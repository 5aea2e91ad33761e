// Which registers of a function still matter before each of its ops.
import type { Register } from '../../ir/instruction';
import { destinationOf, operandsOf } from '../../ir/operands';
import { type Span, spanContains } from '../../ir/span';
import { type Code, type Op, Opcode } from './op';

/** One bit for each register. */
export type RegisterSet = bigint;

export function hasRegister(set: RegisterSet, register: Register): boolean {
  return ((set >> BigInt(register)) & 1n) === 1n;
}

export function registersIn(set: RegisterSet): Register[] {
  const bits = set.toString(2);
  const registers = [];
  for (let at = bits.lastIndexOf('1'); at >= 0; at = at === 0 ? -1 : bits.lastIndexOf('1', at - 1))
    registers.push(bits.length - 1 - at);
  return registers;
}

/** Where an op may go next, an exception's landing included. */
export function successorsOf(op: Op, pc: number): number[] {
  const targets = op.code === Opcode.Call ? [op.otherwise] : [op.target, op.otherwise];
  if (op.cases) targets.push(...op.cases.values());
  if (op.ticks === 0) targets.push(pc + 1);
  return targets.filter((target) => target >= 0);
}

function comesAfter(statement: Span, name: Span): boolean {
  return statement.line > name.line || (statement.line === name.line && statement.column > name.column);
}

/** For each op, the variables that the debugger would show there. */
function variablesOnShow({ source, ops }: Code): RegisterSet[] {
  let shown = 0n;
  return ops.map(({ step }) => {
    if (step?.part !== 'start') return shown;
    shown = 0n;
    for (const { home, scope, span, parameter } of source.variables) {
      if (!('register' in home) || !spanContains(scope, step.span)) continue;
      if (parameter || comesAfter(step.span, span)) shown |= 1n << BigInt(home.register);
    }
    return shown;
  });
}

function solve({ ops }: Code, alsoRead: readonly RegisterSet[]): RegisterSet[] {
  const effects = ops.map((op, pc) => {
    const dest = destinationOf(op.instruction);
    let read = alsoRead[pc] ?? 0n;
    for (const operand of operandsOf(op.instruction))
      if (typeof operand === 'number') read |= 1n << BigInt(operand);
    return { read, written: dest === undefined ? 0n : 1n << BigInt(dest), next: successorsOf(op, pc) };
  });
  const live = ops.map(() => 0n);
  for (let changed = true; changed;) {
    changed = false;
    for (let pc = ops.length - 1; pc >= 0; pc--) {
      const { read, written, next } = effects[pc];
      let after = 0n;
      for (const successor of next) after |= live[successor];
      const before = (after & ~written) | read;
      changed ||= before !== live[pc];
      live[pc] = before;
    }
  }
  return live;
}

const ONLY_COMPUTES = new Set(['move', 'unary', 'binary', 'compare', 'convert', 'fma', 'pointerAdd']);

const steeringByLoop = new WeakMap<Op, RegisterSet[]>();

/** The registers on which a branch, an access or a call among the ops from `start` to `backEdge` depends. */
export function steersLoop({ ops }: Code, start: number, backEdge: Op): RegisterSet {
  let byStart = steeringByLoop.get(backEdge);
  if (!byStart) steeringByLoop.set(backEdge, (byStart = []));
  return (byStart[start] ??= findSteering(ops.slice(start, ops.indexOf(backEdge) + 1)));
}

function findSteering(ops: readonly Op[]): RegisterSet {
  const body = ops.map(({ instruction }) => instruction);
  let steering = 0n;
  for (let known = -1n; known !== steering;) {
    known = steering;
    for (const instruction of body) {
      const dest = destinationOf(instruction);
      if (ONLY_COMPUTES.has(instruction.op) && dest !== undefined && !hasRegister(steering, dest)) continue;
      for (const operand of operandsOf(instruction))
        if (typeof operand === 'number') steering |= 1n << BigInt(operand);
    }
  }
  return steering;
}

function cached(compute: (code: Code) => RegisterSet[]): (code: Code, pc: number) => RegisterSet {
  const known = new WeakMap<Code, RegisterSet[]>();
  return (code, pc) => {
    let sets = known.get(code);
    if (!sets) known.set(code, (sets = compute(code)));
    return sets[pc];
  };
}

/** The registers that some later op may read. */
export const liveBefore = cached((code) => solve(code, []));

/** The same, and those that the debugger may still show. */
export const keptBefore = cached((code) => solve(code, variablesOnShow(code)));
