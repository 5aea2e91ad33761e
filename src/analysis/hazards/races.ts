import type { Module } from '../../ir/module';
import type { Evidence, Thread } from '../../machine/finding';
import type { Explanation } from '.';
import { cellName, nameOf, who } from './words';

type Race = Extract<Evidence, { type: 'race' }>;

const VERBS = { reads: 'reads', writes: 'writes', updates: 'atomically updates' };

function remedy({ between, action, other, volatile }: Race): string {
  const accumulates = 'If they all add to one value, use `atomicAdd`.';
  if (between === 'blocks') {
    return `\`__syncthreads()\` orders only one block, and blocks run in any order. Give each thread its own element, or split the kernel in two. ${accumulates}`;
  }
  if (between === 'lanes' && volatile) {
    return 'This worked before Volta, when the lanes of a warp always ran in lockstep. They no longer do: put `__syncwarp()` between the reads and the writes, or use `__shfl_down_sync`.';
  }
  const both = action === 'writes' && other.action === 'writes';
  return `${both ? 'Let only one thread write it.' : 'Put `__syncthreads()` between the two accesses.'} ${accumulates}`;
}

export function explainRace(race: Race, thread: Thread | undefined, module: Module): Explanation {
  const { allocation, offset, action, other } = race;
  const otherThread = who(other.thread).replace('Thread', 'thread');
  return {
    message: `${who(thread)} ${VERBS[action]} ${cellName(allocation, offset, module)}, and ${otherThread} ${VERBS[other.action]} it, with nothing to say which goes first`,
    notes: [{ span: other.span, text: `${otherThread} ${VERBS[other.action]} it here` }],
    help: remedy(race),
  };
}

export function explainUnordered({
  allocation,
  first,
  second,
}: Extract<Evidence, { type: 'unordered' }>): Explanation {
  const party = ({ by }: typeof first) => (by.startsWith('the ') ? by : `\`${by}\``);
  const verb = ({ write }: typeof first) => (write ? 'writes' : 'reads');
  const withHost = first.by === 'the host' || second.by === 'the host';
  const subject = party(second).replace(/^the/, 'The');
  return {
    message: `${subject} ${verb(second)} ${nameOf(allocation)}, and ${party(first)} ${verb(first)} it, with nothing to make one wait for the other`,
    notes: [first, second].map((access) => ({
      span: access.span,
      text: `${party(access)} ${verb(access)} it here`,
    })),
    help: withHost
      ? 'A launch or an asynchronous copy only queues work. Wait for it with `cudaDeviceSynchronize` or `cudaStreamSynchronize` first.'
      : 'Work in different streams runs in any order. Use one stream, or order them with an event and `cudaStreamWaitEvent`.',
  };
}
