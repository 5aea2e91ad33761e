import type { RacePicture, Racer } from '../../../analysis/hazards/picture-types';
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
  SPACE_HUES,
  text,
} from './drawing';

const HEIGHT = 240;
const [FIRST_Y, CELL_Y, SECOND_Y] = [60, 132, 204];
const CELL_HEIGHT = 34;

/** Two threads on either side of one cell, with time running to the right. */
export function layoutRace(
  { cell, first, second, between, barrierLine }: RacePicture,
  width: number,
): Drawing {
  const end = width - PAD;
  const open = barrierLine ? ROWS_LEFT + 40 : ROWS_LEFT - 8;
  const room = end - open;
  const [firstX, secondX] = [open + room * 0.28, open + room * 0.68];
  const hue = `hue-${SPACE_HUES[cell.space]}`;

  const row = (racer: Racer, x: number, y: number, badge: number): Mark[] => {
    const side = Math.sign(CELL_Y - y);
    const atThread = { x, y: y + (side * CHIP_HEIGHT) / 2 };
    const atCell = { x, y: CELL_Y - (side * CELL_HEIGHT) / 2 };
    const labelY = (atThread.y + atCell.y) / 2;
    return [
      ...rowLabel(y, racer.thread, racer.position, 'device'),
      path(`M${ROWS_LEFT},${y}H${end}`, 'hue-device h-track'),
      path(`M${ROWS_LEFT},${y}H${x}`, 'hue-device h-line'),
      ...chip({ x, y }, racer.code, room * 0.52, { badge }).marks,
      ...(racer.action === 'reads' ? arrow(atCell, atThread, 'hazard') : arrow(atThread, atCell, 'hazard')),
      text(
        x - 12,
        labelY,
        racer.action === 'updates' ? 'updates atomically' : racer.action,
        `${ALARM} v-end`,
      ),
      text(x + 12, labelY, lineOf(racer)),
    ];
  };

  const writes = [
    { racer: first, x: firstX - 12 },
    { racer: second, x: secondX - 12 },
  ].filter(({ racer }) => racer.action !== 'reads');
  const edges = [ROWS_LEFT, ...writes.map(({ x }) => x), end];
  const values = edges.slice(0, -1).flatMap((x, index) => {
    const box = { x, y: CELL_Y - CELL_HEIGHT / 2, width: edges[index + 1] - x - 2, height: CELL_HEIGHT };
    const last = index === writes.length;
    const writer = index === 0 ? undefined : writes[index - 1].racer;
    const owner = between === 'blocks' ? writer?.position : writer?.thread.toLowerCase();
    const words = owner ? firstFitting([`${owner}'s value`, 'new value'], box.width - 8) : 'old value';
    const visible = index === 0 && barrierLine ? { ...box, x: open, width: box.x + box.width - open } : box;
    return [
      rect(box, `${hue} ${last ? 'v-solid-text' : 'h-resting'}`),
      centred(visible, words, last ? 'v-on-ink' : `${hue} v-hued`),
    ];
  });

  const anyOrder = `the two ${between} may run in any order`;
  const warning = firstFitting(
    [`No barrier between the accesses: ${anyOrder}`, `No barrier: ${anyOrder}`, 'No barrier'],
    room - 80,
  );
  return {
    height: HEIGHT,
    marks: [
      rect({ x: open, y: 0, width: width - open, height: HEIGHT }, 'hue-hazard h-wash', 0),
      text(open + 16, 21, warning, ALARM),
      text(end, 21, 'time →', 'v-end'),
      ...placeLabel(CELL_Y, cell),
      ...values,
      ...row(first, firstX, FIRST_Y, 1),
      ...row(second, secondX, SECOND_Y, 2),
      ...(barrierLine
        ? [
            gate(open, 12, HEIGHT - 12),
            text(open - 14, 21, `Barrier, line ${barrierLine}`, 'v-end v-ink v-bold'),
          ]
        : []),
    ],
  };
}
