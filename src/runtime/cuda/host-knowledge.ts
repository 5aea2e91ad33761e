// Which GPU work each host thread knows to have ended: what it waited for itself, and what threads before it did.
import type { System } from '../system';
import { type Clock, join, type Mark, NO_MARK } from './happens-before';

/** Older waits are merged into earlier ones, which can only hide a conflict. */
const MOST_WAITS = 64;

export function createKnowledge() {
  return {
    /** What every thread knows. */
    common: [] as Clock,
    /** For each thread: all that it had waited for by each of its epochs. */
    waits: new Map<number, { readonly epoch: number; known: Clock }[]>(),
  };
}

export function hasSeveralThreads({ machine }: System): boolean {
  return machine.state.threads[0].order.host !== null;
}

function clockOf({ machine }: System, thread: number): readonly number[] | undefined {
  const order = machine.state.threads[thread].order.host;
  return order?.drivers.has(thread) ? undefined : order?.clocks.get(thread);
}

export function knownBy(system: System, thread: number): Clock {
  const { known, knowledge } = system.state.cuda.ordering;
  const clock = clockOf(system, thread);
  if (!clock) return known;
  const heard = [...knowledge.waits].map(([other, waits]) => ({
    ...NO_MARK,
    clock: waits.findLast(({ epoch }) => epoch <= (clock[other] ?? 0))?.known ?? [],
  }));
  return join(knowledge.common, heard);
}

/** Call once `ordering.known`, which is what any thread knows, includes the marks. */
export function noteWait(system: System, marks: readonly Mark[]): void {
  const { runner, cuda } = system.state;
  const { known, knowledge } = cuda.ordering;
  if (!hasSeveralThreads(system)) return;
  const thread = runner && 'thread' in runner ? runner.thread : undefined;
  const epoch = thread === undefined ? undefined : clockOf(system, thread)?.[thread];
  if (thread === undefined || epoch === undefined) {
    knowledge.common = join(knowledge.common, marks);
    return;
  }
  const waits = knowledge.waits.get(thread) ?? [];
  // Waiting for every stream also covers those that were destroyed once another thread had seen them end.
  const wholeDevice = [...cuda.context.streams.values()].every(({ last }) => marks.includes(last));
  const now = wholeDevice ? known : join(waits.at(-1)?.known ?? [], marks);
  if (waits.at(-1)?.epoch === epoch) waits.pop();
  if (waits.push({ epoch, known: now }) > MOST_WAITS) waits[0].known = waits.splice(1, 1)[0].known;
  knowledge.waits.set(thread, waits);
}

/** Call before a thread starts another. */
export function shareKnowledge(system: System): void {
  const { ordering } = system.state.cuda;
  if (!hasSeveralThreads(system)) ordering.knowledge = { ...createKnowledge(), common: ordering.known };
}
