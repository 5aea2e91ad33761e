import type { Module } from '../../ir/module';
import type { Evidence, Finding, Race, Thread } from '../../machine/finding';
import type { Explanation } from '.';
import { whySignalFails } from './race-background';
import { cellName, nameOf, shortName, who } from './words';

const VERBS = { reads: 'reads', writes: 'writes', updates: 'atomically updates' };

function remedy(race: Race, { span }: Finding, module: Module): string {
  const { between, action, other, volatile } = race;
  if (between === 'host-threads')
    return 'Join the other thread first, hold one mutex round both accesses, or use a `std::atomic`.';
  if (between === 'grids')
    return 'Finish with the element, and put `__syncthreads()`, before the launch. A launch into `cudaStreamTailLaunch` waits for the whole parent.';
  if (between === 'blocks' && race.blockAtomic && action === other.action)
    return 'Drop `_block` from the name of the atomic.';
  if (whySignalFails(race, span, module))
    return 'Put `__threadfence()` between the access and the atomic that announces it, and let the other thread wait on that same word.';
  // Only a read and a write by one line, or two writes, can be a sum.
  const maySum = other.span?.line === span?.line && ![action, other.action].includes('updates');
  const accumulates = maySum ? ' If they all add to one value, use `atomicAdd`.' : '';
  if (between === 'blocks')
    return `Give each thread its own element, or split the kernel in two.${accumulates}`;
  if (between === 'lanes' && volatile) {
    return 'This worked before Volta, when the lanes of a warp always ran in lockstep. They no longer do: put `__syncwarp()` between the reads and the writes, or use `__shfl_down_sync`.';
  }
  const both = action === 'writes' && other.action === 'writes';
  return `${both ? 'Let only one thread write it.' : 'Put `__syncthreads()` between the two accesses.'}${accumulates}`;
}

function racerName(thread: Thread, race: Race): string {
  if (thread.side === 'host') return shortName(thread, race);
  const name = who(thread).replace('Thread', 'thread');
  return race.between === 'grids' ? `${name} of ${shortName(thread, race)} \`${thread.kernel}\`` : name;
}

export function explainRace(race: Race, finding: Finding, module: Module): Explanation {
  const { allocation, offset, action, other, launch } = race;
  const subject = racerName(finding.thread ?? other.thread, race).replace(/^./, (first) =>
    first.toUpperCase(),
  );
  const rival = `${racerName(other.thread, race)} ${VERBS[other.action]} it`;
  return {
    message: `${subject} ${VERBS[action]} ${cellName(allocation, offset, module)}, and ${rival}, with nothing to say which goes first`,
    notes: [
      { span: other.span, text: `${rival} here` },
      ...(launch ? [{ span: launch, text: 'the child is launched here' }] : []),
    ],
    help: remedy(race, finding, module),
  };
}

const LIFE_VERBS = new Map([
  ['the allocation', 'makes'],
  ['the free', 'releases'],
]);

export function explainUnordered({
  allocation,
  first,
  second,
}: Extract<Evidence, { type: 'unordered' }>): Explanation {
  const party = ({ by }: typeof first) => (by.startsWith('the ') ? by : `\`${by}\``);
  const verb = ({ by, write }: typeof first) => LIFE_VERBS.get(by) ?? (write ? 'writes' : 'reads');
  const rival =
    first.by === second.by && !first.by.startsWith('the ') ? 'another launch of it' : party(first);
  const withHost = first.by === 'the host' || second.by === 'the host';
  const subject = party(second).replace(/^the/, 'The');
  return {
    message: `${subject} ${verb(second)} ${nameOf(allocation)}, and ${rival} ${verb(first)} it, with nothing to make one wait for the other`,
    notes: [first, second].map((access) => ({
      span: access.span,
      text: `${party(access)} ${verb(access)} it here`,
    })),
    help: withHost
      ? 'A launch or an asynchronous copy only queues work. Wait for it with `cudaDeviceSynchronize` or `cudaStreamSynchronize` first.'
      : 'Work in different streams runs in any order. Use one stream, or order them with an event and `cudaStreamWaitEvent`.',
  };
}
