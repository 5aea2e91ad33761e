// The library works on byte strings: JavaScript strings with one byte in each character.

import { offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall } from '../../machine/native';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function toByteString(bytes: Uint8Array): string {
  let text = '';
  for (let i = 0; i < bytes.length; i++) text += String.fromCharCode(bytes[i]);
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
