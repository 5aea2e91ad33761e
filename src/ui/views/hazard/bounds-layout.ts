import type { BoundsPicture } from '../../../analysis/hazards/picture-types';
import { SPACE_HUES } from '../../../worker/client';
import { formatCount, plural } from '../../wording';
import { type Box, clamp, middleX } from '../parts/geometry';
import { codeWidth } from '../parts/text';
import {
  actorLabel,
  ALARM,
  arrow,
  centred,
  chip,
  CHIP_HEIGHT,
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

type Target = NonNullable<BoundsPicture['array']>;

const [ACTOR_Y, CELLS_Y, CELL_HEIGHT, HEIGHT] = [42, 104, 36, 208];
const WORDS_Y = CELLS_Y + CELL_HEIGHT + 46;

/** The indexes to draw, in order, with null for a stretch that is left out. */
function shownIndexes(
  { length, count, index = length + 2 ** 32 }: Target,
  problem: BoundsPicture['problem'],
  slots: number,
) {
  const run = (from: number, size: number) => Array.from({ length: size }, (_, step) => from + step);
  const last = index + count - 1;
  const groups =
    problem === 'misaligned'
      ? [[index, last], run(index - (index % count), 2 * count)]
      : [
          [index, last, 0, length - 1],
          last >= length && index < length ? [length] : [],
          ...run(1, slots).map((step) => (index < 0 ? [step] : [length - 1 - step])),
        ];
  const withGaps = (indexes: readonly number[]) =>
    [...new Set(indexes)]
      .filter((at) => (at >= 0 && at < length) || (at >= index && at <= last))
      .sort((a, b) => a - b)
      .flatMap((at, place, all) => (place > 0 && at > all[place - 1] + 1 ? [null, at] : [at]));
  let chosen = groups[0];
  for (const at of groups.slice(1).flat())
    if (withGaps([...chosen, at]).length <= slots) chosen = [...chosen, at];
  return withGaps(chosen);
}

function layoutCells(array: Target, problem: BoundsPicture['problem'], width: number) {
  const { length, count, unit, index = length + 2 ** 32 } = array;
  const label = (at: number) => (array.index === undefined && at >= length ? 'far' : `${at}`);
  const room = width - PAD - ROWS_LEFT;
  const widest = Math.max(...[index, index + count - 1, length].map((at) => codeWidth(label(at))));
  const indexes = shownIndexes(
    array,
    problem,
    Math.floor(room / Math.max(problem === 'misaligned' ? 22 : 44, widest + 8)),
  );
  const pitch = Math.min(Math.max(72, widest + 8), room / indexes.length);
  const hue = `hue-${SPACE_HUES[array.space]}`;
  const cells = indexes.map((at, place) => ({
    at,
    box: { x: ROWS_LEFT + place * pitch, y: CELLS_Y, width: pitch - 3, height: CELL_HEIGHT },
    inside: at !== null && at >= 0 && at < length,
    hit: at !== null && at >= index && at < index + count,
  }));
  const marks = cells.flatMap(({ at, box, inside, hit }): Mark[] => {
    if (at === null) return [centred(box, '…')];
    const wrong = hit && (!inside || problem !== 'outside');
    return [
      rect(
        box,
        wrong
          ? `hue-hazard h-resting ${inside ? 'h-outlined' : 'h-dashed'}`
          : `${hue} ${hit ? 'v-solid' : 'v-cell'}`,
        2,
      ),
      ...(wrong ? [cross(middleX(box), CELLS_Y + CELL_HEIGHT / 2)] : []),
      text(middleX(box), CELLS_Y + CELL_HEIGHT + 13, label(at), `v-code v-middle ${wrong ? ALARM : ''}`),
    ];
  });
  const owned = cells.filter(({ inside }) => inside).map(({ box }) => box);
  const [first, last] = [owned.at(0), owned.at(-1)];
  if (problem === 'misaligned') {
    marks.push(
      text(
        ROWS_LEFT,
        WORDS_Y,
        `An access of ${count} bytes must start at a multiple of ${count}, not at byte ${formatCount(index)}`,
        ALARM,
      ),
    );
  } else {
    if (first && last) marks.push(path(`M${first.x},${WORDS_Y - 20}v6H${last.x + last.width}v-6`, 'v-edge'));
    const range = length > 1 ? `: 0 to ${formatCount(length - 1)}` : '';
    marks.push(
      text(
        first?.x ?? ROWS_LEFT,
        WORDS_Y,
        `${plural(length, unit)}${problem === 'read-only' ? ', read-only' : range}`,
        `${hue} v-hued v-bold`,
      ),
    );
  }
  const target = cells.find(({ hit, inside }) => hit && !inside) ?? cells.find(({ hit }) => hit) ?? cells[0];
  return { marks: [...placeLabel(CELLS_Y + CELL_HEIGHT / 2, array), ...marks], target: target.box };
}

function layoutNowhere(problem: BoundsPicture['problem'], width: number): { marks: Mark[]; target: Box } {
  const target = { x: (ROWS_LEFT + width) / 2 - 60, y: CELLS_Y, width: 120, height: CELL_HEIGHT };
  const words = problem === 'null' ? 'Address 0: no memory is ever there' : 'Nothing of yours is there';
  return {
    target,
    marks: [
      rect(target, 'hue-hazard h-resting h-dashed', 2),
      cross(middleX(target), CELLS_Y + CELL_HEIGHT / 2),
      text(middleX(target), CELLS_Y + CELL_HEIGHT + 24, words, `v-middle ${ALARM}`),
    ],
  };
}

/** An access above the row of cells that it misses. */
export function layoutBounds({ actor, access, problem, array }: BoundsPicture, width: number): Drawing {
  const { marks, target } = array ? layoutCells(array, problem, width) : layoutNowhere(problem, width);
  const x = middleX(target);
  const room = width - PAD - ROWS_LEFT;
  const half = chip({ x, y: ACTOR_Y }, access.code, room).box.width / 2;
  const at = { x: clamp(x, ROWS_LEFT + half, width - PAD - half), y: ACTOR_Y };
  const nearEnd = x > width - 100;
  return {
    height: HEIGHT,
    marks: [
      ...actorLabel(ACTOR_Y, actor),
      ...chip(at, access.code, room).marks,
      ...arrow({ x, y: ACTOR_Y + CHIP_HEIGHT / 2 }, { x, y: CELLS_Y - 1 }, 'hazard'),
      text(x + (nearEnd ? -12 : 12), 78, lineOf(access), nearEnd ? 'v-end' : ''),
      ...marks,
    ],
  };
}
