import type { Pointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeResult } from '../../machine/native';
import type { Libc } from '.';
import { toByteString, toBytes } from './byte-string';
import { Errno, fail } from './errno';
import { makeRoom } from '../limits';
import { formOf } from './input-forms';
import { InputNeeded, Reader } from './reader';
import { createStream, type Stream } from './state';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

const NOTHING = new Uint8Array();
const TRANSFER_NANOSECONDS = 20;
const NANOSECONDS_PER_BYTE = 1;

/** A descriptor that is not open gives a stream on which everything fails. */
export function streamAt(libc: Libc, descriptor: number): Stream {
  return libc.state.streams[descriptor] ?? { ...createStream('nowhere', 'r'), readable: false };
}

/** Gives its descriptor. */
export function addStream({ state: { streams } }: Libc, stream: Stream): number {
  const vacant = streams.indexOf(null, STDERR + 1);
  const descriptor = vacant < 0 ? streams.length : vacant;
  makeRoom('open files', descriptor);
  streams[descriptor] = stream;
  return descriptor;
}

export function descriptorArgument(call: NativeCall, index: number): number {
  return call.load('i32', call.pointer(index));
}

export function streamArgument(libc: Libc, call: NativeCall, index: number): Stream {
  return streamAt(libc, descriptorArgument(call, index));
}

/** Gives false if the stream is not for writing. */
export function writeTo(libc: Libc, call: NativeCall, stream: Stream, data: string | Uint8Array): boolean {
  const { target } = stream;
  if (!stream.writable) {
    stream.failed = true;
    return fail(libc, Errno.BadDescriptor, false);
  }
  libc.host.charge(call, TRANSFER_NANOSECONDS + data.length * NANOSECONDS_PER_BYTE);
  if (typeof target === 'object') {
    const position = stream.appending ? target.size : stream.position;
    stream.position = position + data.length;
    libc.files.write(target, position, typeof data === 'string' ? toBytes(data) : data.slice());
  } else if (target !== 'nowhere') {
    libc.print(target, typeof data === 'string' ? data : toByteString(data), call.span, 'host');
  }
  return true;
}

/** Runs `read` on the stream. If it needs input that has not been typed, the stream stays as it was. */
export function readFrom(
  libc: Libc,
  call: NativeCall,
  stream: Stream,
  read: (reader: Reader) => NativeResult,
): NativeResult {
  const { target } = stream;
  if (!stream.readable) {
    stream.failed = true;
    return fail(libc, Errno.BadDescriptor, read(new Reader(NOTHING)));
  }
  const file = typeof target === 'object' ? target : undefined;
  const bytes = file ? libc.files.contents(file) : NOTHING;
  if (file?.unread && bytes.length > 0) {
    const form = formOf(bytes);
    if (form && call.span) libc.state.oddInputs.push({ name: file.unread, form, span: call.span });
    file.unread = undefined;
  }
  const reader = new Reader(bytes, stream.position, [...stream.pushedBack], file?.growing);
  try {
    const result = read(reader);
    stream.position = reader.position;
    stream.pushedBack = reader.pushedBack;
    stream.atEnd ||= reader.sawEnd;
    libc.host.charge(call, TRANSFER_NANOSECONDS + reader.taken * NANOSECONDS_PER_BYTE);
    return result;
  } catch (error) {
    if (error instanceof InputNeeded) return libc.host.waitForInput(call);
    throw error;
  }
}

/** Gives the number of whole items read. */
export function readBlock(
  libc: Libc,
  call: NativeCall,
  stream: Stream,
  to: Pointer,
  size: number,
  count: number,
): NativeResult {
  return readFrom(libc, call, stream, (reader) => {
    const block = reader.takeBlock(size * count);
    if (block.length === 0) return 0;
    call.write(to, block);
    return Math.floor(block.length / size);
  });
}

export function writeBlock(
  libc: Libc,
  call: NativeCall,
  stream: Stream,
  from: Pointer,
  bytes: number,
): boolean {
  // Structs go to files with their padding, which nothing wrote.
  const purpose = typeof stream.target === 'object' ? 'copying' : 'using';
  return bytes > 0 && writeTo(libc, call, stream, call.read(from, bytes, purpose));
}

export function tell(stream: Stream): number {
  return stream.position - stream.pushedBack.length;
}

/** Gives 0, or -1 on failure. `origin` is `SEEK_SET`, `SEEK_CUR` or `SEEK_END`. */
export function seek(libc: Libc, stream: Stream, offset: number, origin: number): number {
  const { target } = stream;
  if (typeof target !== 'object' || target === libc.state.standardInput)
    return fail(libc, Errno.IllegalSeek, -1);
  const position = [0, tell(stream), target.size][origin] + offset;
  if (!(position >= 0)) return fail(libc, Errno.Invalid, -1);
  stream.position = position;
  stream.pushedBack = [];
  stream.atEnd = false;
  return 0;
}
