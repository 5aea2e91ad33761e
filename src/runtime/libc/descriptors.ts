// POSIX's calls on files, which share their descriptors with stdio.

import { offsetPointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import type { Libc } from '.';
import { pathArgument } from './byte-string';
import { Errno, fail } from './errno';
import { createStream, type StoredFile } from './state';
import { addStream, readBlock, seek, STDERR, streamAt, tell, writeBlock } from './streams';

const Flag = {
  WriteOnly: 1,
  ReadWrite: 2,
  Create: 0o100,
  Exclusive: 0o200,
  Truncate: 0o1000,
  Append: 0o2000,
} as const;
const REGULAR_FILE_MODE = 0o100644;

function open(libc: Libc, path: string, flags: number): number {
  const existing = libc.files.find(path);
  if (!existing && !(flags & Flag.Create)) return fail(libc, Errno.NoEntry, -1);
  if (existing && flags & Flag.Exclusive) return fail(libc, Errno.Exists, -1);
  const file = existing ?? libc.files.create(path);
  if (flags & Flag.Truncate) libc.files.truncate(file);
  const mode = flags & Flag.Append ? 'a' : flags & Flag.WriteOnly ? 'w' : 'r';
  return addStream(libc, createStream(file, flags & Flag.ReadWrite ? mode + '+' : mode));
}

function storeStatus(call: NativeCall, file: StoredFile): number {
  call.store('i64', call.pointer(1), BigInt(file.size));
  call.store('u32', offsetPointer(call.pointer(1), 8), REGULAR_FILE_MODE);
  return 0;
}

export function descriptorNatives(libc: Libc): NativeTable {
  return {
    open: (call) => open(libc, pathArgument(call, 0), call.int(1)),
    close(call) {
      if (!libc.state.streams[call.int(0)]) return fail(libc, Errno.BadDescriptor, -1);
      libc.state.streams[call.int(0)] = null;
      return 0;
    },
    read(call) {
      const stream = streamAt(libc, call.int(0));
      if (!stream.readable) return fail(libc, Errno.BadDescriptor, -1);
      // Unlike `fread`, it settles for what has been typed so far.
      const ready = typeof stream.target === 'object' ? stream.target.size - stream.position : 0;
      return readBlock(libc, call, stream, call.pointer(1), 1, Math.min(call.size(2), Math.max(ready, 1)));
    },
    write(call) {
      const bytes = call.size(2);
      return bytes === 0 || writeBlock(libc, call, streamAt(libc, call.int(0)), call.pointer(1), bytes)
        ? bytes
        : -1;
    },
    lseek(call) {
      const stream = streamAt(libc, call.int(0));
      return seek(libc, stream, Number(call.long(1)), call.int(2)) || tell(stream);
    },
    isatty: (call) => call.uint(0) <= STDERR,
    access: (call) => (libc.files.find(pathArgument(call, 0)) ? 0 : fail(libc, Errno.NoEntry, -1)),
    stat(call) {
      const file = libc.files.find(pathArgument(call, 0));
      return file ? storeStatus(call, file) : fail(libc, Errno.NoEntry, -1);
    },
    fstat(call) {
      const { target } = streamAt(libc, call.int(0));
      return typeof target === 'object' ? storeStatus(call, target) : fail(libc, Errno.BadDescriptor, -1);
    },
  };
}
