import type { FetchCloseUp } from '../../../engine/scene/types';
import { bottom, columnsOf, middleX, type Box } from '../parts/geometry';
import { codeWidth, firstFitting } from '../parts/text';
import type { Wire } from './Wires';

export interface PlacedFetch {
  readonly box: Box;
  readonly title: string;
  readonly range: string;
  readonly pieces: readonly { readonly box: Box; readonly lanes: readonly number[] }[];
}

const WIDEST = 190;

/** Sets sectors side by side in `row`, and wires each lane to the piece that it asked for. */
export function layoutFetches({ fetches, access }: FetchCloseUp, row: Box, lanes: readonly Box[]) {
  const gap = fetches.length > 16 ? 3 : 6;
  const width = Math.min(row.width, fetches.length * (WIDEST + gap) - gap);
  const boxes = columnsOf({ ...row, x: middleX(row) - width / 2, width }, fetches.length, gap);
  const padding = boxes[0].width > 60 ? 7 : 2;
  const room = boxes[0].width - 2 * padding;
  const showRanges = row.height >= 58 && fetches.every(({ range }) => codeWidth(range) <= room + padding - 1);
  const placed = fetches.map(({ title, range, pieces }, index): PlacedFetch => {
    const box = boxes[index];
    const strip = { x: box.x + padding, y: bottom(box) - 25, width: room, height: 19 };
    const pieceBoxes = columnsOf(strip, pieces.length, room / pieces.length > 7 ? 2 : 0);
    return {
      box,
      title: firstFitting([title, title.replace(/^\D+/, '')], room + 1),
      range: showRanges ? range : '',
      pieces: pieces.map((asking, piece) => ({ box: pieceBoxes[piece], lanes: asking })),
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
