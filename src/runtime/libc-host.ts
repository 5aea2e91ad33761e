import { HALT, WAIT } from '../machine/native';
import { noteUnseen } from './cuda/failures';
import { runOf } from './cuda/kernel-run';
import { Limit } from './cuda/state';
import { callerOf, clockOf, sleep } from './host-threads';
import type { LibcHost } from './libc';
import { makeRoom } from './limits';
import type { System } from './system';

/** What the C library needs from the system: the clock, the ways to end, and the device's output buffer. */
export function libcHost(system: System): LibcHost {
  return {
    get machine() {
      return system.machine;
    },

    get deviceHeapLimit() {
      const { limits, fixedLimits } = system.state.cuda.context;
      fixedLimits.add(Limit.Heap);
      return limits[Limit.Heap];
    },

    readClock(call) {
      const host = callerOf(system, call);
      if (system.isAhead(host)) call.yieldAfter();
      return clockOf(system, host);
    },

    charge(call, nanoseconds) {
      if (call.side === 'host') callerOf(system, call).offsetNs += nanoseconds;
    },

    sleep(call, nanoseconds) {
      sleep(system, call, nanoseconds);
      return 0;
    },

    exit(_call, status) {
      system.exit(status & 0xff);
      return HALT;
    },

    abort(call, reason) {
      system.stop({ status: 'crashed', reason, span: call.span });
      return HALT;
    },

    failDeviceAssertion(call, message) {
      const failure = { error: 'Assert', why: 'an assertion failed in a kernel' } as const;
      const run = runOf(system, call);
      run.failure = failure;
      run.assertion = message;
      noteUnseen(system, { ...failure, call: 'the kernel', span: call.span, thread: 'any' });
      return HALT;
    },

    waitForInput(call) {
      callerOf(system, call).wait = { kind: 'input' };
      return WAIT;
    },

    bufferDeviceOutput(call, bytes) {
      system.state.cuda.context.fixedLimits.add(Limit.PrintfBuffer);
      const run = runOf(system, call);
      makeRoom(
        'characters from kernels waiting to be printed',
        run.printed.length + system.state.cuda.context.printed.length,
      );
      run.printed += bytes;
    },
  };
}
