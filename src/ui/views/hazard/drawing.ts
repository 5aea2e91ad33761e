// What a hazard's layout gives: marks in painting order, and the pieces that all the layouts share.
import type { Place, Quote } from '../../../analysis/hazards/picture-types';
import type { Hue } from '../../../analysis/narrate/sentence';
import { SPACE_HUES } from '../../../worker/client';
import { type Box, middleX, middleY, type Point } from '../parts/geometry';
import { codeWidth, fitCode, fitWords } from '../parts/text';

export type Mark = { readonly className: string } & (
  | { readonly shape: 'rect'; readonly box: Box; readonly radius: number }
  | { readonly shape: 'path'; readonly d: string }
  | { readonly shape: 'text'; readonly at: Point; readonly text: string }
);

export interface Drawing {
  readonly height: number;
  readonly marks: readonly Mark[];
}

export const PAD = 18;
/** Where the rows start, to the right of their labels. */
export const ROWS_LEFT = 150;
export const CHIP_HEIGHT = 28;
export const ALARM = 'hue-hazard v-hued v-bold';

export const rect = (box: Box, className: string, radius = 6): Mark => ({
  shape: 'rect',
  box,
  className,
  radius,
});
export const path = (d: string, className: string): Mark => ({ shape: 'path', d, className });
export const text = (x: number, y: number, words: string, className = ''): Mark => ({
  shape: 'text',
  at: { x, y },
  text: words,
  className,
});

export const centred = (box: Box, words: string, className = ''): Mark =>
  text(middleX(box), middleY(box), fitWords(words, box.width - 8), `v-middle ${className}`);

export const lineOf = ({ line }: Quote): string => (line ? `line ${line}` : '');

export function arrow(from: Point, to: Point, hue: Hue | 'ink'): Mark[] {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const [x, y] = [to.x - 8 * dx, to.y - 8 * dy];
  return [
    path(`M${from.x},${from.y}L${x},${y}`, `hue-${hue} h-line`),
    path(`M${to.x},${to.y}L${x - 4 * dy},${y + 4 * dx}L${x + 4 * dy},${y - 4 * dx}Z`, `hue-${hue} v-solid`),
  ];
}

export function cross(x: number, y: number, arm = 5): Mark {
  return path(
    `M${x - arm},${y - arm}l${2 * arm},${2 * arm}m0,${-2 * arm}l${-2 * arm},${2 * arm}`,
    'hue-hazard h-line',
  );
}

export function gate(x: number, top: number, bottom: number): Mark {
  return path(`M${x - 2.5},${top}V${bottom}M${x + 2.5},${top}V${bottom}`, 'v-gate');
}

export function rowLabel(y: number, name: string, detail: string, hue: Hue, code = false): Mark[] {
  const room = ROWS_LEFT - PAD - 4;
  const fitted = code ? fitCode(name, (room * 12) / 13) : fitWords(name, (room * 12) / 13);
  return [
    text(PAD, detail ? y - 9 : y, fitted, `hue-${hue} v-hued v-bold v-larger ${code ? 'v-code' : ''}`),
    text(PAD, y + 10, fitWords(detail, room)),
  ];
}

export function placeLabel(y: number, { name, where, space }: Place): Mark[] {
  const short = name.replace(/^the memory allocated on/, 'from');
  return rowLabel(y, short, where, SPACE_HUES[space], !short.includes(' '));
}

interface ChipOptions {
  readonly hue?: Hue;
  /** The number of an access. */
  readonly badge?: number;
}

/** A piece of code in a box of at most `room` wide, centred on `at`. */
export function chip(at: Point, code: string, room: number, { hue = 'hazard', badge }: ChipOptions = {}) {
  const lead = badge ? 32 : 10;
  const fitted = fitCode(code, room - lead - 10);
  const width = codeWidth(fitted) + lead + 10;
  const box = { x: at.x - width / 2, y: at.y - CHIP_HEIGHT / 2, width, height: CHIP_HEIGHT };
  const marks = [rect(box, `hue-${hue} h-chip`), text(box.x + lead, at.y, fitted, 'v-code v-ink v-spaced')];
  if (badge) {
    const disc = { x: box.x + 7, y: at.y - 9, width: 18, height: 18 };
    marks.push(rect(disc, 'hue-hazard v-solid', 9), centred(disc, `${badge}`, 'v-on-ink v-bold'));
  }
  return { box, marks };
}

/** `Thread 5 of block 0` on two lines, or the host. */
export function actorLabel(y: number, actor: string): Mark[] {
  const [name, block = ''] = actor.split(' of ');
  return rowLabel(y, name, block, block ? 'device' : 'host');
}
