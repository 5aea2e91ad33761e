import { isNull, NULL_POINTER, offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { BulkNative, NativeCall, NativeTable } from '../../machine/native';
import type { Libc } from '.';
import { stringArgument, writeString } from './byte-string';
import { toLower } from './ctype';
import { describeError } from './errno';
import { duplicate } from './heap';

/** About 10 GB/s, as one core moves memory. */
const NANOSECONDS_PER_BYTE = 0.1;

export function stringNatives(libc: Libc): NativeTable {
  return { ...memoryNatives(libc), ...copyNatives(libc), ...searchNatives, ...tokenNatives(libc) };
}

/** For a function that takes a destination first and a length third. */
function inBulk(run: (call: NativeCall) => Pointer): BulkNative {
  return Object.assign(run, {
    fills: (call: NativeCall): [Pointer, number] => [call.pointer(0), call.size(2)],
  });
}

function memoryNatives(libc: Libc): NativeTable {
  function charge(call: NativeCall, bytes: number): void {
    if (call.side === 'host') libc.host.charge(call, bytes * NANOSECONDS_PER_BYTE);
  }

  function copy(call: NativeCall): Pointer {
    const [to, bytes] = [call.pointer(0), call.size(2)];
    if (bytes > 0) call.copy(to, call.pointer(1), bytes);
    charge(call, bytes);
    return to;
  }

  function fill(call: NativeCall, byte: number, bytes: number): Pointer {
    if (bytes > 0) call.fill(call.pointer(0), byte & 0xff, bytes);
    charge(call, bytes);
    return call.pointer(0);
  }

  return {
    memcpy: inBulk(copy),
    memmove: inBulk(copy),
    memset: inBulk((call) => fill(call, call.int(1), call.size(2))),
    bzero: (call) => void fill(call, 0, call.size(1)),
    memcmp(call) {
      const bytes = call.size(2);
      if (bytes === 0) return 0;
      charge(call, bytes);
      return compare(call.read(call.pointer(0), bytes), call.read(call.pointer(1), bytes));
    },
    memchr(call) {
      if (call.size(2) === 0) return NULL_POINTER;
      // What lies past the match need not have been written.
      return found(call, call.read(call.pointer(0), call.size(2), 'copying').indexOf(call.int(1) & 0xff));
    },
  };
}

function copyNatives(libc: Libc): NativeTable {
  function append(call: NativeCall, most?: number): Pointer {
    const to = call.pointer(0);
    writeString(call, offsetPointer(to, call.readString(to).length), stringArgument(call, 1, most));
    return to;
  }

  return {
    strcpy(call) {
      writeString(call, call.pointer(0), stringArgument(call, 1));
      return call.pointer(0);
    },
    stpcpy: (call) => writeString(call, call.pointer(0), stringArgument(call, 1)),
    strncpy(call) {
      const [to, room] = [call.pointer(0), call.size(2)];
      const text = call.readString(call.pointer(1), room).slice();
      if (room > 0) call.fill(to, 0, room);
      if (text.length > 0) call.write(to, text);
      return to;
    },
    strcat: (call) => append(call),
    strncat: (call) => append(call, call.size(2)),
    strdup: (call) => duplicate(libc, call, stringArgument(call, 0)),
    strndup: (call) => duplicate(libc, call, stringArgument(call, 0, call.size(1))),
    strerror: (call) => libc.constantString(describeError(call.int(0))),
  };
}

/** The first difference between two runs of bytes; the shorter ends in a zero. */
function compare(a: Uint8Array, b: Uint8Array): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a[i] ?? 0) - (b[i] ?? 0);
}

function compareStrings(call: NativeCall, most?: number): number {
  return compare(call.readString(call.pointer(0), most), call.readString(call.pointer(1), most));
}

function compareCaseless(call: NativeCall, most?: number): number {
  const lowered = (index: number) => call.readString(call.pointer(index), most).map(toLower);
  return compare(lowered(0), lowered(1));
}

/** A pointer into argument 0, or null for the index -1. */
function found(call: NativeCall, index: number): Pointer {
  return index < 0 ? NULL_POINTER : offsetPointer(call.pointer(0), index);
}

/** Skips the bytes that are in argument 1's set, or those that are not. */
function skip(call: NativeCall, text: Pointer, inSet: boolean): Pointer {
  const set = call.readString(call.pointer(1));
  for (let at = text; ; at = offsetPointer(at, 1)) {
    const byte = call.load('u8', at);
    if (byte === 0 || set.includes(byte) !== inSet) return at;
  }
}

function spanLength(call: NativeCall, inSet: boolean): number {
  return skip(call, call.pointer(0), inSet).address - call.pointer(0).address;
}

function findByte(call: NativeCall, search: 'indexOf' | 'lastIndexOf'): Pointer {
  const text = call.readString(call.pointer(0));
  const byte = call.int(1) & 0xff;
  return found(call, byte === 0 ? text.length : text[search](byte));
}

const searchNatives: NativeTable = {
  strlen: (call) => call.readString(call.pointer(0)).length,
  strnlen: (call) => call.readString(call.pointer(0), call.size(1)).length,
  strcmp: (call) => compareStrings(call),
  strcoll: (call) => compareStrings(call),
  strncmp: (call) => compareStrings(call, call.size(2)),
  strcasecmp: (call) => compareCaseless(call),
  strncasecmp: (call) => compareCaseless(call, call.size(2)),
  strchr: (call) => findByte(call, 'indexOf'),
  strrchr: (call) => findByte(call, 'lastIndexOf'),
  strstr: (call) => found(call, stringArgument(call, 0).indexOf(stringArgument(call, 1))),
  strspn: (call) => spanLength(call, true),
  strcspn: (call) => spanLength(call, false),
  strpbrk(call) {
    const match = skip(call, call.pointer(0), false);
    return call.load('u8', match) === 0 ? NULL_POINTER : match;
  },
};

function tokenNatives(libc: Libc): NativeTable {
  /** Ends the token at the next separator. Gives what follows that, or null at the end of the text. */
  function cut(call: NativeCall, token: Pointer): Pointer {
    const end = skip(call, token, false);
    if (call.load('u8', end) === 0) return NULL_POINTER;
    call.store('u8', end, 0);
    return offsetPointer(end, 1);
  }

  function nextToken(call: NativeCall, text: Pointer): [token: Pointer, rest: Pointer] {
    const token = isNull(text) ? text : skip(call, text, true);
    return isNull(token) || call.load('u8', token) === 0
      ? [NULL_POINTER, NULL_POINTER]
      : [token, cut(call, token)];
  }

  return {
    strtok(call) {
      const [token, rest] = nextToken(call, isNull(call.pointer(0)) ? libc.state.nextToken : call.pointer(0));
      libc.state.nextToken = rest;
      return token;
    },
    strtok_r(call) {
      const text = isNull(call.pointer(0)) ? call.load('pointer', call.pointer(2)) : call.pointer(0);
      const [token, rest] = nextToken(call, text);
      call.store('pointer', call.pointer(2), rest);
      return token;
    },
    strsep(call) {
      const token = call.load('pointer', call.pointer(0));
      if (!isNull(token)) call.store('pointer', call.pointer(0), cut(call, token));
      return token;
    },
  };
}
