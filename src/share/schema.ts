import * as z from 'zod/mini';
import { momentSchema } from '../engine/moment-schema';
import { viewpointSchema } from '../engine/viewpoint';
import { GPUS } from './project';

const bookmark = z.extend(viewpointSchema, { title: z.string(), predict: z.optional(z.boolean()) });

const distinctNames = z.refine<{ name: string }[]>(
  (files) => new Set(files.map((file) => file.name)).size === files.length,
);

/**
 * Version 1 of a stored project, given how the format stores bytes. Stored data outlives releases:
 * add optional fields only, and make any other change a new version beside this one.
 */
export function projectV1(bytes: z.ZodMiniType<Uint8Array>) {
  const name = z.string().check(z.minLength(1));
  return z.object({
    title: z.string(),
    files: z.array(z.object({ name, text: z.string() })).check(z.minLength(1), distinctNames),
    gpu: z.enum(GPUS),
    args: z.string(),
    stdin: z.string(),
    typed: z.array(z.string()),
    inputFiles: z.array(z.object({ name, bytes })).check(distinctNames),
    targets: z.optional(z.array(z.string().check(z.regex(/^(sm|compute)_\d{2,3}$/)))),
    secondProcess: z.optional(z.boolean()),
    seed: z.optional(z.uint32()),
    bookmarks: z.catch(z.optional(z.array(bookmark)), undefined),
    choices: z.optional(
      z.array(z.object({ after: momentSchema, block: z.uint32(), warp: z.uint32() })).check(z.maxLength(200)),
    ),
    registers: z.optional(z.record(z.string(), z.int().check(z.gte(1), z.lte(255)))),
  });
}
