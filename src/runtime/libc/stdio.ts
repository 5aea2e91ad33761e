import { isNull, NULL_POINTER, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeResult, NativeTable } from '../../machine/native';
import type { Libc } from '.';
import { pathArgument, stringArgument, writeString } from './byte-string';
import { describeError, Errno, fail, readErrno } from './errno';
import { makeRoom } from '../limits';
import { allocate, reallocate } from './heap';
import { EOF } from './reader';
import { createFile, createStream, type Stream } from './state';
import {
  addStream,
  descriptorArgument,
  readBlock,
  readFrom,
  seek,
  STDERR,
  STDIN,
  STDOUT,
  streamArgument,
  streamAt,
  tell,
  writeBlock,
  writeTo,
} from './streams';

const NEWLINE = 10;
const FIRST_LINE_CAPACITY = 120;

export function stdioNatives(libc: Libc): NativeTable {
  return { ...fileNatives(libc), ...inputNatives(libc), ...outputNatives(libc), ...positionNatives(libc) };
}

function open(libc: Libc, path: string, mode: string): Stream | null {
  if (!/^[rwa]/.test(mode)) return fail(libc, Errno.Invalid, null);
  if (path === '/dev/null') return createStream('nowhere', mode);
  if (path === '/dev/stdin') return streamAt(libc, STDIN);
  if (path === '/dev/stdout') return createStream('stdout', mode);
  if (path === '/dev/stderr') return createStream('stderr', mode);

  const existing = libc.files.find(path);
  if (!existing && (mode[0] === 'r' || path === '')) return fail(libc, Errno.NoEntry, null);
  if (existing && mode.includes('x')) return fail(libc, Errno.Exists, null);
  const file = existing ?? libc.files.create(path);
  if (mode[0] === 'w') libc.files.truncate(file);
  return createStream(file, mode);
}

function fileNatives(libc: Libc): NativeTable {
  // The `FILE` is a heap allocation, so that using it after `fclose` is caught.
  function createHandle(call: NativeCall, descriptor: number): Pointer {
    const handle = call.allocate({ space: 'host', origin: 'runtime', size: 4 });
    call.store('i32', handle, descriptor);
    return handle;
  }

  function register(call: NativeCall, stream: Stream | null): Pointer {
    return stream ? createHandle(call, addStream(libc, stream)) : NULL_POINTER;
  }

  return {
    fopen(call) {
      if (isNull(call.pointer(0))) return fail(libc, Errno.BadAddress, NULL_POINTER);
      return register(call, open(libc, pathArgument(call, 0), stringArgument(call, 1)));
    },
    fdopen(call) {
      if (!libc.state.streams[call.int(0)]) return fail(libc, Errno.BadDescriptor, NULL_POINTER);
      return createHandle(call, call.int(0));
    },
    tmpfile: (call) => register(call, createStream(createFile(), 'w+')),
    freopen(call) {
      if (isNull(call.pointer(0))) return call.pointer(2);
      const stream = open(libc, pathArgument(call, 0), stringArgument(call, 1));
      libc.state.streams[descriptorArgument(call, 2)] = stream;
      return stream ? call.pointer(2) : NULL_POINTER;
    },
    fclose(call) {
      const descriptor = descriptorArgument(call, 0);
      const handle = libc.memory.describe(call.pointer(0).id);
      if (!handle?.live || !libc.state.streams[descriptor]) return fail(libc, Errno.BadDescriptor, EOF);
      libc.state.streams[descriptor] = null;
      if (handle.origin === 'runtime') call.free(handle);
      return 0;
    },
    fileno: (call) => descriptorArgument(call, 0),
    remove(call) {
      const path = pathArgument(call, 0);
      if (!libc.files.find(path)) return fail(libc, Errno.NoEntry, -1);
      libc.files.link(path, null);
      return 0;
    },
    rename(call) {
      const from = pathArgument(call, 0);
      const file = libc.files.find(from);
      if (!file) return fail(libc, Errno.NoEntry, -1);
      libc.files.link(from, null);
      libc.files.link(pathArgument(call, 1), file);
      file.written = true;
      return 0;
    },
  };
}

function inputNatives(libc: Libc): NativeTable {
  const getc = (call: NativeCall) =>
    readFrom(libc, call, streamArgument(libc, call, 0), (from) => from.take());

  function readDelimited(call: NativeCall, delimiter: number, stream: Stream): NativeResult {
    return readFrom(libc, call, stream, (reader) => {
      const line = reader.takeThrough(delimiter);
      let buffer = call.load('pointer', call.pointer(0));
      let room = isNull(buffer) ? 0 : Number(call.load('u64', call.pointer(1)));
      if (line.length >= room) {
        room = Math.max(line.length + 1, room * 2 || FIRST_LINE_CAPACITY);
        buffer = isNull(buffer) ? allocate(libc, call, 'malloc', room) : reallocate(libc, call, buffer, room);
        call.store('pointer', call.pointer(0), buffer);
        call.store('u64', call.pointer(1), BigInt(room));
      }
      if (line === '') return EOF;
      writeString(call, buffer, line);
      return line.length;
    });
  }

  return {
    getc,
    fgetc: getc,
    getchar: (call) => readFrom(libc, call, streamAt(libc, STDIN), (reader) => reader.take()),
    ungetc(call) {
      if (call.int(0) === EOF) return EOF;
      const stream = streamArgument(libc, call, 1);
      makeRoom('characters pushed back', stream.pushedBack.length);
      stream.pushedBack.push(call.int(0) & 0xff);
      stream.atEnd = false;
      return call.int(0) & 0xff;
    },
    fgets: (call) =>
      readFrom(libc, call, streamArgument(libc, call, 2), (reader) => {
        const line = reader.takeThrough(NEWLINE, call.int(1) - 1);
        if (line === '' && call.int(1) !== 1) return NULL_POINTER;
        writeString(call, call.pointer(0), line);
        return call.pointer(0);
      }),
    getline: (call) => readDelimited(call, NEWLINE, streamArgument(libc, call, 2)),
    getdelim: (call) => readDelimited(call, call.int(2) & 0xff, streamArgument(libc, call, 3)),
    fread: (call) =>
      readBlock(libc, call, streamArgument(libc, call, 3), call.pointer(0), call.size(1), call.size(2)),
  };
}

function outputNatives(libc: Libc): NativeTable {
  function putByte(call: NativeCall, stream: Stream): number {
    const byte = call.int(0) & 0xff;
    return writeTo(libc, call, stream, String.fromCharCode(byte)) ? byte : EOF;
  }
  const putc = (call: NativeCall) => putByte(call, streamArgument(libc, call, 1));

  return {
    putc,
    fputc: putc,
    putchar: (call) => putByte(call, streamAt(libc, STDOUT)),
    fputs: (call) => (writeTo(libc, call, streamArgument(libc, call, 1), stringArgument(call, 0)) ? 1 : EOF),
    puts(call) {
      const line = stringArgument(call, 0) + '\n';
      return writeTo(libc, call, streamAt(libc, STDOUT), line) ? line.length : EOF;
    },
    fwrite(call) {
      const count = call.size(2);
      return writeBlock(libc, call, streamArgument(libc, call, 3), call.pointer(0), call.size(1) * count)
        ? count
        : 0;
    },
    fflush: () => 0,
    perror(call) {
      const prefix = isNull(call.pointer(0)) ? '' : stringArgument(call, 0);
      const message = `${prefix}${prefix && ': '}${describeError(readErrno(libc))}\n`;
      writeTo(libc, call, streamAt(libc, STDERR), message);
    },
  };
}

function positionNatives(libc: Libc): NativeTable {
  function clearFlags(stream: Stream): void {
    stream.atEnd = stream.failed = false;
  }

  return {
    fseek: (call) => seek(libc, streamArgument(libc, call, 0), Number(call.long(1)), call.int(2)),
    ftell(call) {
      const stream = streamArgument(libc, call, 0);
      return typeof stream.target === 'object' ? tell(stream) : fail(libc, Errno.IllegalSeek, -1);
    },
    rewind(call) {
      const stream = streamArgument(libc, call, 0);
      seek(libc, stream, 0, 0);
      clearFlags(stream);
    },
    feof: (call) => streamArgument(libc, call, 0).atEnd,
    ferror: (call) => streamArgument(libc, call, 0).failed,
    clearerr: (call) => clearFlags(streamArgument(libc, call, 0)),
  };
}
