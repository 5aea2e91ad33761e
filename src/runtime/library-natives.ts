// What the C++ library calls when a program breaks a rule that no memory check would notice, or needs what we lack.
import { FaultSignal } from '../machine/fault';
import type { NativeTable } from '../machine/native';
import { stringArgument } from './libc/byte-string';

export const libraryNatives: NativeTable = {
  __ww_report_unsupported(call) {
    throw new FaultSignal('unsupported', `Warpwalk does not support ${stringArgument(call, 0)}`);
  },
  __ww_report_misuse(call) {
    const message = stringArgument(call, 0)
      .replace('{index}', String(call.long(2)))
      .replace('{size}', String(call.long(3)));
    call.report('out-of-bounds', { type: 'misuse', message, help: stringArgument(call, 1) });
  },
};
