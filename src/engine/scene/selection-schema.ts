// Checks a selection that comes from a link or a lesson.
import * as z from 'zod/mini';
import { CLOSE_UPS, CODE_PANES, COLOURINGS, MACHINE_PARTS, MAPS, SHAPES, type Selection } from './selection';

const index = z.int().check(z.nonnegative());
const name = z.string().check(z.maxLength(200));
const colour = z.optional(z.enum(COLOURINGS));

const displaySchema = z.strictObject({
  map: z.optional(z.enum(MAPS)),
  colour,
  buffers: z.optional(
    z.record(
      name,
      z.strictObject({
        shape: z.optional(z.enum(SHAPES)),
        columns: z.optional(z.int().check(z.positive())),
        colour,
      }),
    ),
  ),
  only: z.optional(z.array(name)),
  open: z.optional(name),
  zoom: z.optional(index),
  closeUp: z.optional(z.enum(CLOSE_UPS)),
  text: z.optional(z.boolean()),
  pane: z.optional(z.enum(CODE_PANES)),
  function: z.optional(name),
  part: z.optional(z.enum(MACHINE_PARTS)),
  sm: z.optional(index),
});

export const selectionSchema = z.strictObject({
  lane: z.optional(index.check(z.lt(32))),
  warp: z.optional(z.strictObject({ block: index, warp: index })),
  cell: z.optional(z.strictObject({ buffer: name, index })),
  period: z.optional(z.union([z.literal('gpu'), z.tuple([z.number(), z.number()])])),
  display: z.optional(displaySchema),
});

/** What of a selection still means the same in another run of the program. */
export function storedSelection({ lane, warp, cell, period, display }: Selection): Selection {
  const named = cell && { buffer: cell.name ?? cell.buffer, index: cell.index };
  return { lane, warp, cell: named, period, display };
}
