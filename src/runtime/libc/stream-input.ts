// The common cases of `cin >> number` and `getline` in one call each, in place of one call for each character.
import type { NativeCall, NativeTable } from '../../machine/native';
import type { Libc } from '.';
import { toBytes } from './byte-string';
import { isSpace } from './ctype';
import { plainReal, SHORT_DECIMAL } from './parse-number';
import type { Reader } from './reader';
import { readFrom, streamArgument } from './streams';

const IN_NUMBER = new Set(toBytes('0123456789+-.eE'));

/** Takes the next number if `accept` does. Anything odd, such as a number that ends the file, stays unread. */
function takeNumber(reader: Reader, accept: (text: string) => boolean): boolean {
  const rewind = reader.mark();
  reader.takeWhile(isSpace);
  const text = reader.takeWhile((byte) => IN_NUMBER.has(byte));
  if (!reader.sawEnd && accept(text)) return true;
  rewind();
  return false;
}

export function streamInputNatives(libc: Libc): NativeTable {
  const read = (call: NativeCall, accept: (text: string) => boolean) =>
    readFrom(libc, call, streamArgument(libc, call, 0), (reader) => takeNumber(reader, accept));

  return {
    __ww_read_integer: (call) =>
      read(call, (text) => {
        const value = Number(text);
        if (!SHORT_DECIMAL.test(text) || value < call.float(2) || value > call.float(3)) return false;
        call.store('i64', call.pointer(1), BigInt(value));
        return true;
      }),
    __ww_read_real: (call) =>
      read(call, (text) => {
        const value = plainReal(text, call.int(2) !== 0);
        if (value !== undefined) call.store('f64', call.pointer(1), value);
        return value !== undefined;
      }),
    __ww_read_until: (call) =>
      readFrom(libc, call, streamArgument(libc, call, 0), (reader) => {
        const delimiter = call.int(3);
        const text = reader.takeWhile((byte) => byte !== delimiter, call.int(2));
        call.write(call.pointer(1), toBytes(text));
        return text.length;
      }),
  };
}
