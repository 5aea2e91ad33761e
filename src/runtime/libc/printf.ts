import { isNull } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import type { Libc } from '.';
import { stringArgument, writeString } from './byte-string';
import { describeError, readErrno } from './errno';
import { format } from './format';
import { duplicate } from './heap';
import type { Stream } from './state';
import { STDOUT, streamArgument, streamAt, writeTo } from './streams';
import { VariadicArguments } from './variadic';

const FORMAT_NANOSECONDS = 80;
/** The conversions that a kernel knows. Others, such as `%zu` and `%.*f`, print as written after the last of these. */
const DEVICE_CONVERSION = /%(?:%|[-+ #0]*(?:\*|\d*)(?:\.\d*)?(?:h|ll?)?[cdiouxXpeEfFgGaAs])/g;

export function printfNatives(libc: Libc): NativeTable {
  /** The format is argument `index`, and the `va_list` follows it. */
  function formatAt(call: NativeCall, index: number): string {
    libc.host.charge(call, FORMAT_NANOSECONDS);
    const args = new VariadicArguments(call, call.pointer(index + 1));
    return format(call, stringArgument(call, index), args, () => describeError(readErrno(libc)));
  }

  function printTo(call: NativeCall, stream: Stream, index: number): number {
    const text = formatAt(call, index);
    return writeTo(libc, call, stream, text) ? text.length : -1;
  }

  /** Gives the number of arguments, not of characters. */
  function printOnDevice(call: NativeCall): number {
    if (isNull(call.pointer(0))) return -1;
    const args = new VariadicArguments(call, call.pointer(1));
    const template = stringArgument(call, 0);
    const last = [...template.matchAll(DEVICE_CONVERSION)].at(-1);
    const end = last ? last.index + last[0].length : 0;
    libc.host.bufferDeviceOutput(call, format(call, template.slice(0, end), args) + template.slice(end));
    return args.taken;
  }

  function printf(call: NativeCall): number {
    return call.side === 'device' ? printOnDevice(call) : printTo(call, streamAt(libc, STDOUT), 0);
  }

  function fprintf(call: NativeCall): number {
    return printTo(call, streamArgument(libc, call, 0), 1);
  }

  function dprintf(call: NativeCall): number {
    return printTo(call, streamAt(libc, call.int(0)), 1);
  }

  function sprintf(call: NativeCall): number {
    const text = formatAt(call, 1);
    writeString(call, call.pointer(0), text);
    return text.length;
  }

  function snprintf(call: NativeCall): number {
    const text = formatAt(call, 2);
    if (call.size(1) > 0) writeString(call, call.pointer(0), text.slice(0, call.size(1) - 1));
    return text.length;
  }

  function asprintf(call: NativeCall): number {
    const text = formatAt(call, 1);
    call.store('pointer', call.pointer(0), duplicate(libc, call, text));
    return text.length;
  }

  // Variable arguments already arrive as a `va_list`.
  const forms = Object.entries({ printf, fprintf, dprintf, sprintf, snprintf, asprintf });
  return Object.fromEntries([...forms, ...forms.map(([name, native]) => [`v${name}`, native] as const)]);
}
