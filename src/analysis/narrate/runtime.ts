// Sentences about CUDA calls, and about what the GPU does with the work that they queue.
import type { Dim3 } from '../../machine/state';
import type { RuntimeEvent } from '../../runtime/records';
import type { StepFacts } from './facts';
import { code, counted, fromMessage, say, strong, type Part, type Sentence } from './sentence';
import { formatDuration, spellBytes } from './units';

type RuntimeOf<Kind extends RuntimeEvent['kind']> = RuntimeEvent & { readonly kind: Kind };

function find<Kind extends RuntimeEvent['kind']>(
  { runtime }: StepFacts,
  kind: Kind,
): RuntimeOf<Kind> | undefined {
  return runtime.find((event): event is RuntimeOf<Kind> => event.kind === kind);
}

const volume = ([x, y, z]: Dim3) => x * y * z;

function named(facts: StepFacts, allocation: number | undefined, otherwise: string): Part {
  const memory = allocation === undefined ? undefined : facts.memory(allocation);
  return memory ? code(memory.name, memory.hue) : { text: otherwise };
}

/** The clause for a waiting call that this step lets return. */
function release(facts: StepFacts): Sentence {
  const call = find(facts, 'call-return');
  return call ? say`, and ${code(call.name, 'host')} returns` : [];
}

function transfer(facts: StepFacts, event: RuntimeOf<'copy' | 'memset' | 'migration'>): Sentence {
  const size = strong(spellBytes(event.bytes));
  const toDevice = event.direction === 'host-to-device';
  const to = named(
    facts,
    event.to,
    toDevice || event.kind === 'memset' ? 'device memory' : 'its destination',
  );
  if (event.kind === 'memset') return say`The GPU fills ${size} of ${to}${release(facts)}.`;
  if (event.kind === 'migration') {
    return say`The driver moves ${size} of managed ${to} over the bus to the ${toDevice ? 'GPU' : 'host'}${release(facts)}.`;
  }
  const from = named(facts, event.from, 'its source');
  if (event.direction === 'host-to-host')
    return say`The driver copies ${size} from ${from} to ${to} within the host${release(facts)}.`;
  return event.direction === 'device-to-device'
    ? say`The GPU copies ${size} from ${from} to ${to} without crossing the bus${release(facts)}.`
    : say`A copy engine carries ${size} over the bus, from ${from} on the ${toDevice ? 'host' : 'GPU'} to ${to} on the ${toDevice ? 'GPU' : 'host'}${release(facts)}.`;
}

export function narrateGpu(facts: StepFacts): Sentence {
  const event = facts.runtime.at(0);
  switch (event?.kind) {
    case 'kernel-start': {
      const blocks = volume(event.grid);
      const waiting = blocks - event.residentBlocks;
      const starts = say`The GPU starts ${code(event.kernel, 'device')}`;
      if (waiting > 0) {
        return say`${starts}: ${strong(counted(event.residentBlocks, 'block'))} fit on its SMs, and ${waiting} must wait for a free place.`;
      }
      const warps = counted(Math.ceil(volume(event.block) / 32), 'warp');
      return blocks === 1
        ? say`${starts}: its ${strong('one block')} of ${warps} goes to an SM.`
        : say`${starts}: ${strong(blocks === 2 ? 'both blocks' : `all ${counted(blocks, 'block')}`)}, of ${warps} each, fit on its SMs at once.`;
    }
    case 'kernel-end': {
      const faults = facts.faultNs > 0 ? `, ${formatDuration(facts.faultNs)} of it on page faults` : '';
      return event.error
        ? say`${code(event.kernel, 'device')} has failed with ${code(event.error, 'hazard')}${release(facts)}.`
        : say`${code(event.kernel, 'device')} finishes after a modelled ${strong(formatDuration(event.durationNs))}${faults}${release(facts)}.`;
    }
    case 'copy':
    case 'memset':
    case 'migration':
      return transfer(facts, event);
    case 'host-function':
      return say`The stream reaches a queued host function, which the driver runs on a thread of its own.`;
    default:
      return say`The GPU moves on to the next work in its queue.`;
  }
}

function allocation(
  facts: StepFacts,
  { allocation: id, bytes }: RuntimeOf<'allocate'>,
  call: string,
): Sentence {
  const reserves = say`${code(call, 'host')} reserves ${strong(spellBytes(bytes))}`;
  const name = named(facts, id, 'the program');
  if (call.includes('Managed'))
    return say`${reserves} of managed memory for ${name}, which both the host and the GPU can use.`;
  if (call.includes('Host'))
    return say`${reserves} of pinned host memory for ${name}, which the GPU can copy directly.`;
  return say`${reserves} on the GPU for ${name}. The host holds the pointer, but cannot follow it.`;
}

/** What a call does, where nothing in the views shows it at once. */
const PURPOSES: readonly (readonly [RegExp, string])[] = [
  [/EventRecord/, 'puts a marker in the stream. The GPU notes the time when it gets there'],
  [/StreamWaitEvent/, 'makes the stream’s later work wait for the event. The host does not wait'],
  [/EventElapsedTime/, 'gives the time between the GPU reaching the two events'],
  [/StreamCreate/, 'makes a queue whose work may overlap that of other streams'],
  [/StreamBeginCapture/, 'records the stream’s next work as a graph, in place of running it'],
  [/GraphLaunch/, 'queues all of the graph’s work in one call'],
  [/MemPrefetchAsync/, 'queues a move of managed pages ahead of need'],
];

/** Nothing, if the host's step made no CUDA call. */
export function narrateCall(facts: StepFacts, actor: Part): Sentence | undefined {
  const calls = facts.runtime.filter((event): event is RuntimeOf<'call'> => event.kind === 'call');
  const failed = calls.find(({ error }) => error);
  if (failed?.error) {
    const kernel = /^launch (.*)/.exec(failed.name)?.[1];
    const subject = kernel ? say`The launch of ${code(kernel, 'device')}` : code(failed.name, 'host');
    return say`${subject} gives ${code(failed.error.name, 'hazard')}: ${fromMessage(failed.error.why)}`;
  }
  const queued = find(facts, 'kernel-queued');
  if (queued) {
    const shape = `${counted(volume(queued.grid), 'block')} of ${counted(volume(queued.block), 'thread')}`;
    return say`${actor} queues ${code(queued.kernel, 'device')} as ${strong(shape)}, and carries on without waiting for it.`;
  }
  const call = calls.find(({ waits }) => waits) ?? calls.at(0);
  if (!call) return undefined;
  const name = code(call.name, 'host');
  const made = find(facts, 'allocate');
  const freed = find(facts, 'free');
  if (made && /alloc/i.test(call.name)) return allocation(facts, made, call.name);
  if (freed && /free/i.test(call.name))
    return say`${name} gives back the ${strong(spellBytes(freed.bytes))} of ${named(facts, freed.allocation, 'an allocation')}.`;
  if (call.waits && !find(facts, 'call-return')) {
    const what = call.name.includes('Memcpy')
      ? 'the copy, which goes after all earlier work in its stream'
      : 'the GPU to catch up';
    return say`${actor} calls ${name} and ${strong('waits')} for ${what}.`;
  }
  if (call.name.includes('Synchronize'))
    return say`${actor} calls ${name}, but there is no work left to wait for.`;
  const purpose = PURPOSES.find(([pattern]) => pattern.test(call.name))?.[1];
  if (purpose) return say`${actor} calls ${name}, which ${purpose}.`;
  if (call.work !== undefined)
    return say`${actor} calls ${name}, which ${strong('queues')} its work for the GPU and returns.`;
  return say`${actor} calls ${name}.`;
}
