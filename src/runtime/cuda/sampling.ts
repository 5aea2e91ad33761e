// What the texture unit does with a coordinate.
import { FaultSignal } from '../../machine/fault';
import { offsetPointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import type { System } from '../system';
import { texelBytes } from './arrays';
import type { Texture } from './state';

/** The hardware keeps a blend's weights to eight binary places. */
const WEIGHT_STEPS = 256;

/** The column and row of each of a gather's results. */
const GATHER_ORDER = [
  [0, 1],
  [1, 1],
  [1, 0],
  [0, 0],
];

const INTEGER_TYPES = {
  signed: { 1: 'i8', 2: 'i16', 4: 'i32' },
  unsigned: { 1: 'u8', 2: 'u16', 4: 'u32' },
} as const;

function integerType(kind: 'signed' | 'unsigned', bytes: number) {
  return INTEGER_TYPES[kind][bytes === 1 || bytes === 2 ? bytes : 4];
}

const largestValue = (kind: Texture['format']['kind'], bytes: number): number =>
  2 ** (8 * bytes - (kind === 'signed' ? 1 : 0)) - 1;

const modulo = (value: number, by: number): number => ((value % by) + by) % by;

/** Undefined for the border. */
function address(mode: Texture['addressModes'][number], index: number, size: number): number | undefined {
  if (index >= 0 && index < size) return index;
  if (mode === 'border') return undefined;
  if (mode === 'clamp') return index < 0 ? 0 : size - 1;
  if (mode === 'wrap') return modulo(index, size);
  const folded = modulo(index, 2 * size);
  return folded < size ? folded : 2 * size - 1 - folded;
}

function readChannel(
  call: NativeCall,
  texture: Texture,
  [x, y, z]: readonly number[],
  channel: number,
): number {
  const { region, format, normalisedValues } = texture;
  const { kind, channelBytes } = format;
  if (channel >= format.channels) return 0;
  const offset = z * region.slicePitch + y * region.pitch + x * texelBytes(format) + channel * channelBytes;
  const at = offsetPointer(region.pointer, offset);
  if (kind === 'float') return call.load('f32', at);
  const value = call.load(integerType(kind, channelBytes), at);
  return normalisedValues ? value / largestValue(kind, channelBytes) : value;
}

interface Tap {
  /** Undefined in the border. */
  readonly place: readonly number[] | undefined;
  readonly weight: number;
}

/** Along one axis: the two elements that a coordinate lies between, and the second's share in `WEIGHT_STEPS`. */
interface Between {
  /** Undefined in the border. */
  readonly indexes: readonly (number | undefined)[];
  readonly share: number;
}

function between(texture: Texture, axis: number, coordinate: number, blends: boolean): Between {
  const [size, mode] = [texture.size[axis], texture.addressModes[axis]];
  const scaled = Math.max(
    -(2 ** 31),
    Math.min(2 ** 31, (texture.normalisedCoordinates ? coordinate * size : coordinate) || 0),
  );
  const position = blends ? Math.round((scaled - 0.5) * WEIGHT_STEPS) / WEIGHT_STEPS : Math.floor(scaled);
  const first = Math.floor(position);
  return {
    indexes: [address(mode, first, size), address(mode, first + 1, size)],
    share: (position - first) * WEIGHT_STEPS,
  };
}

function placeOf(indexes: readonly (number | undefined)[]): Tap['place'] {
  return indexes.every((index) => index !== undefined) ? indexes : undefined;
}

/** Splits a weight in two. The part on side `rounded` is rounded, half up, and the other is the rest. */
function split(weight: number, share: number, rounded: number): number[] {
  const part = Math.round((weight * (rounded ? share : WEIGHT_STEPS - share)) / WEIGHT_STEPS);
  return rounded ? [weight - part, part] : [part, weight - part];
}

/**
 * A coordinate past the texture's `dimensions` picks a layer. The H100 shares the weight out along z, then x and
 * then y, and rounds at each split.
 */
function tapsFor(texture: Texture, dimensions: number, coordinates: readonly number[]): Tap[] {
  const [x, y, z] = coordinates.map((coordinate, axis): Between =>
    axis < dimensions
      ? between(texture, axis, coordinate, texture.blends)
      : { indexes: [address('clamp', coordinate, texture.size[axis])], share: 0 },
  );
  const taps: Tap[] = [];
  for (const [slice, inSlice] of split(WEIGHT_STEPS, z.share, 1).entries())
    for (const [column, inColumn] of split(inSlice, x.share, 1).entries())
      for (const [row, weight] of split(inColumn, y.share, column).entries()) {
        if (weight === 0) continue;
        const place = placeOf([x.indexes[column], y.indexes[row], z.indexes[slice]]);
        taps.push({ place, weight: weight / WEIGHT_STEPS });
      }
  return taps;
}

function blend(call: NativeCall, texture: Texture, taps: readonly Tap[], channel: number): number {
  if (taps.length === 0) return 0;
  const value = taps
    .map(
      ({ place, weight }) =>
        weight * (place ? readChannel(call, texture, place, channel) : texture.border[channel]),
    )
    .reduce((sum, part) => sum + part);
  if (!texture.normalisedValues) return value;
  // Integers are blended in 16 bits.
  const steps = largestValue(texture.format.kind, 2);
  return Math.max(-1, texture.blends ? Math.round(value * steps) / steps : value);
}

/** Arguments 0 to 2 say where the result goes, its channels, and their size. */
function giveTexel(call: NativeCall, texture: Texture, valueOf: (channel: number) => number): void {
  const [result, channels, channelBytes] = [call.pointer(0), call.int(1), call.int(2)];
  const isFloat = texture.format.kind === 'float' || texture.normalisedValues;
  const type = isFloat && channelBytes === 4 ? 'f32' : integerType('signed', channelBytes);
  for (let channel = 0; channel < channels; channel++)
    call.store(type, offsetPointer(result, channel * channelBytes), valueOf(channel));
}

export function samplingNatives(system: System): NativeTable {
  function textureOf(call: NativeCall): Texture {
    const texture = system.state.cuda.context.textures.get(call.size(3));
    if (!texture)
      throw new FaultSignal('trap', 'the texture was never created or bound, or has been destroyed');
    return texture;
  }

  return {
    __ww_fetch_texel(call) {
      const [texture, index] = [textureOf(call), call.int(4)];
      const taps = index >= 0 && index < texture.size[0] ? [{ place: [index, 0, 0], weight: 1 }] : [];
      giveTexel(call, texture, (channel) => blend(call, texture, taps, channel));
    },

    __ww_sample_texel(call) {
      const texture = textureOf(call);
      const taps = tapsFor(texture, call.int(4), [call.float(5), call.float(6), call.float(7)]);
      giveTexel(call, texture, (channel) => blend(call, texture, taps, channel));
    },

    __ww_gather_texels(call) {
      const texture = textureOf(call);
      const [x, y] = [0, 1].map((axis) => between(texture, axis, call.float(4 + axis), true).indexes);
      giveTexel(call, texture, (corner) => {
        const [column, row] = GATHER_ORDER[corner];
        return blend(call, texture, [{ place: placeOf([x[column], y[row], 0]), weight: 1 }], call.int(6));
      });
    },
  };
}
