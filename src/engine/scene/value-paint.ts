// A buffer's values as shades or as pixels. A bin shows the mean of the elements in it that have been written.
import type { DataType } from '../../ir/data-type';
import type { Machine } from '../../machine/machine';
import { isByteWritten } from '../../machine/memory/written';
import { colourChannels } from './buffer-shape';
import type { CellMap } from './cell-map';
import type { Located } from './located';
import type { ImagePaint, LevelPaint } from './types';

function readerOf(view: DataView, type: DataType): (address: number) => number {
  if (type.kind === 'float')
    return type.size === 4 ? (at) => view.getFloat32(at, true) : (at) => view.getFloat64(at, true);
  const signed = 'signed' in type && type.signed;
  if (type.size === 1) return signed ? (at) => view.getInt8(at) : (at) => view.getUint8(at);
  if (type.size === 2) return signed ? (at) => view.getInt16(at, true) : (at) => view.getUint16(at, true);
  const word = signed ? (at: number) => view.getInt32(at, true) : (at: number) => view.getUint32(at, true);
  return type.size === 4 ? word : (at) => word(at + 4) * 2 ** 32 + view.getUint32(at, true);
}

/** One number in each pixel of `stride` elements. */
interface Channel {
  readonly type: DataType;
  readonly offset: number;
  readonly stride: number;
}

/** NaN for a cell with no written, finite value. */
function means(
  { arena }: Machine,
  { store, address }: Located,
  map: CellMap,
  { type, offset, stride }: Channel,
) {
  const read = readerOf(arena.view, type);
  const { u8 } = arena;
  const { elementBytes } = store;
  const sums = new Float64Array(map.cells);
  const counts = new Uint32Array(map.cells);
  map.eachRun((cell, first, length) => {
    const end = address + (first + length) * elementBytes;
    for (let at = address + first * elementBytes + offset; at < end; at += stride * elementBytes) {
      const value = isByteWritten(u8, at) ? read(at) : NaN;
      if (!Number.isFinite(value)) continue;
      sums[cell] += value;
      counts[cell]++;
    }
  });
  for (let cell = 0; cell < sums.length; cell++) sums[cell] /= counts[cell];
  return sums;
}

/** The least and the greatest, leaving out NaN. Both are 0 if there is nothing else. */
export function rangeOf(...lists: readonly Float64Array[]): { low: number; high: number } {
  let [low, high] = [Infinity, -Infinity];
  for (const figures of lists) {
    for (const figure of figures) {
      if (figure < low) low = figure;
      if (figure > high) high = figure;
    }
  }
  return low > high ? { low: 0, high: 0 } : { low, high };
}

export function heatPaint(machine: Machine, located: Located, map: CellMap): LevelPaint {
  const figures = means(machine, located, map, { type: located.store.type, offset: 0, stride: 1 });
  return { kind: 'value', figures, ...rangeOf(figures) };
}

/** Bytes run from black at 0 to white at 255, and fractions from 0 to 1. Other values are stretched to fit. */
export function imagePaint(machine: Machine, located: Located, map: CellMap, stride: number): ImagePaint {
  const { types } = machine.program.module;
  const { type } = located.store;
  const channels: Channel[] =
    colourChannels(types, type)?.map((field) => ({
      type: types[field.type],
      offset: field.offset,
      stride,
    })) ?? Array.from({ length: stride }, (_, index) => ({ type, offset: index * type.size, stride }));
  const planes = channels.slice(0, 3).map((channel) => means(machine, located, map, channel));
  const found = rangeOf(...planes);
  const sample = channels[0].type;
  const natural = sample.size === 1 && sample.kind !== 'bool' ? 255 : 1;
  const { low, high } = found.low >= 0 && found.high <= natural ? { low: 0, high: natural } : found;
  const rgba = new Uint8ClampedArray(map.cells * 4);
  for (let cell = 0; cell < map.cells; cell++) {
    for (let channel = 0; channel < 3; channel++)
      rgba[cell * 4 + channel] = (255 * (planes[channel % planes.length][cell] - low)) / (high - low || 1);
    rgba[cell * 4 + 3] = Number.isNaN(planes[0][cell]) ? 0 : 255;
  }
  return { kind: 'image', rgba, low, high };
}
