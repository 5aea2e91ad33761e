// A second process that keeps the GPU busy. The two take turns on the SMs, and never share them.
import { roundUp } from '../../ir/round-up';
import type { System } from '../system';
import { record } from '../timeline';

const SLICE_NS = 2_090_000;
const SWITCH_NS = 152_000;
/** Our slice, a switch, the other's slice, and a switch back. */
const ROUND_NS = 2 * (SLICE_NS + SWITCH_NS);

const OTHER_PROCESS_TRACK = 'second process';

/** The first moment from `atNs` on at which our kernels may run. */
export function ownTurnNs({ secondProcess }: System, atNs: number): number {
  return !secondProcess || atNs % ROUND_NS < SLICE_NS ? atNs : roundUp(atNs, ROUND_NS);
}

/** When work that starts in our slice ends, if it would have ended at `aloneNs` with the GPU to itself. */
export function slicedEndNs({ secondProcess }: System, startNs: number, aloneNs: number): number {
  if (!secondProcess) return aloneNs;
  const pauses = Math.floor(((startNs % ROUND_NS) + aloneNs - startNs) / SLICE_NS);
  return aloneNs + pauses * (ROUND_NS - SLICE_NS);
}

/** Puts on the timeline those of the other's slices that held up our work between these times. */
export function recordOtherSlices(system: System, fromNs: number, toNs: number): void {
  if (!system.secondProcess) return;
  const { cuda } = system.state;
  const { step } = system.machine.state;
  const first = Math.max(cuda.recordedRounds, Math.floor(fromNs / ROUND_NS));
  for (let round = first; (round + 1) * ROUND_NS <= toNs; cuda.recordedRounds = ++round) {
    const startNs = round * ROUND_NS + SLICE_NS + SWITCH_NS;
    const times = { startNs, endNs: startNs + SLICE_NS, startStep: step, endStep: step };
    record(system, { track: OTHER_PROCESS_TRACK, name: 'its time slice', kind: 'kernel', ...times });
  }
}
