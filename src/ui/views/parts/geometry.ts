import { linkHorizontal, linkVertical } from 'd3-shape';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export const MARGIN = 20;
export const LANES = 32;

/** Whether a picture's content is too narrow for names beside 32 numbered lanes. */
export const isNarrow = (width: number): boolean => width < 600;

export const right = (box: Box): number => box.x + box.width;
export const bottom = (box: Box): number => box.y + box.height;
export const middleX = (box: Box): number => box.x + box.width / 2;
export const middleY = (box: Box): number => box.y + box.height / 2;

export const volume = (shape: readonly number[]): number => shape.reduce((all, length) => all * length, 1);

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

export function inset(box: Box, x: number, y = x): Box {
  return { x: box.x + x, y: box.y + y, width: box.width - 2 * x, height: box.height - 2 * y };
}

/** Cuts a box into equal columns. */
export function columnsOf(box: Box, count: number, gap: number): Box[] {
  const width = (box.width - gap * (count - 1)) / count;
  return Array.from({ length: count }, (_, index) => ({ ...box, x: box.x + index * (width + gap), width }));
}

/** Moves ascending positions just far enough to lie `pitch` apart between `low` and `high`. */
export function spread(wanted: readonly number[], pitch: number, low: number, high: number): number[] {
  const placed: number[] = [];
  for (const position of wanted) placed.push(Math.max(position, (placed.at(-1) ?? low - pitch) + pitch));
  return placed.map((position, index) => Math.min(position, high - (placed.length - 1 - index) * pitch));
}

const vertical = linkVertical();
const horizontal = linkHorizontal();

export function verticalWire(from: Point, to: Point): string {
  return vertical({ source: [from.x, from.y], target: [to.x, to.y] }) ?? '';
}

export function horizontalWire(from: Point, to: Point): string {
  return horizontal({ source: [from.x, from.y], target: [to.x, to.y] }) ?? '';
}

/** A filled arrowhead whose tip is at `tip`. */
export function arrowhead(tip: Point, direction: 'left' | 'right' | 'up' | 'down', size = 6): string {
  const half = size * 0.6;
  if (direction === 'down' || direction === 'up')
    return `M${tip.x},${tip.y}l${-half},${direction === 'up' ? size : -size}h${2 * half}z`;
  return `M${tip.x},${tip.y}l${direction === 'right' ? -size : size},${-half}v${2 * half}z`;
}

export function rectanglePath(box: Box): string {
  return `M${box.x},${box.y}h${box.width}v${box.height}h${-box.width}z`;
}

/** Level and upright stretches through `points`, with the corners rounded. */
export function roundedPath(points: readonly Point[], radius = 4): string {
  const towards = (from: Point, to: Point) => {
    const share = Math.min(0.5, radius / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
    return `${from.x + (to.x - from.x) * share},${from.y + (to.y - from.y) * share}`;
  };
  return points
    .map((point, index) =>
      index === 0 || index === points.length - 1
        ? `${index === 0 ? 'M' : 'L'}${point.x},${point.y}`
        : `L${towards(point, points[index - 1])}Q${point.x},${point.y} ${towards(point, points[index + 1])}`,
    )
    .join('');
}
