// CUDA arrays. A handle is the pointer to the texels, which lie in plain rows.
import { isNull, offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { NativeCall } from '../../machine/native';
import type { Dim3 } from '../../machine/state';
import { allocate, deallocator } from './allocations';
import type { ApiCall, ApiTable, DeviceCall } from './api';
import { linearCopy, queueCopy } from './copy';
import { ApiError, invalidValue } from './failures';
import type { ChannelFormat, CudaArray, Extent, Region } from './state';
import { readSizes, unsupported } from './structs';

const KINDS = ['signed', 'unsigned', 'float'] as const;

export function texelBytes({ channels, channelBytes }: ChannelFormat): number {
  return channels * channelBytes;
}

export function readFormat(native: NativeCall, at: Pointer): ChannelFormat {
  const [x, y, z, w, kindCode] = [0, 4, 8, 12, 16].map((offset) =>
    native.load('i32', offsetPointer(at, offset)),
  );
  const kind = KINDS.at(kindCode);
  const channels = [x, y, z, w].filter((bits) => bits !== 0).length;
  const even = [x, y, z, w].every((bits, channel) => bits === (channel < channels ? x : 0));
  if (!kind || !even || channels === 3 || ![8, 16, 32].includes(x) || (kind === 'float' && x === 8)) {
    throw new ApiError(
      'InvalidChannelDescriptor',
      'an element must have 1, 2 or 4 equal channels of 8, 16 or 32 bits',
    );
  }
  if (kind === 'float' && x === 16) throw unsupported('textures of half-precision values');
  return { channels, channelBytes: x / 8, kind };
}

export function arrayOf({ context }: DeviceCall, handle: Pointer): CudaArray {
  const array = context.arrays.get(handle.id);
  if (!array) throw new ApiError('InvalidResourceHandle', 'the array was never allocated, or has been freed');
  return array;
}

function allocateArray(call: ApiCall, extent: Dim3, flags: number): void {
  const [width, height, depth] = extent;
  const format = readFormat(call.native, call.required(1));
  if (width === 0) throw invalidValue('the width is 0');
  const size: Dim3 = [width, height || 1, depth || 1];
  const pitch = width * texelBytes(format);
  const pointer = allocate(call, 'cudaMallocArray', pitch * size[1] * size[2]);
  call.context.arrays.set(pointer.id, {
    region: { pointer, pitch, slicePitch: pitch * size[1] },
    size,
    format,
    extent,
    flags,
  });
}

/** The place named by an array, a byte column and a row, from argument `index` on. */
function placeInArray(call: ApiCall, index: number, widthBytes = 0): Region {
  const { native } = call;
  const { region } = arrayOf(call, native.pointer(index));
  const [column, row] = [native.size(index + 1), native.size(index + 2)];
  if (column + widthBytes > region.pitch)
    throw invalidValue(`the array's rows have only ${region.pitch} bytes`);
  return { ...region, pointer: offsetPointer(region.pointer, row * region.pitch + column) };
}

function copyRectangle(call: ApiCall, arrayIndex: number, rowsIndex: number, stream?: number): void {
  const { native } = call;
  const extent: Extent = [native.size(5), native.size(6), 1];
  const array = placeInArray(call, arrayIndex, extent[0]);
  const rows = { pointer: native.pointer(rowsIndex), pitch: native.size(rowsIndex + 1), slicePitch: 0 };
  const [to, from] = arrayIndex === 0 ? [array, rows] : [rows, array];
  queueCopy(call, { to, from, extent, kind: native.int(7) }, stream);
}

function copyBytes(call: ApiCall, to: Pointer, from: Pointer): void {
  queueCopy(call, linearCopy(to, from, call.native.size(4), call.native.int(5)));
}

function giveFormat({ native }: ApiCall, at: Pointer, { channels, channelBytes, kind }: ChannelFormat): void {
  const bits = [0, 1, 2, 3].map((channel) => (channel < channels ? 8 * channelBytes : 0));
  native.write(at, new Uint8Array(Int32Array.of(...bits, KINDS.indexOf(kind)).buffer));
}

export const arrayApi: ApiTable = {
  cudaMallocArray: {
    begin: (call) => allocateArray(call, [call.native.size(2), call.native.size(3), 0], call.native.uint(4)),
  },
  cudaMalloc3DArray: {
    begin: (call) => allocateArray(call, readSizes(call.native, call.native.pointer(2)), call.native.uint(3)),
  },
  cudaFreeArray: deallocator(['cudaMallocArray']),
  cudaMemcpy2DToArray: { begin: (call) => copyRectangle(call, 0, 3) },
  cudaMemcpy2DFromArray: { begin: (call) => copyRectangle(call, 2, 0) },
  cudaMemcpy2DToArrayAsync: { begin: (call) => copyRectangle(call, 0, 3, call.native.size(8)) },
  cudaMemcpy2DFromArrayAsync: { begin: (call) => copyRectangle(call, 2, 0, call.native.size(8)) },
  cudaMemcpy2DArrayToArray: {
    begin(call) {
      const extent: Extent = [call.native.size(6), call.native.size(7), 1];
      const [to, from] = [0, 3].map((index) => placeInArray(call, index, extent[0]));
      queueCopy(call, { to, from, extent, kind: call.native.int(8) });
    },
  },
  cudaGetChannelDesc: {
    begin: (call) => giveFormat(call, call.required(0), arrayOf(call, call.native.pointer(1)).format),
  },
  cudaArrayGetInfo: {
    begin(call) {
      const { native } = call;
      const { format, extent, flags } = arrayOf(call, native.pointer(3));
      if (!isNull(native.pointer(0))) giveFormat(call, native.pointer(0), format);
      if (!isNull(native.pointer(1)))
        native.write(native.pointer(1), new Uint8Array(BigUint64Array.from(extent, BigInt).buffer));
      if (!isNull(native.pointer(2))) call.give(2, 'u32', flags);
    },
  },
  cudaMemcpyToArray: {
    begin: (call) => copyBytes(call, placeInArray(call, 0).pointer, call.native.pointer(3)),
  },
  cudaMemcpyFromArray: {
    begin: (call) => copyBytes(call, call.native.pointer(0), placeInArray(call, 1).pointer),
  },
};
