// Failed calls, and whether the program ever looks at them.
import type { Register } from '../../ir/instruction';
import type { IrFunction } from '../../ir/module';
import { operandsOf } from '../../ir/operands';
import type { NativeCall } from '../../machine/native';
import { WARP_SIZE } from '../../machine/state';
import type { System } from '../system';
import { type ErrorName, ERRORS } from './error-codes';
import type { Failure, UnseenFailure } from './state';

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

function isRead({ blocks }: IrFunction, result: Register): boolean {
  const instructions = blocks.flatMap(({ instructions, terminator }) => [...instructions, terminator]);
  const holders = new Set([result]);
  for (const holder of holders) {
    for (const instruction of instructions) {
      if (!operandsOf(instruction).includes(holder)) continue;
      if (instruction.op !== 'move') return true;
      holders.add(instruction.dest);
    }
  }
  return false;
}

/** Whether any code reads the call's result, or a copy of it. It errs towards yes. */
export function resultIsUsed({ machine }: System, { warp, lane }: NativeCall): boolean {
  const group = warp.groups.find(({ mask }) => (mask >>> lane) & 1);
  const [caller] = group ? machine.frames.walk(group) : [];
  if (caller?.op.instruction.op !== 'native') return true;
  const { dest } = caller.op.instruction;
  return dest !== undefined && isRead(caller.code.source, dest);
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
