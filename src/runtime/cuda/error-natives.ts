// Asking about errors. None of these starts the driver or can itself fail.
import type { Pointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import type { System } from '../system';
import { ERRORS } from './error-codes';
import { errorCode, errorName, errorWithCode, markSeen, threadKey } from './failures';

const UNKNOWN_CODE = 'unrecognized error code';

/** A string that the caller's side can read and need not free. */
function constantText(system: System, { side }: NativeCall, text: string): Pointer {
  if (side === 'host') return system.libc.constantString(text);
  const { deviceStrings } = system.state.cuda;
  const { memory } = system.machine;
  let pointer = deviceStrings.get(text);
  if (!pointer) {
    pointer = memory.allocate({ space: 'global', origin: 'runtime', size: text.length + 1, readOnly: true });
    memory.write(pointer, new TextEncoder().encode(`${text}\0`));
    deviceStrings.set(text, pointer);
  }
  return pointer;
}

export function errorNatives(system: System): NativeTable {
  function lastError(call: NativeCall, clears: boolean): number {
    const { lastErrors, context } = system.state.cuda;
    const thread = threadKey(call);
    const error = lastErrors.get(thread);
    if (clears) lastErrors.delete(thread);
    if (error) markSeen(system, thread);
    if (error && error === context.sticky?.error) markSeen(system, 'any');
    return errorCode(error ?? 'Success');
  }

  return {
    cudaGetLastError: (call) => lastError(call, true),
    cudaPeekAtLastError: (call) => lastError(call, false),

    cudaGetErrorName(call) {
      const error = errorWithCode(call.int(0));
      return constantText(system, call, error ? errorName(error) : UNKNOWN_CODE);
    },

    cudaGetErrorString(call) {
      const error = errorWithCode(call.int(0));
      return constantText(system, call, error ? ERRORS[error][1] : UNKNOWN_CODE);
    },
  };
}
