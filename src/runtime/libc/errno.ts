import { isNull, type Pointer } from '../../machine/memory/pointer';
import type { Libc } from '.';

export const Errno = {
  NoEntry: 2,
  BadDescriptor: 9,
  NoMemory: 12,
  BadAddress: 14,
  Exists: 17,
  Invalid: 22,
  IllegalSeek: 29,
  Range: 34,
} as const;

const MESSAGES: Readonly<Record<number, string>> = {
  0: 'Success',
  1: 'Operation not permitted',
  2: 'No such file or directory',
  4: 'Interrupted system call',
  5: 'Input/output error',
  9: 'Bad file descriptor',
  11: 'Resource temporarily unavailable',
  12: 'Cannot allocate memory',
  13: 'Permission denied',
  14: 'Bad address',
  16: 'Device or resource busy',
  17: 'File exists',
  19: 'No such device',
  20: 'Not a directory',
  21: 'Is a directory',
  22: 'Invalid argument',
  28: 'No space left on device',
  29: 'Illegal seek',
  33: 'Numerical argument out of domain',
  34: 'Numerical result out of range',
  35: 'Resource deadlock avoided',
  38: 'Function not implemented',
  75: 'Value too large for defined data type',
  84: 'Invalid or incomplete multibyte or wide character',
  110: 'Connection timed out',
};

export function describeError(error: number): string {
  return MESSAGES[error] ?? `Unknown error ${error}`;
}

export function errnoLocation({ state, memory }: Libc): Pointer {
  if (isNull(state.errno)) {
    state.errno = memory.allocate({ space: 'host', origin: 'runtime', size: 4 });
    memory.fill(state.errno, 0, 4);
  }
  return state.errno;
}

export function readErrno({ state, memory }: Libc): number {
  return isNull(state.errno) ? 0 : new Int32Array(memory.read(state.errno, 4).slice().buffer)[0];
}

/** Sets `errno`, and gives `result` for the native to return. */
export function fail<Result>(libc: Libc, error: number, result: Result): Result {
  libc.memory.write(errnoLocation(libc), Uint8Array.of(error, 0, 0, 0));
  return result;
}
