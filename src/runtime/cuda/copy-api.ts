// The copy and memset calls, in their linear, pitched and symbol forms.
import { isNull, offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall } from '../../machine/native';
import type { Api, ApiCall, ApiTable } from './api';
import { arrayOf, texelBytes } from './arrays';
import {
  checkCopy,
  checkMemset,
  CopyKind,
  type CopyRequest,
  linearCopy,
  queueCopy,
  queueMemset,
} from './copy';
import { checkDevice } from './device-api';
import { ApiError, invalidValue } from './failures';
import type { Extent, Region } from './state';
import { readSize, readSizes } from './structs';
import { submitChild } from './submit';
import { linear } from './transfers';

/** A call and its `Async` twin, whose stream is argument `streamIndex`. */
function withAsync(
  name: string,
  streamIndex: number,
  queue: (call: ApiCall, stream?: number) => void,
): ApiTable {
  return {
    [name]: { costNs: 0, begin: (call) => queue(call) },
    [`${name}Async`]: { costNs: 0, begin: (call) => queue(call, call.native.size(streamIndex)) },
  };
}

function plainRequest(native: NativeCall): CopyRequest {
  return linearCopy(native.pointer(0), native.pointer(1), native.size(2), native.int(3));
}

export function rows(pointer: Pointer, pitch: number, widthBytes: number): Region {
  if (pitch < widthBytes)
    throw new ApiError(
      'InvalidPitchValue',
      `a pitch of ${pitch} bytes is less than the width, ${widthBytes}`,
    );
  return { pointer, pitch, slicePitch: 0 };
}

function readPitchedPointer(native: NativeCall, at: Pointer): Region {
  const pitch = readSize(native, at, 8);
  return { pointer: native.load('pointer', at), pitch, slicePitch: pitch * readSize(native, at, 24) };
}

/** One side of a `cudaMemcpy3DParms`: an array, a position and a pitched pointer. */
function readSide(call: ApiCall, at: Pointer): { region: Region; elementBytes: number } {
  const { native } = call;
  const handle = native.load('pointer', at);
  const [x, y, z] = readSizes(native, offsetPointer(at, 8));
  const array = isNull(handle) ? undefined : arrayOf(call, handle);
  const elementBytes = array ? texelBytes(array.format) : 1;
  const whole = array?.region ?? readPitchedPointer(native, offsetPointer(at, 32));
  const pointer = offsetPointer(whole.pointer, z * whole.slicePitch + y * whole.pitch + x * elementBytes);
  return { region: { ...whole, pointer }, elementBytes };
}

export function boxRequest(call: ApiCall, parameters: Pointer): CopyRequest {
  const [from, to] = [readSide(call, parameters), readSide(call, offsetPointer(parameters, 64))];
  const [width, height, depth] = readSizes(call.native, offsetPointer(parameters, 128));
  const extent: Extent = [width * Math.max(from.elementBytes, to.elementBytes), height, depth];
  return {
    to: to.region,
    from: from.region,
    extent,
    kind: call.native.load('i32', offsetPointer(parameters, 152)),
  };
}

/** The device's variable, given the host's placeholder for it. */
function symbolOf({ system, native }: ApiCall, index: number): { pointer: Pointer; size: number } {
  const { memory, program } = system.machine;
  const given = native.pointer(index);
  const allocation = memory.describe(given.id);
  const named = allocation?.global === undefined ? undefined : program.module.globals[allocation.global];
  const real = named?.space === 'managed' ? allocation?.global : named?.placeholderFor;
  if (real !== undefined && given.address === allocation?.base) {
    return { pointer: program.globals[real], size: program.module.globals[real].size };
  }
  const literal = named?.hidden && named.readOnly;
  const why = literal
    ? 'it takes the variable itself, not its name in quotes'
    : 'it takes a __device__ or __constant__ variable itself, with no & or index';
  throw new ApiError('InvalidSymbol', why);
}

function copySymbol(call: ApiCall, toSymbol: boolean, stream?: number): void {
  const { native } = call;
  const { pointer, size } = symbolOf(call, toSymbol ? 0 : 1);
  const [bytes, offset, kind] = [native.size(2), native.size(3), native.int(4)];
  if (offset + bytes > size)
    throw invalidValue(`${bytes} bytes from byte ${offset} do not fit in the variable, which has ${size}`);
  const allowed: number[] = [
    toSymbol ? CopyKind.HostToDevice : CopyKind.DeviceToHost,
    CopyKind.DeviceToDevice,
    CopyKind.Default,
  ];
  if (!allowed.includes(kind)) throw new ApiError('InvalidMemcpyDirection', 'the variable is on the device');
  const inSymbol = offsetPointer(pointer, offset);
  const [to, from] = toSymbol ? [inSymbol, native.pointer(1)] : [native.pointer(0), inSymbol];
  queueCopy(call, linearCopy(to, from, bytes, kind), stream);
}

const plainCopies = withAsync('cudaMemcpy', 4, (call, stream) =>
  queueCopy(call, plainRequest(call.native), stream),
);

const plainMemsets = withAsync('cudaMemset', 3, (call, stream) => {
  const bytes = call.native.size(2);
  queueMemset(
    call,
    linear(call.native.pointer(0), bytes),
    [bytes, 1, 1],
    [call.native.int(1) & 0xff],
    stream,
  );
});

const copyFromKernel: Api['device'] = (call) => {
  if (call.native.size(2) > 0)
    submitChild(call, call.native.size(4), checkCopy(call, plainRequest(call.native)).task);
};

const memsetFromKernel: Api['device'] = (call) => {
  const { native } = call;
  const bytes = native.size(2);
  if (bytes === 0) return;
  const [task] = checkMemset(call, linear(native.pointer(0), bytes), [bytes, 1, 1], [native.int(1) & 0xff]);
  submitChild(call, native.size(3), task);
};

export const copyApi: ApiTable = {
  cudaMemcpy: plainCopies.cudaMemcpy,
  cudaMemcpyAsync: { ...plainCopies.cudaMemcpyAsync, device: copyFromKernel },
  cudaMemset: plainMemsets.cudaMemset,
  cudaMemsetAsync: { ...plainMemsets.cudaMemsetAsync, device: memsetFromKernel },

  ...withAsync('cudaMemcpy2D', 7, (call, stream) => {
    const { native } = call;
    const extent: Extent = [native.size(4), native.size(5), 1];
    const to = rows(native.pointer(0), native.size(1), extent[0]);
    const from = rows(native.pointer(2), native.size(3), extent[0]);
    queueCopy(call, { to, from, extent, kind: native.int(6) }, stream);
  }),
  ...withAsync('cudaMemcpy3D', 1, (call, stream) =>
    queueCopy(call, boxRequest(call, call.required(0)), stream),
  ),
  ...withAsync('cudaMemcpyToSymbol', 5, (call, stream) => copySymbol(call, true, stream)),
  ...withAsync('cudaMemcpyFromSymbol', 5, (call, stream) => copySymbol(call, false, stream)),

  ...withAsync('cudaMemset2D', 5, (call, stream) => {
    const { native } = call;
    const [pitch, width] = [native.size(1), native.size(3)];
    if (pitch < width) throw invalidValue('the pitch is less than the width');
    queueMemset(
      call,
      rows(native.pointer(0), pitch, width),
      [width, native.size(4), 1],
      [native.int(2) & 0xff],
      stream,
    );
  }),

  ...withAsync('cudaMemset3D', 3, (call, stream) => {
    const { native } = call;
    const extent = readSizes(native, native.pointer(2));
    queueMemset(call, readPitchedPointer(native, native.pointer(0)), extent, [native.int(1) & 0xff], stream);
  }),

  ...withAsync('cudaMemcpyPeer', 5, (call, stream) => {
    const { native } = call;
    checkDevice(native.int(1));
    checkDevice(native.int(3));
    queueCopy(
      call,
      linearCopy(native.pointer(0), native.pointer(2), native.size(4), CopyKind.DeviceToDevice),
      stream,
    );
  }),

  cudaGetSymbolAddress: { begin: (call) => call.give(0, 'pointer', symbolOf(call, 1).pointer) },
  cudaGetSymbolSize: { begin: (call) => call.give(0, 'u64', BigInt(symbolOf(call, 1).size)) },
};
