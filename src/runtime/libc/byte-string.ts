// The library works on byte strings: JavaScript strings with one byte in each character.

import { FaultSignal } from '../../machine/fault';
import { offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall } from '../../machine/native';

const LONGEST_STRING = 64 << 20;
/** A call takes only so many arguments. */
const PIECE_BYTES = 8192;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function toByteString(bytes: Uint8Array): string {
  if (bytes.length > LONGEST_STRING)
    throw new FaultSignal('limit', `the program has a string of more than ${LONGEST_STRING >> 20} MB`);
  let text = '';
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    text += Reflect.apply(
      String.fromCharCode,
      null,
      bytes.length > PIECE_BYTES ? bytes.subarray(at, at + PIECE_BYTES) : bytes,
    );
  return text;
}

export function toBytes(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function decode(byteString: string): string {
  return decoder.decode(toBytes(byteString));
}

export function stringArgument(call: NativeCall, index: number, most?: number): string {
  return toByteString(call.readString(call.pointer(index), most));
}

export function pathArgument(call: NativeCall, index: number): string {
  return decode(stringArgument(call, index));
}

/** Writes the terminating zero too, and gives a pointer to it. */
export function writeString(call: NativeCall, at: Pointer, text: string): Pointer {
  call.write(at, toBytes(text + '\0'));
  return offsetPointer(at, text.length);
}
