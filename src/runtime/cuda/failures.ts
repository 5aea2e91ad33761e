// Failed calls, and whether the program ever looks at them.
import type { Instruction, Register } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import { destinationOf, operandsOf } from '../../ir/operands';
import type { NativeCall } from '../../machine/native';
import { WARP_SIZE } from '../../machine/state';
import type { System } from '../system';
import { type ErrorName, ERRORS } from './error-codes';
import type { Failure, UnseenFailure } from './state';
import { targetsOf } from './timing/loops';

/** Thrown by a call that fails. `explained` means that a finding already covers it. */
export class ApiError extends Error implements Failure {
  constructor(
    readonly error: ErrorName,
    readonly why: string,
    readonly explained = false,
    readonly cure?: string,
  ) {
    super(why);
  }
}

export function invalidValue(why: string, cure?: string): ApiError {
  return new ApiError('InvalidValue', why, false, cure);
}

export function errorCode(error: ErrorName): number {
  return ERRORS[error][0];
}

export function errorName(error: ErrorName): string {
  return error === 'Success' ? 'cudaSuccess' : `cudaError${error}`;
}

export function errorWithCode(code: number): ErrorName | undefined {
  return (Object.keys(ERRORS) as ErrorName[]).find((name) => errorCode(name) === code);
}

/** Tells every host and device thread of a run apart. */
export function threadKey({ warp, lane }: NativeCall): number {
  return warp.id * WARP_SIZE + lane;
}

/** Follows the result of `call` and its copies along every path, until each is overwritten. */
function isRead({ blocks }: IrFunction, call: Instruction, result: Register): boolean {
  const home = blocks.findIndex(({ instructions }) => instructions.includes(call));
  const pending = [{ block: home, start: blocks[home].instructions.indexOf(call) + 1, holder: result }];
  const seen = new Set<string>();
  for (const { block, start, holder } of pending) {
    const key = `${block} ${start} ${holder}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const { instructions, terminator } = blocks[block];
    let at = start;
    for (; at < instructions.length; at++) {
      const instruction = instructions[at];
      if (operandsOf(instruction).includes(holder)) {
        if (instruction.op !== 'move') return true;
        pending.push({ block, start: at + 1, holder: instruction.dest });
      }
      // A handler might read it.
      if (instruction.op === 'call' && instruction.unwind)
        pending.push({ block: instruction.unwind.block, start: 0, holder });
      if (destinationOf(instruction) === holder) break;
    }
    if (at < instructions.length) continue;
    if (operandsOf(terminator).includes(holder) || terminator.op === 'throw') return true;
    for (const target of targetsOf(terminator)) pending.push({ block: target, start: 0, holder });
  }
  return false;
}

/** Whether any code reads the call's result, or a copy of it. It errs towards yes. */
export function resultIsUsed({ machine }: System, { warp, lane }: NativeCall): boolean {
  const group = warp.groups.find(({ mask }) => (mask >>> lane) & 1);
  const [caller] = group ? machine.frames.walk(group) : [];
  if (caller?.op.instruction.op !== 'native') return true;
  const { dest } = caller.op.instruction;
  return dest !== undefined && isRead(caller.code.source, caller.op.instruction, dest);
}

export function noteUnseen({ state, machine }: System, failure: Omit<UnseenFailure, 'step' | 'count'>): void {
  const { span, error } = failure;
  const known = state.cuda.unseen.find(
    (other) => other.error === error && other.span?.line === span?.line && other.span?.file === span?.file,
  );
  if (!known) state.cuda.unseen.push({ ...failure, step: machine.state.step, count: 1 });
  else known.count++;
}

export function markSeen({ state: { cuda } }: System, thread: UnseenFailure['thread']): void {
  cuda.unseen = cuda.unseen.filter((failure) => failure.thread !== thread);
}
