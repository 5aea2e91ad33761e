import type { FetchCloseUp } from '../../../engine/scene/types';
import { bottom, clamp, columnsOf, middleX, right, type Box } from '../parts/geometry';
import { codeWidth, wordsWidth } from '../parts/text';
import type { Wire } from './Wires';

export interface PlacedFetch {
  readonly box: Box;
  readonly title: string;
  readonly range: string;
  readonly pieces: readonly {
    readonly box: Box;
    readonly lanes: readonly number[];
    readonly value: string;
  }[];
}

const WIDEST = 240;

/** The part of a row that so many sectors fill, as near to `centre` as it can be. */
function fetchesBox(row: Box, count: number, centre = middleX(row)): Box {
  const width = Math.min(row.width, count * WIDEST);
  return { ...row, x: clamp(centre - width / 2, row.x, right(row) - width), width };
}

/** Lanes that store different values to one place leave no value to show. */
function agreed(values: readonly (string | undefined)[]): string | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

/** Sets sectors side by side in `row`, and wires each lane to the piece that it asked for. */
export function layoutFetches(
  { fetches, access }: FetchCloseUp,
  row: Box,
  lanes: readonly Box[],
  centre?: number,
) {
  const gap = row.width / fetches.length > 50 ? 6 : row.width / fetches.length > 20 ? 3 : 1;

  const boxes = columnsOf(fetchesBox(row, fetches.length, centre), fetches.length, gap);
  const padding = boxes[0].width > 60 ? 7 : boxes[0].width > 16 ? 2 : 1;
  const room = boxes[0].width - 2 * padding;
  const showRanges = row.height >= 58 && fetches.every(({ range }) => codeWidth(range) <= room + padding - 1);
  const fitting = [fetches.map(({ title }) => title), fetches.map(({ title }) => title.replace(/^\D+/, ''))];
  const titles = fitting.find((all) => all.every((title) => wordsWidth(title) <= room + 1));
  const height = row.height - 6 - (showRanges ? 36 : titles ? 22 : 6);
  // A value is written on its piece only if the piece is all of it, and every value fits.
  const values = new Map(access.lanes.map(({ lane, value }) => [lane, value ?? '']));
  const asked = fetches.flatMap(({ pieces }) => pieces.flat());
  const pieceWidth = room / Math.max(...fetches.map(({ pieces }) => pieces.length)) - 2;
  const valued =
    height >= 15 &&
    asked.length === values.size &&
    [...values.values()].every((value) => codeWidth(value) + 2 <= pieceWidth);
  const placed = fetches.map(({ range, pieces }, index): PlacedFetch => {
    const box = boxes[index];
    const strip = { x: box.x + padding, y: bottom(box) - 6 - height, width: room, height };
    const pieceBoxes = columnsOf(strip, pieces.length, room / pieces.length > 7 ? 2 : 0);
    return {
      box,
      title: titles?.[index] ?? '',
      range: showRanges ? range : '',
      pieces: pieces.map((asking, piece) => ({
        box: pieceBoxes[piece],
        lanes: asking,
        value: (valued && agreed(asking.map((lane) => values.get(lane)))) || '',
      })),
    };
  });
  const pieces = placed.flatMap((fetch) => fetch.pieces);
  const wires = access.lanes.flatMap(({ lane }): Wire[] => {
    const own = pieces.filter((piece) => piece.lanes.includes(lane));
    if (own.length === 0) return [];
    const cell = { x: (middleX(own[0].box) + middleX(own[own.length - 1].box)) / 2, y: bottom(own[0].box) };
    const thread = { x: middleX(lanes[lane]), y: lanes[lane].y };
    return [access.kind === 'load' ? { lane, from: cell, to: thread } : { lane, from: thread, to: cell }];
  });
  return { fetches: placed, wires };
}
