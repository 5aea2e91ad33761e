import type { RacePicture, Racer } from '../../../analysis/hazards/picture-types';
import { SPACE_HUES } from '../../../worker/client';
import type { PlaceTrace } from '../../../engine/hazard-trace';
import { firstFitting } from '../parts/text';
import {
  ALARM,
  arrow,
  centred,
  chip,
  CHIP_HEIGHT,
  type Drawing,
  gate,
  lineOf,
  type Mark,
  PAD,
  path,
  placeLabel,
  rect,
  rowLabel,
  ROWS_LEFT,
  text,
} from './drawing';
import { layoutRacingCells, STRIP_HEIGHT } from './racing-cells-layout';

const HEIGHT = 220;
const [FIRST_Y, CELL_Y, SECOND_Y] = [56, 124, 192];
const CELL_HEIGHT = 34;

const UNORDERED: Record<RacePicture['between'], readonly string[]> = {
  lanes: ['No barrier between the accesses: the two lanes may run in any order', 'No barrier: any order'],
  warps: ['No barrier between the accesses: the two warps may run in any order', 'No barrier: any order'],
  blocks: ['Nothing orders the accesses: the two blocks may run in any order', 'Blocks run in any order'],
  grids: ['The child may start while its parent is still running', 'The grids may overlap'],
  'host-threads': ['No lock or join between the accesses: they may come in any order', 'No lock or join'],
};

function actionOf({ action }: Racer, { value }: PlaceTrace = {}): string {
  if (action === 'updates') return value ? `atomically makes it ${value}` : 'updates atomically';
  return value === null ? 'reads garbage' : `${action} ${value ?? ''}`.trim();
}

/** Two threads on either side of one cell, with time running to the right. `traces` gives the values. */
export function layoutRace(picture: RacePicture, width: number, traces: readonly PlaceTrace[]): Drawing {
  const { cell, first, second, between, barrierLine } = picture;
  const [firstTrace, secondTrace] = [traces.at(-2), traces.at(-1)];
  const end = width - PAD;
  const open = barrierLine ? ROWS_LEFT + 40 : ROWS_LEFT - 8;
  const room = end - open;
  const [firstX, secondX] = [open + room * 0.28, open + room * 0.68];
  const hue = `hue-${SPACE_HUES[cell.space]}`;

  const row = (racer: Racer, x: number, y: number, badge: number, trace?: PlaceTrace): Mark[] => {
    const side = Math.sign(CELL_Y - y);
    const atThread = { x, y: y + (side * CHIP_HEIGHT) / 2 };
    const atCell = { x, y: CELL_Y - (side * CELL_HEIGHT) / 2 };
    const labelY = (atThread.y + atCell.y) / 2;
    return [
      ...rowLabel(y, racer.thread, racer.position, racer.side),
      path(`M${ROWS_LEFT},${y}H${end}`, `hue-${racer.side} h-track`),
      path(`M${ROWS_LEFT},${y}H${x}`, `hue-${racer.side} h-line`),
      ...chip({ x, y }, racer.code, room * 0.52, { badge }).marks,
      ...(racer.action === 'reads' ? arrow(atCell, atThread, 'hazard') : arrow(atThread, atCell, 'hazard')),
      text(x - 12, labelY, actionOf(racer, trace), `${ALARM} v-end`),
      text(x + 12, labelY, lineOf(racer)),
    ];
  };

  const writes = [
    { racer: first, x: firstX - 12, value: firstTrace?.value },
    { racer: second, x: secondX - 12, value: secondTrace?.value },
  ].filter(({ racer }) => racer.action !== 'reads');
  const edges = [ROWS_LEFT, ...writes.map(({ x }) => x), end];
  const values = edges.slice(0, -1).flatMap((x, index) => {
    const box = { x, y: CELL_Y - CELL_HEIGHT / 2, width: edges[index + 1] - x - 2, height: CELL_HEIGHT };
    const last = index === writes.length;
    const value = index === 0 ? firstTrace?.before : writes[index - 1].value;
    if (value === null) return [rect(box, 'h-hatched')];
    const visible = index === 0 && barrierLine ? { ...box, x: open, width: box.x + box.width - open } : box;
    const style = `${last ? 'v-on-ink' : `${hue} v-hued`} ${value ? 'v-code v-larger' : ''}`;
    return [
      rect(box, `${hue} ${last ? 'v-solid-text' : 'h-resting'}`),
      centred(visible, value ?? (index === 0 ? 'old value' : 'new value'), style),
    ];
  });

  const warning = firstFitting(UNORDERED[between], room - 80);
  const strip = picture.array.length > 1 ? layoutRacingCells(picture, HEIGHT, width) : [];
  return {
    height: HEIGHT + (strip.length > 0 ? STRIP_HEIGHT : 0),
    marks: [
      rect({ x: open, y: 0, width: width - open, height: HEIGHT }, 'hue-hazard h-wash', 0),
      text(open + 16, 21, warning, ALARM),
      text(end, 21, 'time →', 'v-end'),
      ...placeLabel(CELL_Y, cell),
      ...values,
      ...row(first, firstX, FIRST_Y, 1, firstTrace),
      ...row(second, secondX, SECOND_Y, 2, secondTrace),
      ...strip,
      ...(barrierLine
        ? [
            gate(open, 12, HEIGHT - 12),
            text(open - 14, 21, `Barrier, line ${barrierLine}`, 'v-end v-ink v-bold'),
          ]
        : []),
    ],
  };
}
