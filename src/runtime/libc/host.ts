import type { Machine } from '../../machine/machine';
import type { NativeCall, NativeResult } from '../../machine/native';

/** What the C library needs from the system around it. */
export interface LibcHost {
  readonly machine: Machine;
  /** The most that `malloc` and `new` may hold on the device. */
  readonly deviceHeapLimit: number;

  /** Modelled nanoseconds since the program began, for the calling host thread. */
  readClock(call: NativeCall): number;
  /** Adds the cost of a library call to the calling host thread's time. */
  charge(call: NativeCall, nanoseconds: number): void;

  // The native returns whatever these give, which may be `WAIT` or `HALT`.
  sleep(call: NativeCall, nanoseconds: number): NativeResult;
  /** The exit handlers have already run. */
  exit(call: NativeCall, status: number): NativeResult;
  abort(call: NativeCall, reason: string): NativeResult;
  /** `message` is the byte string that belongs on standard error. */
  failDeviceAssertion(call: NativeCall, message: string): NativeResult;
  /** A read needs more standard input than there is so far. */
  waitForInput(call: NativeCall): NativeResult;

  /** Holds a kernel's output, a byte string, until it is flushed through `Libc.print`. */
  bufferDeviceOutput(call: NativeCall, bytes: string): void;
}
