import { useLayoutEffect, useRef } from 'react';
import type { BufferScene } from '../../../engine/scene/types';
import type { Point } from '../parts/geometry';
import { useTheme } from '../parts/use-theme';
import type { CellGrid } from './cell-grid';
import { RESTING, shadeOf, showsAccesses, type Shade } from './shades';

const SMALLEST_RULED = 4;

/** By theme and token. Asking for a computed style makes the browser restyle the page there and then. */
const knownColours = new Map<string, readonly number[]>();
const pixelsOn = new WeakMap<CanvasRenderingContext2D, ImageData>();

/** A colour token's red, green and blue. */
function colourOf(context: CanvasRenderingContext2D, theme: string | undefined, token: string) {
  const key = `${theme} ${token}`;
  let colour = knownColours.get(key);
  if (!colour) {
    // Read back, any colour is spelt #rrggbb.
    context.fillStyle = getComputedStyle(context.canvas).getPropertyValue(`--${token}`);
    const hex = context.fillStyle;
    colour = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
    knownColours.set(key, colour);
  }
  return colour;
}

/** One pixel for each cell. Those never written stay clear, so that the hatching behind them shows. */
function shadeCells(
  pixels: Uint8ClampedArray,
  buffer: BufferScene,
  read: (token: string) => readonly number[],
) {
  const { written, swept, hue } = buffer;
  const background = read('bg');
  const accesses = showsAccesses(buffer);
  const [resting, solid] = [RESTING, 1].map((amount): Shade => ({ tone: hue, amount }));
  let [lastTone, colour] = ['bg', background];
  for (let cell = 0; cell < written.length; cell++) {
    if (written[cell] === 0 && !accesses) continue;
    const now = swept && cell >= swept.first && cell <= swept.last;
    const { tone, amount } = now ? solid : (shadeOf(buffer, cell) ?? resting);
    if (tone !== lastTone) [lastTone, colour] = [tone, read(tone)];
    for (let channel = 0; channel < 3; channel++)
      pixels[cell * 4 + channel] = background[channel] + (colour[channel] - background[channel]) * amount;
    pixels[cell * 4 + 3] = 255;
  }
}

function isSameImage(a: ImageData, b: ImageData): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  const [these, those] = [a, b].map(({ data }) => new Int32Array(data.buffer));
  for (let at = 0; at < these.length; at++) if (these[at] !== those[at]) return false;
  return true;
}

/** A step leaves most buffers as they were, and their canvases need no repainting. */
function draw(context: CanvasRenderingContext2D, buffer: BufferScene, theme: string | undefined): void {
  const image = context.createImageData(context.canvas.width, context.canvas.height);
  if (buffer.paint?.kind === 'image') image.data.set(buffer.paint.rgba);
  else shadeCells(image.data, buffer, (token) => colourOf(context, theme, token));
  const shown = pixelsOn.get(context);
  if (shown && isSameImage(shown, image)) return;
  context.putImageData(image, 0, 0);
  pixelsOn.set(context, image);
}

function outline({ cells, columns, rows, pitchX, pitchY, width, height }: CellGrid, { x, y }: Point): string {
  const last = cells - (rows - 1) * columns;
  if (last === columns) return `M${x},${y}h${width}v${height}H${x}z`;
  return `M${x},${y}h${width}v${height - pitchY}H${x + last * pitchX}v${pitchY}H${x}z`;
}

function rules({ columns, rows, pitchX, pitchY, width, height }: CellGrid, { x, y }: Point): string {
  const upright = Array.from(
    { length: columns },
    (_, column) => `M${x + (column + 1) * pitchX - 0.5},${y}v${height}`,
  );
  const level = Array.from({ length: rows }, (_, row) => `M${x},${y + (row + 1) * pitchY - 0.5}h${width}`);
  return [...upright, ...level].join('');
}

interface Props {
  readonly buffer: BufferScene;
  readonly grid: CellGrid;
  readonly origin: Point;
}

/** More cells than SVG draws quickly. Below a pixel each, the browser averages them. */
export function CanvasCells({ buffer, grid, origin }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  const { columns, rows, width, height } = grid;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (context) draw(context, buffer, theme);
  }, [buffer, columns, rows, theme]);
  const pitch = Math.min(grid.pitchX, grid.pitchY);
  const shape = outline(grid, origin);
  const bare = buffer.written.includes(0);
  return (
    <>
      {bare && <path className="v-hatched" d={shape} />}
      <foreignObject className="v-inert" {...origin} width={width} height={height}>
        <canvas
          ref={canvas}
          className={pitch >= 1 ? 'v-canvas v-canvas-sharp' : 'v-canvas'}
          width={columns}
          height={rows}
          data-buffer={buffer.name}
        />
      </foreignObject>
      {pitch >= SMALLEST_RULED && buffer.paint?.kind !== 'image' && (
        <path className="v-canvas-rules" d={rules(grid, origin)} />
      )}
      {(bare || buffer.paint) && <path className="v-mass-frame" d={shape} />}
    </>
  );
}
