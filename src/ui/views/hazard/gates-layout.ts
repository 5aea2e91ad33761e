import type { Gate, GatesPicture, MaskPicture } from '../../../analysis/hazards/picture-types';
import { plural } from '../../wording';
import { columnsOf, LANES, middleX, middleY } from '../parts/geometry';
import { firstFitting } from '../parts/text';
import {
  ALARM,
  chip,
  cross,
  type Drawing,
  gate,
  lineOf,
  type Mark,
  PAD,
  path,
  rect,
  rowLabel,
  ROWS_LEFT,
  text,
} from './drawing';

const ROW_HEIGHT = 62;
const ROOMY = 560;
const TOP = 40;
const FIGURE_PITCH = 17;
const STATES = { waiting: 'waiting', spinning: 'spinning', 'not-started': 'not started' };

/** On a narrow screen the code needs the room. */
const mostFigures = (width: number) => (width < ROOMY ? 2 : 8);

function layoutGate(group: Gate, y: number, x: number, width: number): Mark[] {
  const { who, state, threads = mostFigures(width) } = group;
  const hue = who.includes('host') ? 'host' : 'device';
  const style =
    state === 'not-started'
      ? 'v-card h-unborn'
      : `hue-${hue} ${state === 'spinning' ? 'v-solid' : 'h-resting h-outlined'}`;
  const figures = Array.from({ length: Math.min(threads, mostFigures(width)) }, (_, place) =>
    rect({ x: x - 10 - (place + 1) * FIGURE_PITCH, y: y - 10, width: 13, height: 20 }, style, 3),
  );
  const room = width - PAD - x - 80;
  const chipWidth = chip({ x, y }, group.code, room).box.width;
  const beyond =
    state === 'not-started' || !group.code
      ? [
          text(
            x + 20,
            y,
            state === 'not-started'
              ? firstFitting(['no room on any SM until a running block ends', 'no room on any SM'], room + 60)
              : '',
            ALARM,
          ),
        ]
      : [
          ...chip({ x: x + 20 + chipWidth / 2, y }, group.code, room).marks,
          text(x + 30 + chipWidth, y, lineOf(group)),
        ];
  return [
    ...rowLabel(y, who, STATES[state], hue),
    path(`M${ROWS_LEFT},${y}H${x}`, `hue-${hue} h-track`),
    ...figures,
    state === 'spinning'
      ? path(`M${x + 7},${y - 5}a8,8 0 1 0 1,7m-1,-13v6h-6`, 'hue-ink h-line')
      : gate(x, y - 20, y + 20),
    ...beyond,
  ];
}

/** A row for each group of threads, held at a gate of its own. */
export function layoutGates({ gates }: GatesPicture, width: number): Drawing {
  const first = ROWS_LEFT + mostFigures(width) * FIGURE_PITCH + 20;
  const stagger = width < ROOMY ? 0 : Math.min(48, (width - first) / 5 / gates.length);
  const warning =
    gates.length > 1 ? 'Each group is held at a different gate' : 'Nobody is left to let them through';
  return {
    height: TOP + gates.length * ROW_HEIGHT + 8,
    marks: [
      text(ROWS_LEFT, 21, warning, ALARM),
      ...gates.flatMap((group, row) =>
        layoutGate(group, TOP + (row + 0.5) * ROW_HEIGHT, first + row * stagger, width),
      ),
    ],
  };
}

/** The mask's bits over the warp's lanes, with the lanes at fault crossed. */
export function layoutMask({ call, mask, wrong, problem }: MaskPicture, width: number): Drawing {
  const room = width - PAD - ROWS_LEFT;
  const row = (y: number) => columnsOf({ x: ROWS_LEFT, y: y - 13, width: room, height: 26 }, LANES, 2);
  const has = (bits: number, lane: number) => ((bits >>> lane) & 1) === 1;
  const [callY, maskY, lanesY] = [34, 86, 132];
  const faulty = row(lanesY).filter((_, lane) => has(wrong, lane)).length;
  const chipWidth = chip({ x: 0, y: 0 }, call.code, room).box.width;
  return {
    height: 200,
    marks: [
      ...rowLabel(callY, 'The call', lineOf(call), 'device'),
      ...chip({ x: ROWS_LEFT + chipWidth / 2, y: callY }, call.code, room).marks,
      ...rowLabel(maskY, 'Its mask', `0x${(mask >>> 0).toString(16).padStart(8, '0')}`, 'device'),
      ...row(maskY).flatMap((box, lane) => [
        rect(box, has(mask, lane) ? 'hue-device v-solid' : 'v-card', 3),
        text(
          middleX(box),
          maskY,
          has(mask, lane) ? '1' : '0',
          `v-code v-middle ${has(mask, lane) ? 'v-on-ink' : ''}`,
        ),
      ]),
      ...rowLabel(lanesY, 'The warp', '32 lanes', 'device'),
      ...row(lanesY).flatMap((box, lane) => [
        rect(box, has(wrong, lane) ? 'hue-hazard h-resting h-outlined' : 'hue-device v-cell', 3),
        ...(has(wrong, lane) ? [cross(middleX(box), middleY(box), Math.min(4, box.width / 4))] : []),
        ...(lane % 4 === 0 || lane === LANES - 1
          ? [text(middleX(box), lanesY + 25, `${lane}`, 'v-code v-middle')]
          : []),
      ]),
      text(ROWS_LEFT, 181, `${problem}: ${plural(faulty, 'lane')}`, ALARM),
    ],
  };
}
