import * as z from 'zod/mini';
import { LANDMARKS, type Moment } from './moment-types';

const index = z.int().check(z.nonnegative());
const ordinal = z.int().check(z.positive());

const lineVisit = {
  file: z.optional(index),
  line: ordinal,
  column: z.optional(ordinal),
  visit: z.optional(ordinal),
  part: z.optional(z.union([index, z.literal('access')])),
};

/** Checks a moment that comes from a link. */
export const momentSchema: z.ZodMiniType<Moment> = z.union([
  z.object({ kind: z.enum(['start', 'end']) }),
  z.object({ kind: z.enum(LANDMARKS), nth: z.optional(ordinal) }),
  z.object({
    kind: z.literal('device'),
    launch: z.optional(ordinal),
    block: z.optional(index),
    warp: z.optional(index),
    ...lineVisit,
  }),
  z.object({ kind: z.literal('host'), thread: z.optional(index), after: z.optional(index), ...lineVisit }),
  z.object({ kind: z.enum(['during', 'after']), launch: index, share: z.number().check(z.gte(0), z.lte(1)) }),
]);
