// A local array that is indexed by a variable lives in memory. It is read from L1, and written through to L2.
import type { GpuSpeeds } from '../../../machine/profiles/profile';
import type { Operation } from './machine-code';
import { LINE_BYTES } from './reuse';
import type { RunCode } from './workload';

/** Each element has a line, with a word for each lane. So lanes whose indexes come from data reach about this many. */
const SCATTERED_LINES = 14;
const MOST_STEPS_FROM_DATA = 4;
/** L2 takes these stores at two thirds of its full rate. It was fitted. */
const STORE_SLOWDOWN = 1.5;

function comesFromData({ kind, inputs, slope }: Operation, steps: number): boolean {
  if (kind === 'load') return slope[0] !== 0;
  return steps > 0 && inputs.some((input) => comesFromData(input, steps - 1));
}

export function localArrayDemand(
  ran: readonly RunCode[],
  speeds: GpuSpeeds,
): { l1Cycles: number; l2Ns: number } {
  let [lines, storedLines] = [0, 0];
  for (const { code, runs } of ran) {
    for (const { kind, block, access } of code.operations) {
      if (access?.address?.space !== 'slot') continue;
      const reached =
        runs[block.index] * (comesFromData(access.address, MOST_STEPS_FROM_DATA) ? SCATTERED_LINES : 1);
      lines += reached;
      if (kind === 'store') storedLines += reached;
    }
  }
  return { l1Cycles: lines, l2Ns: (storedLines * LINE_BYTES * STORE_SLOWDOWN) / speeds.l2WriteBytesPerNs };
}
