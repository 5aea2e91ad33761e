// Reading the small structs that calls take, as our headers lay them out.
import { FaultSignal } from '../../machine/fault';
import { offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall } from '../../machine/native';
import type { Dim3 } from '../../machine/state';

export function readDim3(call: NativeCall, at: Pointer): Dim3 {
  return [
    call.load('u32', at),
    call.load('u32', offsetPointer(at, 4)),
    call.load('u32', offsetPointer(at, 8)),
  ];
}

export function readSize(call: NativeCall, at: Pointer, offset: number): number {
  return Number(call.load('u64', offsetPointer(at, offset)));
}

/** A `cudaExtent` or a `cudaPos`. */
export function readSizes(call: NativeCall, at: Pointer): Dim3 {
  return [readSize(call, at, 0), readSize(call, at, 8), readSize(call, at, 16)];
}

export function readText(call: NativeCall, at: Pointer): string {
  return new TextDecoder().decode(call.readString(at));
}

/** Ends the run, for a valid use of a call that we cannot model. */
export function unsupported(what: string): FaultSignal {
  return new FaultSignal('unsupported', `Warpwalk does not support ${what}`);
}
