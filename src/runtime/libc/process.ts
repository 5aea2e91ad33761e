import { FaultSignal } from '../../machine/fault';
import { coordinates } from '../../machine/lanes';
import { isNull, NULL_POINTER } from '../../machine/memory/pointer';
import type { NativeCall, NativeResult, NativeTable } from '../../machine/native';
import { WARP_SIZE } from '../../machine/state';
import type { Libc } from '.';
import { decode, stringArgument } from './byte-string';
import { Errno, errnoLocation, fail } from './errno';
import { makeRoom } from '../limits';
import { STDERR, streamAt, writeTo } from './streams';

/** What `system` gives when the shell has no such command. */
const COMMAND_NOT_FOUND = 127 << 8;
const WINDOWS_CONSOLE_COMMAND = /^\s*(pause|cls|chcp|color|title)\b/i;
/** There is no screen to clear, and every folder exists. */
const NEEDLESS_COMMAND = /^\s*(clear|mkdir\s[^;&|]*)?\s*$/;

function failAssertion(libc: Libc, call: NativeCall): NativeResult {
  const condition = stringArgument(call, 0);
  const place = `${stringArgument(call, 1)}:${call.uint(2)}: ${stringArgument(call, 3)}`;
  const { block, index } = call.warp;
  if (block) {
    const blockIdx = coordinates(block.index, block.grid.gridDim);
    const threadIdx = coordinates(index * WARP_SIZE + call.lane, block.grid.blockDim);
    const who = `block: [${blockIdx.join()}], thread: [${threadIdx.join()}]`;
    return libc.host.failDeviceAssertion(call, `${place}: ${who} Assertion \`${condition}\` failed.\n`);
  }
  const program = libc.options.programName.replace(/^.*\//, '');
  writeTo(libc, call, streamAt(libc, STDERR), `${program}: ${place}: Assertion \`${condition}' failed.\n`);
  return libc.host.abort(call, `the assertion \`${decode(condition)}\` failed`);
}

function runCommand(call: NativeCall): number {
  if (isNull(call.pointer(0))) return 1;
  const command = decode(stringArgument(call, 0));
  if (WINDOWS_CONSOLE_COMMAND.test(command)) return COMMAND_NOT_FOUND;
  if (NEEDLESS_COMMAND.test(command)) return 0;
  throw new FaultSignal(
    'unsupported',
    `Warpwalk does not support running another program with \`system\` (\`${command}\`)`,
  );
}

export function processNatives(libc: Libc): NativeTable {
  return {
    _Exit: (call) => libc.host.exit(call, call.int(0) & 0xff),
    abort: (call) => libc.host.abort(call, 'the program called `abort`'),
    __assert_fail: (call) => failAssertion(libc, call),
    __errno_location: () => errnoLocation(libc),
    system: runCommand,

    __cxa_atexit(call) {
      makeRoom('exit handlers', libc.state.exitHandlers.length);
      libc.state.exitHandlers.push({ handler: call.pointer(0), object: call.pointer(1) });
      return 0;
    },
    __ww_next_exit_handler(call) {
      const next = libc.state.exitHandlers.pop();
      if (!next) return false;
      call.store('pointer', call.pointer(0), next.handler);
      call.store('pointer', call.pointer(1), next.object);
      return true;
    },

    getenv(call) {
      const value = libc.state.environment.get(stringArgument(call, 0));
      return value === undefined ? NULL_POINTER : libc.constantString(value);
    },
    setenv(call) {
      const { environment } = libc.state;
      const name = stringArgument(call, 0);
      if (name === '' || name.includes('=')) return fail(libc, Errno.Invalid, -1);
      makeRoom('environment variables', environment.size);
      if (call.int(2) !== 0 || !environment.has(name)) environment.set(name, stringArgument(call, 1));
      return 0;
    },
    unsetenv(call) {
      libc.state.environment.delete(stringArgument(call, 0));
      return 0;
    },
    putenv(call) {
      const [name, ...value] = stringArgument(call, 0).split('=');
      makeRoom('environment variables', libc.state.environment.size);
      if (value.length > 0) libc.state.environment.set(name, value.join('='));
      else libc.state.environment.delete(name);
      return 0;
    },

    setlocale(call) {
      const known = isNull(call.pointer(1)) || ['', 'C', 'POSIX'].includes(stringArgument(call, 1));
      return known ? libc.constantString('C') : NULL_POINTER;
    },
  };
}
