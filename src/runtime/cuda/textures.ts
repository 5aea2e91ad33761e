// Making texture objects from the structs in ww/cuda/textures.h.
import { offsetPointer, type Pointer } from '../../machine/memory/pointer';
import type { NativeTable } from '../../machine/native';
import type { System } from '../system';
import type { ApiCall, ApiTable } from './api';
import { arrayOf, readFormat, texelBytes } from './arrays';
import { ApiError, invalidValue } from './failures';
import { liveAllocation } from './memory-api';
import type { Image, Texture } from './state';
import { readSize, unsupported } from './structs';

const Resource = { Array: 0, Linear: 2, Pitched: 3 } as const;
const ADDRESS_MODES = ['wrap', 'clamp', 'mirror', 'border'] as const;
const PITCH_ALIGNMENT = 32;
/** A `texture<>` up to the end of its address modes. */
const REFERENCE_BYTES = 28;

function readResource(call: ApiCall, at: Pointer): Image {
  const { native } = call;
  const type = native.load('i32', at);
  const pointer = native.load('pointer', offsetPointer(at, 8));
  if (type === Resource.Array) return arrayOf(call, pointer);
  if (type !== Resource.Linear && type !== Resource.Pitched)
    throw invalidValue('the resource type is not valid');
  const allocation = liveAllocation(call, pointer);
  if (!allocation || allocation.space === 'host') throw invalidValue('the pointer is not to device memory');
  const format = readFormat(native, offsetPointer(at, 16));
  if (type === Resource.Linear) {
    const bytes = Math.min(readSize(native, at, 40), allocation.base + allocation.size - pointer.address);
    return {
      region: { pointer, pitch: bytes, slicePitch: 0 },
      size: [Math.floor(bytes / texelBytes(format)), 1, 1],
      format,
    };
  }
  const [width, height, pitch] = [40, 48, 56].map((offset) => readSize(native, at, offset));
  if (pitch % PITCH_ALIGNMENT !== 0)
    throw invalidValue(`the pitch must be a multiple of ${PITCH_ALIGNMENT} bytes`);
  return { region: { pointer, pitch, slicePitch: 0 }, size: [width, height, 1], format };
}

/** Wrapping and mirroring work only with normalised coordinates. */
function readAddressModes(codes: Int32Array, normalisedCoordinates: boolean): Texture['addressModes'] {
  return [...codes].map((code) => {
    const mode = ADDRESS_MODES[code & 3];
    return normalisedCoordinates || mode === 'border' ? mode : 'clamp';
  });
}

function readTexture(call: ApiCall, image: Image, at: Pointer): Texture {
  // Programs often set only the fields that they care about, so the others need not have been written.
  const bytes = call.native.read(at, 44, 'copying').slice();
  const [fields, floats] = [new Int32Array(bytes.buffer), new Float32Array(bytes.buffer)];
  const [blends, normalisedValues, normalisedCoordinates] = [
    fields[3] === 1,
    fields[4] === 1,
    fields[10] !== 0,
  ];
  const { kind, channelBytes } = image.format;
  if (fields[5] !== 0) throw unsupported('sRGB textures');
  if (normalisedValues && (kind === 'float' || channelBytes === 4)) {
    throw new ApiError(
      'InvalidNormSetting',
      'only 8-bit and 16-bit integers can be read as normalised floats',
    );
  }
  if (blends && kind !== 'float' && !normalisedValues)
    throw new ApiError('InvalidFilterSetting', 'only floats can be blended');
  const addressModes = readAddressModes(fields.subarray(0, 3), normalisedCoordinates);
  return {
    ...image,
    addressModes,
    blends,
    normalisedCoordinates,
    normalisedValues,
    border: [...floats.subarray(6, 10)],
  };
}

export const textureApi: ApiTable = {
  cudaCreateTextureObject: {
    begin(call) {
      if (call.native.size(3) !== 0) throw unsupported('resource views of textures');
      const texture = readTexture(call, readResource(call, call.required(1)), call.required(2));
      call.context.textures.set(call.giveHandle(0), texture);
    },
  },

  cudaDestroyTextureObject: {
    begin({ context, native }) {
      context.textures.delete(native.size(0));
    },
  },
};

export function textureReferenceNatives(system: System): NativeTable {
  return {
    // The host may set a reference's modes after binding it, so they are read at each use.
    __ww_bound_texture(call) {
      const fields = new Int32Array(
        system.machine.memory.read(call.pointer(0), REFERENCE_BYTES).slice().buffer,
      );
      const [handle, , normalised, filter] = fields;
      const { textures } = system.state.cuda.context;
      const texture = textures.get(handle);
      if (!texture) return 0;
      const normalisedCoordinates = normalised !== 0;
      const addressModes = readAddressModes(fields.subarray(4), normalisedCoordinates);
      textures.set(handle, { ...texture, normalisedCoordinates, blends: filter === 1, addressModes });
      return handle;
    },
  };
}
