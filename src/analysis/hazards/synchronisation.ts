import type { Evidence, Waiters } from '../../machine/finding';
import type { LaneMask } from '../../machine/state';
import { counted } from '../narrate/sentence';
import type { Explanation } from '.';

export function explainSplitBarrier({ other }: Extract<Evidence, { type: 'split-barrier' }>): Explanation {
  return {
    message: 'Only some threads of the block wait at this barrier, while the others wait at a different one',
    notes: [{ span: other, text: 'the others wait here' }],
    help: 'Every thread that has not exited must reach the same `__syncthreads()`. Move it out of the branch, or make all threads loop equally often.',
  };
}

/** `lanes 0-3, 8` */
function listLanes(mask: LaneMask): string {
  const bits = [...(mask >>> 0).toString(2)].reverse().join('');
  const runs = [...bits.matchAll(/1+/g)].map(({ 0: run, index }) =>
    run.length > 1 ? `${index}-${index + run.length - 1}` : index,
  );
  return `${mask & (mask - 1) ? 'lanes' : 'lane'} ${runs.join(', ')}`;
}

export function explainMask({ problem, mask, lanes }: Extract<Evidence, { type: 'mask' }>): Explanation {
  const hex = `0x${(mask >>> 0).toString(16).padStart(8, '0')}`;
  const messages = {
    'caller-left-out': `The mask \`${hex}\` leaves out ${listLanes(lanes)}, which make this call`,
    'lanes-missing': `The mask \`${hex}\` names ${listLanes(lanes)}, which never make this call`,
    'source-outside': `This shuffle gives ${listLanes(lanes)} a value from a lane that is not taking part, and that value is used`,
  };
  return {
    message: messages[problem],
    help: 'A mask has one bit for each lane that takes part. Get it from `__ballot_sync` before the branch.',
  };
}

const WAITS: Record<Waiters['wait'], string> = {
  barrier: 'waiting at this barrier',
  'grid-barrier': 'waiting for the whole grid',
  collective: 'waiting for the rest of the mask',
  spin: 'going round a loop that changes nothing',
  native: 'waiting in this call',
};

export function explainDeadlock({
  waiters,
  blocksNotResident,
}: Extract<Evidence, { type: 'deadlock' }>): Explanation {
  const spinning = waiters.some(({ wait }) => wait === 'spin');
  return {
    message: spinning
      ? 'This loop can never end: it changes nothing, and no other thread is left that could'
      : 'No thread can go on: each is waiting for another',
    notes: waiters.map(({ wait, side, span, threads }) => ({
      span,
      text: `${counted(threads, side === 'host' ? 'host thread' : 'thread')}: ${WAITS[wait]}`,
    })),
    help:
      blocksNotResident > 0
        ? `${counted(blocksNotResident, 'block')} cannot start until a running one ends, so blocks must not wait for each other. Split the kernel in two, or use a cooperative launch.`
        : spinning
          ? 'Find the thread that should end the loop, and see what holds it up. Never keep a lock across a barrier.'
          : 'Make every thread reach each barrier, and take locks in the same order.',
  };
}
