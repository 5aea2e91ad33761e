import type { Party, QueuePicture } from '../../../analysis/hazards/picture-types';
import { bottom, right } from '../parts/geometry';
import { firstFitting, fitWords } from '../parts/text';
import {
  ALARM,
  arrow,
  chip,
  cross,
  type Drawing,
  lineOf,
  type Mark,
  PAD,
  path,
  rect,
  rowLabel,
  ROWS_LEFT,
  text,
} from './drawing';

const HEIGHT = 208;
const [AHEAD_Y, BEHIND_Y] = [72, 154];

function track({ name, side }: Party, y: number, detail: string, end: number): Mark[] {
  return [
    ...rowLabel(y, name, detail, side, !name.includes(' ')),
    path(`M${ROWS_LEFT},${y}H${end}`, `hue-${side} h-track`),
  ];
}

const caption = (party: Party) => [party.does, lineOf(party)].filter(Boolean).join(', ');

function layoutFailure({ ahead, behind }: QueuePicture, end: number): Mark[] {
  const room = end - ROWS_LEFT;
  const call = chip({ x: ROWS_LEFT + room * 0.3, y: AHEAD_Y }, behind.code || behind.name, room * 0.56);
  const x = ROWS_LEFT + room * 0.3;
  const work = { x: x - 70, y: BEHIND_Y - 14, width: 140, height: 28 };
  return [
    ...track(ahead, AHEAD_Y, '', end),
    ...track({ ...behind, name: 'The GPU' }, BEHIND_Y, '', end),
    path(`M${ROWS_LEFT},${AHEAD_Y}H${x}`, 'hue-host h-line'),
    ...arrow({ x: right(call.box), y: AHEAD_Y }, { x: end, y: AHEAD_Y }, 'host'),
    ...call.marks,
    text(call.box.x, AHEAD_Y - 26, lineOf(behind)),
    text(end, AHEAD_Y - 26, ahead.does, 'v-end'),
    path(`M${x},${bottom(call.box)}V${work.y - 22}`, 'hue-hazard h-line'),
    cross(x, work.y - 14),
    text(x + 14, work.y - 24, fitWords(behind.does, end - x - 14), ALARM),
    rect(work, 'v-card h-unborn'),
    text(x, BEHIND_Y, 'work not done', 'v-middle'),
  ];
}

function layoutOvertaking({ ahead, behind }: QueuePicture, end: number): Mark[] {
  const room = end - ROWS_LEFT;
  const queuedAt = ROWS_LEFT + 10;
  const [earlyX, lateX] = [ROWS_LEFT + room * 0.4, ROWS_LEFT + room * 0.7];
  const early = chip({ x: earlyX, y: AHEAD_Y }, ahead.code || ahead.name, room * 0.6);
  const late = chip({ x: lateX, y: BEHIND_Y }, behind.code || behind.name, room * 0.56, { hue: 'device' });
  const levelY = (AHEAD_Y + BEHIND_Y) / 2;
  const fromHost = ahead.side === 'host';
  const queue = [
    path(`M${queuedAt},${AHEAD_Y}V${levelY}H${lateX}`, 'hue-ink h-line'),
    ...arrow({ x: lateX, y: levelY - 1 }, { x: lateX, y: late.box.y }, 'ink'),
    path(`M${queuedAt},${AHEAD_Y - 7}l7,7l-7,7l-7,-7Z`, 'hue-device v-solid'),
    text(
      queuedAt + 10,
      levelY + 13,
      firstFitting(['queued, and may not have run yet', 'queued'], lateX - queuedAt - 16),
    ),
  ];
  return [
    ...track(ahead, AHEAD_Y, fromHost ? 'does not wait' : 'in one stream', end),
    ...track(behind, BEHIND_Y, fromHost ? 'queued work' : 'in another', end),
    path(`M${ROWS_LEFT},${AHEAD_Y}H${earlyX}`, `hue-${ahead.side} h-line`),
    ...(fromHost ? queue : [text(ROWS_LEFT + room * 0.55, levelY, 'either may go first', 'v-middle')]),
    ...early.marks,
    ...late.marks,
    text(earlyX, AHEAD_Y - 26, fitWords(caption(ahead), room * 0.8), 'v-middle v-ink'),
    text(lateX, BEHIND_Y + 28, fitWords(caption(behind), room * 0.6), 'v-middle v-ink'),
  ];
}

/** Two tracks in time, with nothing to hold the upper one back. */
export function layoutQueue(picture: QueuePicture, width: number): Drawing {
  const end = width - PAD;
  const warning = picture.failed
    ? 'The call fails, and nothing checks it'
    : 'Nothing makes one wait for the other';
  return {
    height: HEIGHT,
    marks: [
      text(ROWS_LEFT, 21, warning, ALARM),
      text(end, 21, 'time →', 'v-end'),
      ...(picture.failed ? layoutFailure : layoutOvertaking)(picture, end),
    ],
  };
}
