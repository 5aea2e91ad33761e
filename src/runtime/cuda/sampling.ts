// What the texture unit does with a coordinate.
import { FaultSignal } from '../../machine/fault';
import { offsetPointer } from '../../machine/memory/pointer';
import type { NativeCall, NativeTable } from '../../machine/native';
import type { System } from '../system';
import { texelBytes } from './arrays';
import type { Texture } from './state';

/** The hardware keeps a blend's weights to eight binary places. */
const WEIGHT_STEPS = 256;

const INTEGER_TYPES = {
  signed: { 1: 'i8', 2: 'i16', 4: 'i32' },
  unsigned: { 1: 'u8', 2: 'u16', 4: 'u32' },
} as const;

function integerType(kind: 'signed' | 'unsigned', bytes: number) {
  return INTEGER_TYPES[kind][bytes === 1 || bytes === 2 ? bytes : 4];
}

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
  return normalisedValues
    ? Math.max(-1, value / (2 ** (8 * channelBytes - (kind === 'signed' ? 1 : 0)) - 1))
    : value;
}

interface Tap {
  /** Undefined in the border. */
  readonly place: readonly number[] | undefined;
  readonly weight: number;
}

/** Along one axis: the elements that a coordinate reads, and how much of each. */
function axisTaps(
  texture: Texture,
  axis: number,
  coordinate: number,
): [index: number | undefined, weight: number][] {
  const [size, mode] = [texture.size[axis], texture.addressModes[axis]];
  const scaled = Math.max(
    -(2 ** 31),
    Math.min(2 ** 31, (texture.normalisedCoordinates ? coordinate * size : coordinate) || 0),
  );
  if (!texture.blends) return [[address(mode, Math.floor(scaled), size), 1]];
  const position = Math.round((scaled - 0.5) * WEIGHT_STEPS) / WEIGHT_STEPS;
  const first = Math.floor(position);
  return [
    [address(mode, first, size), 1 - (position - first)],
    [address(mode, first + 1, size), position - first],
  ];
}

/** A coordinate past the texture's `dimensions` picks a layer. */
function tapsFor(texture: Texture, dimensions: number, coordinates: readonly number[]): Tap[] {
  let taps: Tap[] = [{ place: [], weight: 1 }];
  coordinates.forEach((coordinate, axis) => {
    const along =
      axis < dimensions
        ? axisTaps(texture, axis, coordinate)
        : [[address('clamp', coordinate, texture.size[axis]), 1] as const];
    taps = taps.flatMap(({ place, weight }) =>
      along.map(([index, share]) => ({
        place: place && index !== undefined ? [...place, index] : undefined,
        weight: weight * share,
      })),
    );
  });
  return taps.filter(({ weight }) => weight > 0);
}

/** Arguments 0 to 2 say where the result goes, its channels, and their size. */
function giveTexel(call: NativeCall, texture: Texture, taps: readonly Tap[]): void {
  const [result, channels, channelBytes] = [call.pointer(0), call.int(1), call.int(2)];
  const isFloat = texture.format.kind === 'float' || texture.normalisedValues;
  for (let channel = 0; channel < channels; channel++) {
    const values = taps.map(
      ({ place, weight }) =>
        weight * (place ? readChannel(call, texture, place, channel) : texture.border[channel]),
    );
    const type = isFloat && channelBytes === 4 ? 'f32' : integerType('signed', channelBytes);
    call.store(
      type,
      offsetPointer(result, channel * channelBytes),
      values.length > 0 ? values.reduce((sum, value) => sum + value) : 0,
    );
  }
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
      giveTexel(
        call,
        texture,
        index >= 0 && index < texture.size[0] ? [{ place: [index, 0, 0], weight: 1 }] : [],
      );
    },

    __ww_sample_texel(call) {
      const texture = textureOf(call);
      giveTexel(call, texture, tapsFor(texture, call.int(4), [call.float(5), call.float(6), call.float(7)]));
    },
  };
}
