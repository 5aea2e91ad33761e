import type { LifetimePicture } from '../../../analysis/hazards/picture-types';
import { SPACE_HUES } from '../../../worker/client';
import { bottom, columnsOf, middleX } from '../parts/geometry';
import { fitWords } from '../parts/text';
import {
  ALARM,
  arrow,
  centred,
  chip,
  cross,
  type Drawing,
  lineOf,
  type Mark,
  PAD,
  path,
  placeLabel,
  rect,
  ROWS_LEFT,
  text,
} from './drawing';

const HEIGHT = 180;
const [LABEL_Y, CODE_Y, BAR_Y, BAR_HEIGHT] = [26, 56, 108, 34];
const STATES = { live: 'allocated', unwritten: 'never written', ended: 'no longer yours' };

/** A bar for the memory's life, under the lines that begin it, end it and misuse it. */
export function layoutLifetime({ memory, events }: LifetimePicture, width: number): Drawing {
  const end = width - PAD;
  const hue = SPACE_HUES[memory.space];
  const columns = columnsOf(
    { x: ROWS_LEFT - 40, y: 0, width: end - ROWS_LEFT + 40, height: HEIGHT },
    events.length,
    8,
  );
  const xs = columns.map(middleX);
  const changes = events.flatMap(({ then }, index) =>
    then === events[index - 1]?.then ? [] : { then, x: xs[index] - 8 },
  );
  const bars = changes.flatMap(({ then, x }, index): Mark[] => {
    const box = { x, y: BAR_Y, width: (changes.at(index + 1)?.x ?? end) - x - 2, height: BAR_HEIGHT };
    const styles = { live: `hue-${hue} h-resting`, unwritten: 'h-hatched', ended: 'v-card h-unborn' };
    const under = { ...box, y: bottom(box) + 4, height: 22 };
    return [
      rect(box, styles[then]),
      centred(under, STATES[then], then === 'live' ? `hue-${hue} v-hued` : ''),
    ];
  });
  const pins = events.flatMap((event, index): Mark[] => {
    const [x, room] = [xs[index], columns[index].width];
    const label = fitWords([event.label, lineOf(event)].filter(Boolean).join(', '), room);
    const top = event.code ? CODE_Y + 14 : LABEL_Y + 14;
    return [
      text(x, LABEL_Y, label, `v-middle ${event.wrong ? ALARM : 'v-ink v-bold'}`),
      ...(event.code
        ? chip({ x, y: CODE_Y }, event.code, room, { hue: event.wrong ? 'hazard' : hue }).marks
        : []),
      ...(event.wrong
        ? [
            ...arrow({ x, y: top }, { x, y: BAR_Y }, 'hazard'),
            rect({ x: x - 11, y: BAR_Y + 6, width: 22, height: 22 }, 'hue-hazard h-chip', 11),
            cross(x, BAR_Y + BAR_HEIGHT / 2, 4),
          ]
        : [path(`M${x},${top}V${BAR_Y}`, 'v-edge')]),
    ];
  });
  return {
    height: HEIGHT,
    marks: [...placeLabel(BAR_Y + BAR_HEIGHT / 2, memory), text(PAD, LABEL_Y, 'time →'), ...bars, ...pins],
  };
}
