// What a painted cell looks like, and what it says. The canvas and the SVG cells both follow this.
import type { BufferScene, Hue, OwnerPaint } from '../../../engine/scene/types';
import { formatCount, plural } from '../../wording';
import { LANES, volume } from '../parts/geometry';
import { placeName } from '../parts/text';

/** A token's colour, mixed into the background by `amount`, from 0 to 1. */
export interface Shade {
  readonly tone: Hue | 'edge';
  readonly amount: number;
}

export const RESTING = 0.36;
const FAINT = 0.1;
const STRONG = 0.8;
const MOST_BLOCKS_APART = 256;
const OWNER_TONES: readonly Hue[] = ['device', 'host', 'global', 'shared', 'constant', 'local'];

/** What shares a hue: a block, or in a launch of one block a warp, or in a launch of one warp nothing. */
export function ownerUnit({ gridDim, blockDim }: OwnerPaint): 'block' | 'warp' | 'thread' {
  return volume(gridDim) > 1 ? 'block' : volume(blockDim) > LANES ? 'warp' : 'thread';
}

/** In bins, a hue for each of thousands of blocks would blur to grey, so so many neighbours share one. */
export function blocksPerHue({ gridDim }: OwnerPaint, binned: boolean): number {
  const blocks = volume(gridDim);
  return binned && blocks > MOST_BLOCKS_APART ? Math.ceil(blocks / (2 * OWNER_TONES.length)) : 1;
}

function ownerShade(paint: OwnerPaint, thread: number, binned: boolean): Shade {
  if (thread < 0) return { tone: 'edge', amount: 0.45 };
  const unit = ownerUnit(paint);
  const together = blocksPerHue(paint, binned);
  const size = { block: volume(paint.blockDim) * together, warp: LANES, thread: 1 }[unit];
  const group = Math.floor(thread / size);
  const [width, height] = paint.gridDim;
  // Neighbours in a grid of blocks differ along every axis.
  const [y, z] = [Math.floor(group / width) % height, Math.floor(group / width / height)];
  const turn = unit === 'block' && together === 1 ? (group % width) + 2 * y + 3 * z : group;
  const along = (binned && together === 1) || size === 1 ? 0.5 : (thread % size) / (size - 1);
  return { tone: OWNER_TONES[turn % OWNER_TONES.length], amount: 0.25 + along * (STRONG - 0.25) };
}

/** Nothing, for a cell that the paint leaves as it is. */
export function shadeOf({ paint, hue, elementsPerCell }: BufferScene, cell: number): Shade | undefined {
  if (!paint || paint.kind === 'image') return undefined;
  const figure = paint.figures[cell];
  if (paint.kind === 'owner')
    return Number.isNaN(figure)
      ? { tone: 'edge', amount: FAINT }
      : ownerShade(paint, figure, elementsPerCell > 1);
  if (Number.isNaN(figure)) return undefined;
  if (paint.kind === 'share') return { tone: hue, amount: FAINT + figure * (RESTING - FAINT) };
  if (paint.kind !== 'value' && figure === 0) return { tone: 'edge', amount: FAINT };
  const level = paint.high > paint.low ? (figure - paint.low) / (paint.high - paint.low) : RESTING;
  return { tone: hue, amount: FAINT + level * (STRONG - FAINT) };
}

/** Whether cells show what the launch did to them, which even a cell that was never written can. */
export function showsAccesses({ paint }: BufferScene): boolean {
  return paint?.kind === 'owner' || paint?.kind === 'reads' || paint?.kind === 'writes';
}

/** What is written on a cell that has room. */
export function cellLabel(buffer: BufferScene, cell: number): string {
  const { paint, values } = buffer;
  if (!paint || paint.kind === 'image' || !showsAccesses(buffer)) return values?.[cell] ?? '';
  const figure = paint.figures[cell];
  return Number.isNaN(figure) ? '' : figure < 0 ? '*' : `${figure}`;
}

export const brief = (figure: number): string => `${Number(figure.toPrecision(4))}`;

export function describePaint({ paint, elementsPerCell }: BufferScene, cell: number): string {
  if (!paint || paint.kind === 'image') return '';
  const figure = paint.figures[cell];
  if (paint.kind === 'owner') {
    if (Number.isNaN(figure)) return 'not touched';
    if (figure < 0) return `read by several ${elementsPerCell > 1 ? 'blocks' : 'threads'}`;
    const size = volume(paint.blockDim);
    const block = `block ${placeName(Math.floor(figure / size), paint.gridDim)}`;
    return elementsPerCell > 1 ? block : `thread ${placeName(figure % size, paint.blockDim)} of ${block}`;
  }
  if (paint.kind === 'reads' || paint.kind === 'writes') return plural(figure, paint.kind.slice(0, -1));
  if (Number.isNaN(figure) || elementsPerCell === 1) return '';
  return paint.kind === 'value' ? `mean ${brief(figure)}` : `${Math.floor(figure * 100)}%`;
}

/** The key to one buffer's paint. */
export function paintRange({ paint }: BufferScene): string {
  if (!paint || paint.kind === 'owner' || paint.kind === 'share') return '';
  if (paint.kind === 'reads' || paint.kind === 'writes')
    return paint.high > 1
      ? `up to ${formatCount(paint.high)} ${paint.kind}`
      : plural(paint.high, paint.kind.slice(0, -1));
  return paint.high > paint.low ? `${brief(paint.low)} to ${brief(paint.high)}` : `value ${brief(paint.low)}`;
}
