import type { BusPicture } from '../../../analysis/hazards/picture-types';
import { SPACE_HUES } from '../../../worker/client';
import { bottom, columnsOf, middleX, right } from '../parts/geometry';
import { fitCode, fitWords } from '../parts/text';
import { ALARM, arrow, chip, cross, type Drawing, lineOf, PAD, path, rect, text } from './drawing';

const HEIGHT = 200;
const BUS_WIDTH = 96;
const POINTER_Y = 112;

/** The host on the left, the device on the right, and a pointer that gets no further than the bus. */
export function layoutBus({ from, actor, access, target }: BusPicture, width: number): Drawing {
  const [host, device] = columnsOf(
    { x: PAD, y: PAD, width: width - 2 * PAD, height: HEIGHT - 2 * PAD },
    2,
    BUS_WIDTH,
  );
  const [near, far] = from === 'host' ? [host, device] : [device, host];
  const way = from === 'host' ? 1 : -1;
  const middle = width / 2;
  const code = chip({ x: middleX(near), y: POINTER_Y }, access.code, near.width - 32);
  const start = from === 'host' ? right(code.box) : code.box.x;
  const cellsWidth = Math.min(160, far.width - 32);
  const cells = { x: middleX(far) - cellsWidth / 2, y: POINTER_Y - 14, width: cellsWidth, height: 28 };
  const hue = `hue-${SPACE_HUES[target.space]}`;
  const name = target.name.includes(' ')
    ? fitWords(target.name, far.width - 24)
    : fitCode(target.name, far.width - 24);
  return {
    height: HEIGHT,
    marks: [
      rect(host, 'hue-host v-region', 10),
      rect(device, 'hue-device v-region', 10),
      text(host.x + 14, host.y + 20, 'Host', 'hue-host v-hued v-heading'),
      text(device.x + 14, device.y + 20, 'Device', 'hue-device v-hued v-heading'),
      text(middle, PAD + 8, 'bus', 'v-middle'),
      path(
        `M${middle - 5},${PAD + 22}V${bottom(host) - 22}M${middle + 5},${PAD + 22}V${bottom(host) - 22}`,
        'v-edge',
      ),
      text(middle, bottom(host) - 8, 'no way over', `v-middle ${ALARM}`),
      text(
        middleX(near),
        POINTER_Y - 30,
        fitWords(actor, near.width - 24),
        `hue-${from} v-hued v-bold v-middle`,
      ),
      ...code.marks,
      text(middleX(near), POINTER_Y + 30, lineOf(access), 'v-middle'),
      ...arrow({ x: start, y: POINTER_Y }, { x: middle - way * 14, y: POINTER_Y }, 'hazard'),
      rect({ x: start - 4, y: POINTER_Y - 4, width: 8, height: 8 }, 'hue-hazard v-solid', 4),
      path(
        `M${middle + way * 16},${POINTER_Y}H${from === 'host' ? cells.x - 4 : right(cells) + 4}`,
        'v-edge h-dashed',
      ),
      rect({ x: middle - 12, y: POINTER_Y - 12, width: 24, height: 24 }, 'hue-hazard h-chip', 12),
      cross(middle, POINTER_Y, 4.5),
      text(
        middleX(far),
        POINTER_Y - 30,
        name,
        `${hue} v-hued v-bold v-middle ${target.name.includes(' ') ? '' : 'v-code'}`,
      ),
      rect(cells, `${hue} v-cell`, 2),
      text(middleX(far), POINTER_Y + 30, target.where, 'v-middle'),
    ],
  };
}
